// A prompt with only the line editing of the terminal itself.

#include "base/system.hpp"
#include "io/lines.hpp"
#include "io/output.hpp"
#include "prompt/line_editor.hpp"

namespace satchel::core::cli {

std::string_view keysOfThePrompt() {
    return "To leave, type quit";
}

std::optional<std::string> promptForLine(const std::string& prompt, const LineCompleter& /*completer*/) {
    static LineReader lines(standardInput, "standard input");
    print(prompt);
    const std::optional<std::string_view> line = lines.next();
    return line ? std::optional<std::string>(trim(*line)) : std::nullopt;
}

}  // namespace satchel::core::cli
