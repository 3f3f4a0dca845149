#include "language/scanner.hpp"

#include <cmath>
#include "base/numbers.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

Value parseJsonArgument(std::string_view text) {
    try {
        return parseJson(text);
    } catch (const DocumentError& error) {
        fail(error.code() == Code::limit ? Code::limit : Code::syntax, "bad JSON in {}: {}", cite(text),
             error.what());
    }
}

}  // namespace

std::size_t Scanner::lengthOfJson() const {
    const std::string_view text = rest();
    bool isInString = false;
    std::size_t depth = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        if (letter == '"') {
            isInString = !isInString;
        } else if (isInString) {
            index += letter == '\\' ? 1 : 0;
        } else if (letter == '{' || letter == '[') {
            ++depth;
        } else if (letter == '}' || letter == ']') {
            --depth;
        }
        if (!isInString && depth == 0) {
            return index + 1;
        }
    }
    fail(Code::syntax, "{} lacks its closing {}", cite(text), isInString ? "quote" : "bracket");
}

void Scanner::takeWord(Name& name) {
    if (!isAtQuote()) {
        name.text += take(peekWord().size());
        return;
    }
    const std::size_t length = lengthOfJson();
    name.text += parseJsonArgument(rest().substr(0, length)).text();
    takePrefix(length);
    // `"Old chest":2` is a slot.
    const std::string_view suffix = take(peekWord().size());
    name.text += suffix;
    name.isQuoted = suffix.empty();
}

Value Scanner::takeJson() {
    if (isAtJson() || isAtQuote()) {
        return parseJsonArgument(take(lengthOfJson()));
    }
    const std::string_view word = take(peekWord().size());
    if (const auto number = parseNumber(word); number && std::isfinite(*number)) {
        return {Value::Kind::number, canonicalNumber(word)};
    }
    return word == "null" ? Value() : word == "true" || word == "false" ? Value(word == "true") : Value(word);
}

}  // namespace satchel::core
