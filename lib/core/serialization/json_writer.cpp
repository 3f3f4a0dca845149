#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

void appendJsonScalar(std::string& out, const Value& value) {
    if (value.isNull()) {
        out += "null";
    } else if (value.isBoolean()) {
        out += value.isTrue() ? "true" : "false";
    } else if (value.isNumber() && parseDigits(value.text()) && value.text().front() != '0') {
        out += value.text();
    } else if (value.isNumber() && std::isfinite(value.number())) {
        out += canonicalNumber(value.text());
    } else {
        appendQuoted(out, value.text());
    }
}

/// Writes a list or a map. For each child, calls `separate` and then `write`.
template <class Separate, class Write>
void appendChildren(std::string& out, const Value& value, std::string_view colon, Separate separate,
                    Write write) {
    bool isFirst = true;
    out += value.isMap() ? '{' : '[';
    for (const Value& element : value.elements()) {
        separate(std::exchange(isFirst, false));
        write(element);
    }
    for (const Member& member : value.members()) {
        separate(std::exchange(isFirst, false));
        appendQuoted(out, member.key);
        out += colon;
        write(member.value);
    }
}

void appendOnOneLine(std::string& out, const Value& value, bool isSpaced) {
    if (!value.isList() && !value.isMap()) {
        appendJsonScalar(out, value);
        return;
    }
    const auto separate = [&](bool isFirst) {
        if (!isFirst) {
            out += isSpaced ? ", " : ",";
        }
    };
    appendChildren(out, value, isSpaced ? ": " : ":", separate,
                   [&](const Value& child) { appendOnOneLine(out, child, isSpaced); });
    out += value.isMap() ? '}' : ']';
}

/// Subtracts the value's approximate width from `room`, and stops early once no room is left.
bool fitsIn(const Value& value, std::ptrdiff_t& room) {
    room -= std::ssize(value.text()) + (value.isNull() ? 6 : 4);
    for (const Value& element : value.elements()) {
        if (!fitsIn(element, room)) {
            return false;
        }
    }
    for (const Member& member : value.members()) {
        room -= std::ssize(member.key) + 2;
        if (!fitsIn(member.value, room)) {
            return false;
        }
    }
    return room >= 0;
}

}  // namespace

void appendJson(std::string& out, const Value& value) {
    appendOnOneLine(out, value, false);
}

void appendCanonicalJson(std::string& out, const Value& value) {
    if (!value.isList() && !value.isMap()) {
        appendJsonScalar(out, value);
        return;
    }
    out += value.isMap() ? '{' : '[';
    const std::size_t start = out.size();
    const auto separate = [&] {
        if (out.size() > start) {
            out += ',';
        }
    };
    for (const Value& element : value.elements()) {
        separate();
        appendCanonicalJson(out, element);
    }
    for (const Member* member : sortedByKey(value.members())) {
        separate();
        appendQuoted(out, member->key);
        appendCanonicalJson(out += ':', member->value);
    }
    out += value.isMap() ? '}' : ']';
}

std::string toJson(const Value& value) {
    std::string out;
    appendJson(out, value);
    return out;
}

void appendPrettyJson(std::string& out, const Value& value, int depth) {
    std::ptrdiff_t room = 90;
    if (value.isScalar() || fitsIn(value, room)) {
        appendOnOneLine(out, value, true);
        return;
    }
    const auto startLine = [&](int level) {
        out.append("\n").append(static_cast<std::size_t>(level) * 2, ' ');
    };
    const auto separate = [&](bool isFirst) {
        out += isFirst ? "" : ",";
        startLine(depth + 1);
    };
    appendChildren(out, value, ": ", separate,
                   [&](const Value& child) { appendPrettyJson(out, child, depth + 1); });
    startLine(depth);
    out += value.isMap() ? '}' : ']';
}

std::string toPrettyJson(const Value& value) {
    std::string out;
    appendPrettyJson(out, value);
    return out + '\n';
}

}  // namespace satchel::core
