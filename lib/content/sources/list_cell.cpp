#include "sources/list_cell.hpp"

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace satchel::core {

namespace {

/// A recursive-descent parser for all these notations. No library reads Unreal's notation, and the others
/// differ from it only in their brackets and quotes.
class ListCellParser {
public:
    explicit ListCellParser(const Value& cell) : rest_(cell.text()), position_(cell.position()) {}

    std::optional<Value> parseAll() {
        const std::optional<Value> value = parseValue(0);
        return trim(rest_).empty() ? value : std::nullopt;
    }

private:
    /// Consumes the next character if it is one of `characters`, and returns whether it did.
    bool skips(std::string_view characters) {
        rest_ = trim(rest_);
        const bool isNext = !rest_.empty() && contains(characters, rest_.front());
        rest_.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    std::optional<Value> parseValue(int depth) {
        for (const std::string_view brackets : {"()", "[]", "{}"}) {
            if (skips(brackets.substr(0, 1))) {
                return depth < limits::nesting ? parseParts(brackets.substr(1), depth + 1) : std::nullopt;
            }
        }
        for (const std::string_view quote : {"\"", "'"}) {
            if (skips(quote)) {
                return parseQuoted(quote.front());
            }
        }
        const std::string_view word = rest_.substr(0, rest_.find_first_of(",=()[]{}\""));
        rest_.remove_prefix(word.size());
        const Value::Kind kind = parseNumber(trim(word)) ? Value::Kind::number : Value::Kind::text;
        return (trim(word).empty() ? Value() : Value(kind, std::string(trim(word)))).at(position_);
    }

    std::optional<Value> parseQuoted(char quote) {
        std::string text;
        for (; !rest_.empty() && rest_.front() != quote; rest_.remove_prefix(1)) {
            if (rest_.starts_with('\\')) {
                // Only a quote, a slash or a backslash may be escaped. Dropping the backslash of \u00e9 would
                // garble the text.
                rest_.remove_prefix(1);
                if (rest_.empty() || !contains(std::string_view("\"'\\/"), rest_.front())) {
                    return std::nullopt;
                }
            }
            text += rest_.front();
        }
        return skips({&quote, 1}) ? std::optional(Value(text).at(position_)) : std::nullopt;
    }

    std::optional<Value> parseParts(std::string_view closing, int depth) {
        Value::List elements;
        Value::Map members;
        do {
            const std::optional<Value> part = parseValue(depth);
            const bool isKey = part && part->isScalar() && skips("=:");
            const std::optional<Value> value = isKey ? parseValue(depth) : part;
            if (!value) {
                return std::nullopt;
            }
            if (isKey) {
                members.push_back({part->text(), *value});
            } else if (!value->isNull()) {
                elements.push_back(*value);
            }
        } while (skips(","));
        if (!skips(closing) || (!elements.empty() && !members.empty())) {
            return std::nullopt;
        }
        return (members.empty() ? Value(std::move(elements)) : Value(std::move(members))).at(position_);
    }

    std::string_view rest_;
    SourcePosition position_;
};

}  // namespace

std::optional<Value> parseListCell(const Value& cell) {
    const std::string& text = cell.text();
    if (text.starts_with('"') && text.ends_with('"')) {
        const Value inBrackets = Value('[' + text + ']').at(cell.position());
        return ListCellParser(inBrackets).parseAll();
    }
    if (text.find_first_of("([{") != 0) {
        return std::nullopt;
    }
    std::optional<Value> parsed = ListCellParser(cell).parseAll();
    const bool startsWithQuote = text.find('\'') == 1;
    if (!parsed && (startsWithQuote || text.find_first_of("\"=") != std::string::npos)) {
        failAt(cell.position(),
               "{} starts as a list in brackets, but its brackets, quotes or escapes are wrong", cite(text));
    }
    return parsed;
}

std::optional<Value> gameplayTagsIn(const Value& value) {
    const Value* container = value.find("GameplayTags");
    if (container == nullptr && value.find("TagName") == nullptr) {
        return std::nullopt;
    }
    if (container != nullptr && !container->isList() && !container->isNull()) {
        return std::nullopt;
    }
    Value names = Value::list();
    for (const Value& tag : container != nullptr ? container->elements() : Value::List{value}) {
        const Value& name = tag.find("TagName") != nullptr ? tag["TagName"] : tag;
        // Unreal calls the empty name None.
        if (!name.isText() || (!name.text().empty() && name.text() != "None")) {
            names.push(name);
        }
    }
    return names.at(value.position());
}

}  // namespace satchel::core
