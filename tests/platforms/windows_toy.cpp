// A game or an agent for satchel.exe to start. Its argument says how it behaves.

#include <winsock2.h>

#include <process.h>

#include <iostream>
#include <nlohmann/json.hpp>

namespace {

using nlohmann::json;

/// A bag of four slots for eggs, which do not stack. The faulty game's `move` leaves a copy behind.
std::string answerOfGame(const std::string& line, bool isFaulty) {
    static json slots;
    const json request = json::parse(line);
    json reply = {{"ok", true}};
    if (request["verb"] == "start") {
        slots = json::array({nullptr, nullptr, nullptr, nullptr});
        reply["verbs"] = json::array({"add", "move"});
    } else if (request["verb"] == "move") {
        json& from = slots[request["from"]["slot"].get<std::size_t>()];
        json& to = slots[request["to"]["slot"].get<std::size_t>()];
        std::swap(from, to);
        from = isFaulty && from.is_null() ? to : from;
    } else if (const auto free = std::find(slots.begin(), slots.end(), nullptr); free != slots.end()) {
        *free = {{"item", request["item"]}, {"count", 1}};
        reply["count"] = 1;
    } else {
        reply["ok"] = false;
    }
    reply["containers"]["hero"] = slots;
    return reply.dump() + '\n';
}

void playOverTcp(int port, bool isFaulty) {
    WSADATA library{};
    ::WSAStartup(MAKEWORD(2, 2), &library);
    const SOCKET connection = ::socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = ::htonl(INADDR_LOOPBACK);
    address.sin_port = ::htons(static_cast<u_short>(port));
    // NOLINTNEXTLINE(*-reinterpret-cast): the sockets API needs it.
    if (::connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
        return;
    }
    std::string line;
    for (char letter = 0; ::recv(connection, &letter, 1, 0) == 1;) {
        line += letter;
        if (letter == '\n') {
            const std::string reply = answerOfGame(std::exchange(line, {}), isFaulty);
            ::send(connection, reply.data(), static_cast<int>(reply.size()), 0);
        }
    }
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::string role = argv[1];
    if (role == "die") {
        std::cerr << "my last words\n";
        return 7;
    }
    if (role == "hang") {
        return static_cast<int>(::_spawnl(_P_WAIT, argv[0], argv[0], "sleep", nullptr));
    }
    if (role == "sleep") {
        ::Sleep(INFINITE);
    }
    if (const char* port = std::getenv("SATCHEL_PORT")) {  // NOLINT(concurrency-mt-unsafe)
        playOverTcp(std::stoi(port), role == "faulty-game");
    }
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << (role == "quitter" ? "give-up\n" : answerOfGame(line, role == "faulty-game"))
                  << std::flush;
    }
}
