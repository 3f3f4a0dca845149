#include "io/terminal.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>
#include "base/formatted.hpp"
#include "base/system.hpp"

namespace satchel::core::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
    return value != nullptr ? value : "";
}

void rewriteLine(std::string_view text) {
    static_cast<void>(std::fputs(formatted("\r\x1b[K{}", Printable(text).bytes()).c_str(), stderr));
}

}  // namespace

bool wantsColour() {
    static const bool isColoured =
        isTerminal(standardOutput) && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
    return isColoured;
}

Progress::Progress() : isWanted_(isTerminal(standardError) && environment("TERM") != "dumb") {}

void Progress::show(std::string_view text) {
    constexpr std::chrono::milliseconds pause(100);
    if (isWanted_ && std::chrono::steady_clock::now() - lastShown_ >= pause) {
        lastShown_ = std::chrono::steady_clock::now();
        isShown_ = true;
        rewriteLine(text);
    }
}

void Progress::showBar(std::size_t done, std::size_t total, std::string_view suffix) {
    constexpr std::size_t width = 30;
    if (isWanted_ && total > 0) {
        show(formatted("[{:<{}}] {}/{}{}", std::string(done * width / total, '#'), width, done, total,
                       suffix));
    }
}

void Progress::clear() {
    if (std::exchange(isShown_, false)) {
        rewriteLine("");
    }
}

}  // namespace satchel::core::cli
