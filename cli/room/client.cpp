#include <poll.h>
#include <unistd.h>
#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>

#include "commands/commands.hpp"
#include "io/lines.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

/// Passes standard input to the room and the room's messages to standard output, never blocking on the room.
class Relay {
public:
    Relay(asio::local::stream_protocol::socket& socket, const std::string& name)
        : socket_(socket), unsent_(toJson(Value::map().add("join", name)) + '\n') {
        socket_.non_blocking(true);
    }

    Exit run() {
        for (bool isOpen = true; isOpen;) {
            const auto wanted = static_cast<short>(POLLIN | (unsent_.empty() ? 0 : POLLOUT));
            std::array<pollfd, 2> watched = {
                {{socket_.native_handle(), wanted, 0},
                 {isInputOpen_ && unsent_.empty() ? STDIN_FILENO : -1, POLLIN, 0}}};
            ::poll(watched.data(), watched.size(), -1);
            if (watched[1].revents != 0) {
                takeInput();
            }
            send();
            isOpen = receive();
        }
        if (!isWelcomed_) {
            return Exit::checkFailed;
        }
        if (isInputOpen_ || unanswered_ > 0) {
            complain(
                formatted("satchel: the room closed the connection, with {} steps unanswered", unanswered_));
            return unanswered_ > 0 ? Exit::badInput : Exit::fine;
        }
        return Exit::fine;
    }

private:
    void takeInput() {
        const ssize_t count = ::read(STDIN_FILENO, chunk_.data(), chunk_.size());
        isInputOpen_ = count > 0;
        if (isInputOpen_) {
            typed_.feed({chunk_.data(), static_cast<std::size_t>(count)});
        } else {
            typed_.finish();
        }
        while (const auto line = typed_.next()) {
            unsent_.append(*line).push_back('\n');
            ++unanswered_;
        }
    }

    void send() {
        std::error_code error;
        unsent_.erase(0, unsent_.empty() ? 0 : socket_.write_some(asio::buffer(unsent_), error));
        if (error && error != asio::error::would_block) {
            unsent_.clear();
        }
        if (unsent_.empty() && !isInputOpen_) {
            socket_.shutdown(asio::socket_base::shutdown_send, error);
        }
    }

    /// Returns whether the connection is still open.
    bool receive() {
        std::error_code error;
        received_.append(chunk_.data(), socket_.read_some(asio::buffer(chunk_), error));
        const std::size_t whole = received_.rfind('\n') + 1;
        for (const std::string_view line : splitAt(std::string_view(received_).substr(0, whole), '\n')) {
            isWelcomed_ = isWelcomed_ || line.starts_with(R"({"type":"welcome")");
            unanswered_ -= line.starts_with(R"({"type":"result")") ? 1 : 0;
        }
        print(std::string_view(received_).substr(0, whole));
        received_.erase(0, whole);
        return !error || error == asio::error::would_block;
    }

    asio::local::stream_protocol::socket& socket_;
    std::array<char, 1U << 16U> chunk_{};
    LineSplitter typed_;
    std::string unsent_;
    std::string received_;
    std::int64_t unanswered_ = 0;
    bool isInputOpen_ = true;
    bool isWelcomed_ = false;
};

}  // namespace

Exit joinRoom(const std::string& socket, const std::string& name) {
    asio::io_context events;
    asio::local::stream_protocol::socket connection(events);
    try {
        connection.connect(socket);
    } catch (const std::system_error& error) {
        throw UsageError(formatted("no room answers at {}: {}; start one with `satchel room`", socket,
                                   error.code().message()));
    }
    return Relay(connection, name).run();
}

}  // namespace satchel::core::cli
