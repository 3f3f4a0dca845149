#include "schema/reader.hpp"

#include <cmath>

#include "base/numbers.hpp"

namespace satchel::core {

std::string Reader::withPath(std::string_view message) const {
    std::string text;
    for (const std::string_view key : path_) {
        if (!key.empty()) {
            const bool isPlain = key.size() <= limits::idLength && !hasControlCharacter(key);
            text.append(text.empty() ? "" : ".").append(isPlain ? std::string(key) : cite(key));
        }
    }
    return text.append(text.empty() ? "" : ": ").append(message);
}

void Reader::throwFirstError() const {
    if (!errors.empty()) {
        throw DocumentError(errors.front().position, errors.front().message, errors.front().code);
    }
}

void rejectKind(const Value& value, std::string_view wanted) {
    failAt(value.position(), "must be {}, not {}", wanted, describeValue(value));
}

void requireMap(const Value& value) {
    if (!value.isMap() && !value.isNull()) {
        rejectKind(value, "a map");
    }
}

ItemId itemNamedBy(const Catalog& catalog, const Value& name) {
    const ItemId item = catalog.findItem(name.text());
    return !item && name.isNumber() && std::isfinite(name.number())
               ? catalog.findItem(canonicalNumber(name.text()))
               : item;
}

namespace {

void rejectReserved(std::string_view id, SourcePosition position) {
    if (id == "constructor" || id == "prototype") {
        failAt(position, "{} is reserved and cannot be an id", cite(id));
    }
}

}  // namespace

void requireOwnId(std::string_view id, SourcePosition position) {
    rejectReserved(id, position);
    if (id.empty() || id != trim(id) || countCharacters(id) > limits::nameLength || hasControlCharacter(id)) {
        failAt(
            position,
            "{} is not an id: use 1 to {} characters, with no control character, and no space at either end",
            cite(id), limits::nameLength);
    }
}

void requireId(std::string_view id, SourcePosition position) {
    if (isId(id)) {
        return;
    }
    rejectReserved(id, position);
    failAt(position, "{} is not an id: use 1 to {} of a-z, 0-9, _ and -, starting with a letter", cite(id),
           limits::idLength);
}

}  // namespace satchel::core
