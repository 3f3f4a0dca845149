#include "prompt/line_editor.hpp"

#include <editline/readline.h>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace satchel::core::cli {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): libedit's callbacks carry no context.
LineEditor* activeEditor = nullptr;

}  // namespace

LineEditor::LineEditor(Completer completer) : completer_(std::move(completer)) {
    // Steps are UTF-8 whatever the user's locale.
    static_cast<void>(
        std::setlocale(LC_CTYPE, "C.UTF-8"));  // NOLINT(concurrency-mt-unsafe): there is one thread.
    activeEditor = this;
    rl_readline_name = "satchel";
    rl_attempted_completion_function = complete;
}

LineEditor::~LineEditor() {
    activeEditor = nullptr;
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
    const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), &std::free);
    if (line && !trim(line.get()).empty()) {
        add_history(line.get());
    }
    return line ? std::optional<std::string>(line.get()) : std::nullopt;
}

char** LineEditor::complete(const char* word, int start, int /*end*/) {
    rl_attempted_completion_over = 1;
    activeEditor->matches_ =
        activeEditor->completer_(std::string_view(rl_line_buffer).substr(0, static_cast<std::size_t>(start)));
    std::erase_if(activeEditor->matches_,
                  [typed = foldCase(word)](const std::string& match) { return !match.starts_with(typed); });
    return rl_completion_matches(word, nextMatch);
}

char* LineEditor::nextMatch(const char* /*word*/, int /*index*/) {
    Words& matches = activeEditor->matches_;
    if (matches.empty()) {
        return nullptr;
    }
    char* match = ::strdup(matches.back().c_str());
    matches.pop_back();
    return match;
}

}  // namespace satchel::core::cli
