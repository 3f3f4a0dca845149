#include <sys/stat.h>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <list>

#include "io/output.hpp"
#include "room/connection.hpp"
#include "room/host.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

using Local = asio::local::stream_protocol;

constexpr std::size_t mostClients = 512;
constexpr std::chrono::seconds timeToJoin(10);
constexpr std::chrono::seconds timeToTakeLeave(5);
/// The limit keeps one client from holding up the others.
constexpr int mostLinesInATurn = 16;

/// Replaces the socket of a room that has died, but never any other file.
Local::acceptor listenAt(asio::io_context& events, const std::string& path) {
    try {
        const Local::endpoint address(path);
        if (std::filesystem::is_socket(path)) {
            std::error_code error;
            Local::socket(events).connect(address, error);
            if (error != asio::error::connection_refused) {
                throw UsageError(formatted("a room is listening on {} already", path));
            }
            std::filesystem::remove(path);
        }
        const mode_t usual = ::umask(S_IXUSR | S_IRWXG | S_IRWXO);
        Local::acceptor acceptor(events, address);
        ::umask(usual);
        return acceptor;
    } catch (const std::system_error& error) {
        throw UsageError(formatted("cannot listen on {}: {}", path, error.code().message()));
    }
}

/// Takes the clients' lines in turns. All the turns of one round share one sync to disk.
class Listener {
public:
    explicit Listener(const RoomOptions& options)
        : path_(options.socket), host_(options), acceptor_(listenAt(events_, path_)) {}
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    ~Listener() {
        std::error_code ignored;
        std::filesystem::remove(path_, ignored);
    }

    void run() {
        signals_.async_wait([this](std::error_code /*error*/, int /*signal*/) { events_.stop(); });
        // The first round's write drops saved data that the scene no longer has, so it waits until the room
        // is sure to open.
        playRound();
        complain(formatted("satchel: the room is open; join it with `satchel join {} NAME`", path_));
        events_.run();
    }

private:
    void accept() {
        acceptor_.async_accept([this](std::error_code error, Local::socket socket) {
            if (error) {
                // Most likely the process is out of file descriptors. The next round tries again.
                isAccepting_ = false;
                return;
            }
            const auto& client = clients_.emplace_back(
                std::make_shared<Connection>(std::move(socket), [this] { askForRound(); }));
            if (clients_.size() > mostClients) {
                turnAway(*client,
                         {Code::limit, formatted("the room is at its limit of {} clients", mostClients)});
            }
            askForRound();
            accept();
        });
    }

    void askForRound() {
        if (!std::exchange(isRoundDue_, true)) {
            asio::post(events_, [this] { playRound(); });
        }
    }

    static void turnAway(Connection& client, const StepError& error) {
        client.queue(toJson(Value::map()
                                .add("type", "refused")
                                .add("error", codeName(error.code()))
                                .add("message", error.what())) +
                     '\n');
        client.end();
    }

    void takeTurn(Connection& client) {
        for (int taken = 0; taken < mostLinesInATurn; ++taken) {
            const std::optional<std::string_view> line = client.nextLine();
            if (!line) {
                return;
            }
            if (!client.name.empty()) {
                host_.command(client.name, *line);
                continue;
            }
            try {
                client.name = host_.join(*line);
                // The name was free, so a client that still has it lost its player to a hook.
                if (Connection* former = std::exchange(byName_[client.name], &client)) {
                    former->name.clear();
                    former->end("the scene removed its player, and another has joined under that name");
                }
            } catch (const StepError& error) {
                turnAway(client, error);
            }
        }
        askForRound();
    }

    void deliver() {
        for (const Delivery& delivery : host_.release()) {
            const std::string line = toJson(delivery.message) + '\n';
            if (const auto named = byName_.find(delivery.to); named != byName_.end()) {
                named->second->queue(line, !std::exchange(named->second->isWelcomed, true));
            }
            for (auto client = clients_.begin(); delivery.to.empty() && client != clients_.end(); ++client) {
                if ((*client)->isWelcomed) {
                    (*client)->queue(line);
                }
            }
        }
        for (const std::shared_ptr<Connection>& client : clients_) {
            client->flush();
        }
    }

    void seeOff(const std::shared_ptr<Connection>& client) {
        client->isSeenOff = true;
        client->isWelcomed = false;
        if (!client->fault().empty()) {
            complain(formatted("satchel: dropped {}: {}", client->name.empty() ? "a client" : client->name,
                               client->fault()));
        }
        if (const auto named = byName_.find(client->name);
            named != byName_.end() && named->second == client.get()) {
            byName_.erase(named);
            host_.leave(client->name);
            askForRound();
        }
        // The socket stays open while a write or a read is pending, but no longer than this timer.
        const auto timer = std::make_shared<asio::steady_timer>(events_, timeToTakeLeave);
        timer->async_wait([timer, lingering = std::weak_ptr(client)](std::error_code /*error*/) {
            if (const auto connection = lingering.lock()) {
                connection->end("it did not read its last messages");
            }
        });
    }

    void playRound() {
        isRoundDue_ = false;
        if (!std::exchange(isAccepting_, true)) {
            accept();
        }
        host_.keepTime();

        for (const std::shared_ptr<Connection>& client : clients_) {
            if (client->name.empty() && std::chrono::steady_clock::now() - client->connectedAt > timeToJoin) {
                client->end(formatted("it did not join within {} seconds", timeToJoin.count()));
            }
            takeTurn(*client);
            if (client->hasEnded()) {
                // The client is removed at once, so that its name is free for the clients that come next.
                deliver();
                seeOff(client);
            }
        }
        std::erase_if(clients_, [](const std::shared_ptr<Connection>& client) { return client->isSeenOff; });
        deliver();
        setAlarm();
    }

    void setAlarm() {
        const auto now = std::chrono::steady_clock::now();
        const auto due =
            now + std::min<Millis>(host_.timeToNextEvent().value_or(Millis::max()), std::chrono::seconds(1));
        if (due < alarm_.expiry() || alarm_.expiry() <= now) {
            alarm_.expires_at(due);
            alarm_.async_wait([this](std::error_code cancelled) {
                if (!cancelled) {
                    askForRound();
                }
            });
        }
    }

    std::string path_;
    Host host_;
    asio::io_context events_{1};
    asio::signal_set signals_{events_, SIGINT, SIGTERM};
    Local::acceptor acceptor_;
    asio::steady_timer alarm_{events_};
    std::list<std::shared_ptr<Connection>> clients_;
    TextMap<Connection*> byName_;
    bool isAccepting_ = false;
    bool isRoundDue_ = false;
};

}  // namespace

bool supportsRooms() {
    return true;
}

Exit hostRoom(const RoomOptions& options) {
    Listener(options).run();
    return Exit::fine;
}

}  // namespace satchel::core::cli
