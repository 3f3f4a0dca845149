// Without arguments, this is an adapter for `verify` that answers at once. With a number, it makes that many
// round trips through `cat` with a line of a reply's size, which is the baseline for the adapter.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace {

using Buffer = std::array<char, 1U << 12U>;

std::string_view readFrom(int descriptor, Buffer& buffer) {
    return {buffer.data(),
            static_cast<std::size_t>(std::max<ssize_t>(::read(descriptor, buffer.data(), buffer.size()), 0))};
}

int echoThroughCat(long trips) {
    std::array<int, 2> there{};
    std::array<int, 2> back{};
    if (::pipe(there.data()) != 0 || ::pipe(back.data()) != 0) {
        return EXIT_FAILURE;
    }
    if (::fork() == 0) {
        ::dup2(there[0], STDIN_FILENO);
        ::dup2(back[1], STDOUT_FILENO);
        ::close(there[1]);
        return ::execlp("cat", "cat", nullptr);  // NOLINT(*-vararg)
    }
    const std::string line = std::string(250, 'x') + '\n';
    Buffer buffer{};
    for (; trips > 0; --trips) {
        if (::write(there[1], line.data(), line.size()) < 0 || readFrom(back[0], buffer).empty()) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}

/// The value of the key, without quotes. The benchmark's requests have no escapes, and no nested value is
/// asked for.
std::string_view valueOf(std::string_view request, std::string_view key) {
    request.remove_prefix(request.find_first_not_of("\":", request.find(key) + key.size()));
    return request.substr(0, request.find_first_of("\",}"));
}

/// Each slot is a stack as JSON.
using Slots = std::vector<std::string>;

int answerRequests() {
    std::map<std::string, Slots, std::less<>> containers;
    const auto slotAt = [&](std::string_view place) -> std::string& {
        return containers.find(valueOf(place, "container"))
            ->second.at(std::stoul(std::string(valueOf(place, "slot"))));
    };
    Buffer buffer{};
    for (std::string_view request; !(request = readFrom(STDIN_FILENO, buffer)).empty();) {
        std::string keys = R"("ok":true)";
        if (const std::string_view verb = valueOf(request, "verb"); verb == "start") {
            containers = {{"hero", Slots(8, "null")}, {"chest", Slots(4, "null")}};
            keys += R"(,"verbs":["add","move"])";
        } else if (verb == "move") {
            std::swap(slotAt(request), slotAt(request.substr(request.find(R"("to")"))));
        } else {
            Slots& slots = containers.find(valueOf(request, "container"))->second;
            const auto free = std::find(slots.begin(), slots.end(), "null");
            keys = free == slots.end() ? R"("ok":false)" : R"("ok":true,"count":1)";
            if (free != slots.end()) {
                *free = fmt::format(R"({{"item":"{}","count":1}})", valueOf(request, "item"));
            }
        }
        const std::string reply =
            fmt::format(R"({{{},"containers":{{"hero":[{}],"chest":[{}]}}}}{})", keys,
                        fmt::join(containers["hero"], ","), fmt::join(containers["chest"], ","), '\n');
        if (::write(STDOUT_FILENO, reply.data(), reply.size()) < 0) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}

}  // namespace

int main(int argc, char** argv) {
    return argc > 1 ? echoThroughCat(std::stol(argv[1])) : answerRequests();
}
