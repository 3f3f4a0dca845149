#include <editline/readline.h>

#include <clocale>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "prompt/line_editor.hpp"

namespace satchel::core::cli {
namespace {

// These are global because libedit's callbacks carry no context.
const LineCompleter* activeCompleter = nullptr;
Words matchesLeft;

char* takeNextMatch(const char* /*word*/, int /*index*/) {
    if (matchesLeft.empty()) {
        return nullptr;
    }
    char* match = ::strdup(matchesLeft.back().c_str());
    matchesLeft.pop_back();
    return match;
}

char** completeWord(const char* word, int start, int /*end*/) {
    rl_attempted_completion_over = 1;
    matchesLeft =
        (*activeCompleter)(std::string_view(rl_line_buffer).substr(0, static_cast<std::size_t>(start)));
    std::erase_if(matchesLeft,
                  [typed = foldCase(word)](const std::string& match) { return !match.starts_with(typed); });
    return rl_completion_matches(word, takeNextMatch);
}

}  // namespace

std::string_view keysOfThePrompt() {
    return "Tab completes; quit or Ctrl-D leaves";
}

std::optional<std::string> promptForLine(const std::string& prompt, const LineCompleter& completer) {
    // Steps are UTF-8 whatever the user's locale.
    static_cast<void>(
        std::setlocale(LC_CTYPE, "C.UTF-8"));  // NOLINT(concurrency-mt-unsafe): there is one thread.
    activeCompleter = &completer;
    rl_readline_name = "satchel";
    rl_attempted_completion_function = completeWord;
    const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), &std::free);
    if (line && !trim(line.get()).empty()) {
        add_history(line.get());
    }
    return line ? std::optional<std::string>(line.get()) : std::nullopt;
}

}  // namespace satchel::core::cli
