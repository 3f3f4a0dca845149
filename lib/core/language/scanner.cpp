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

struct Brackets {
    std::string_view opening;
    std::string_view closing;
    std::string_view name;
};

constexpr Brackets jsonBrackets{"{[", "}]", "bracket"};
constexpr Brackets parentheses{"(", ")", "parenthesis"};

/// The length from the opening quote or bracket at the start of the text through its closing partner.
std::size_t enclosedLength(std::string_view text, const Brackets& brackets) {
    bool isInString = false;
    std::size_t depth = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        if (letter == '"') {
            isInString = !isInString;
        } else if (isInString) {
            index += letter == '\\' ? 1 : 0;
        } else if (contains(brackets.opening, letter)) {
            ++depth;
        } else if (contains(brackets.closing, letter)) {
            --depth;
        }
        if (!isInString && depth == 0) {
            return index + 1;
        }
    }
    fail(Code::syntax, "{} lacks its closing {}", cite(text), isInString ? "quote" : brackets.name);
}

}  // namespace

void Scanner::takeWord(Name& name) {
    if (!isAtQuote()) {
        name.text += take(peekWord().size());
        return;
    }
    const std::size_t length = enclosedLength(rest(), jsonBrackets);
    name.text += parseJsonArgument(rest().substr(0, length)).text();
    takePrefix(length);
    // `"Old chest":2` is a slot.
    const std::string_view suffix = take(peekWord().size());
    name.text += suffix;
    name.isQuoted = suffix.empty();
}

Value Scanner::takeJson() {
    if (isAtJson() || isAtQuote()) {
        return parseJsonArgument(take(enclosedLength(rest(), jsonBrackets)));
    }
    const std::string_view word = take(peekWord().size());
    if (const auto number = parseNumber(word); number && std::isfinite(*number)) {
        return {Value::Kind::number, canonicalNumber(word)};
    }
    return word == "null" ? Value() : word == "true" || word == "false" ? Value(word == "true") : Value(word);
}

std::string_view Scanner::takeParenthesized() {
    const std::string_view whole = take(enclosedLength(rest(), parentheses));
    return whole.substr(1, whole.size() - 2);
}

}  // namespace satchel::core
