#include <yaml-cpp/emitter.h>

#include <bit>
#include <cmath>

#include "base/formatted.hpp"
#include "base/text.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"

namespace satchel::core {
namespace {

/// Whether every YAML version reads this text as a string when it is unquoted. The emitter cannot decide
/// this, as it leaves `123` and `no` bare.
bool isSafeUnquoted(const std::string& text) {
    constexpr std::array<std::string_view, 9> typed = {"true", "false", "null", "yes", "no",
                                                       "on",   "off",   "y",    "n"};
    const std::string folded = foldCase(text);
    return isId(folded) && !contains(typed, folded);
}

// The emitter replaces some characters, leaves others raw that readers mishandle, and accepts no escapes from
// its caller. So Satchel's own escapes use `escapeMark` in place of the backslash, and the emitter's spelling
// of that mark is corrected afterwards.
constexpr char escapeMark = '\x01';
constexpr std::string_view emittedMark = "x01";

bool needsOwnEscape(std::uint32_t character) {
    const bool isNoncharacter =
        (character >= 0xFDD0 && character <= 0xFDEF) || (character & 0xFFFEU) == 0xFFFE;
    return isNoncharacter || character == escapeMark || character == 0x7F || character == 0x2028 ||
           character == 0x2029;
}

/// Requires UTF-8.
std::uint32_t takeCharacter(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const int ones = std::countl_one(lead);
    const auto length = static_cast<std::size_t>(std::max(ones, 1));
    std::uint32_t character = lead & (0x7FU >> ones);
    for (const char byte : text.substr(1, length - 1)) {
        character = character << 6U | (static_cast<std::uint8_t>(byte) & 0x3FU);
    }
    text.remove_prefix(length);
    return character;
}

std::string withMarkedEscapes(const std::string& bytes) {
    // As in JSON, a stray byte becomes U+FFFD.
    const std::string utf8 = isUtf8(bytes) ? bytes : parseJson(inQuotes(bytes)).text();
    std::string_view text = utf8;
    std::string marked;
    while (!text.empty()) {
        const char* start = text.data();
        const std::uint32_t character = takeCharacter(text);
        if (!needsOwnEscape(character)) {
            marked.append(start, text.data());
        } else if (character <= 0xFF) {
            marked += formatted("{}x{:02x}", escapeMark, character);
        } else if (character <= 0xFFFF) {
            marked += formatted("{}u{:04x}", escapeMark, character);
        } else {
            marked += formatted("{}U{:08x}", escapeMark, character);
        }
    }
    return marked;
}

std::string finishedText(const YAML::Emitter& out) {
    std::string text;
    std::string_view rest(out.c_str(), out.size());
    for (std::size_t at = rest.find('\\'); at != std::string_view::npos; at = rest.find('\\')) {
        const bool isMark = rest.substr(at + 1).starts_with(emittedMark);
        text += rest.substr(0, isMark ? at + 1 : at + 2);
        rest.remove_prefix(at + 1 + (isMark ? emittedMark.size() : 1));
    }
    return text.append(rest);
}

void emitText(YAML::Emitter& out, const std::string& text) {
    if (isSafeUnquoted(text)) {
        out << text;
    } else {
        out << YAML::DoubleQuoted << withMarkedEscapes(text);
    }
}

bool isLongKey(const std::string& key) {
    // An escaped byte takes at most four bytes.
    if (key.size() * 4 + 2 <= longestImplicitKey) {
        return false;
    }
    YAML::Emitter alone;
    emitText(alone, key);
    return finishedText(alone).size() > longestImplicitKey;
}

void emitKey(YAML::Emitter& out, const std::string& key) {
    // The emitter measures a key before escaping it, so it misses some long keys. Ask for a long key only in
    // that case: if the emitter asks as well, every later key is written as a long key too.
    if (isLongKey(key) && withMarkedEscapes(key).size() <= longestImplicitKey) {
        out << YAML::LongKey;
    }
    emitText(out, key);
}

/// YAML 1.1 requires a decimal point in a number that has an exponent.
std::string portableScalar(const Value& value) {
    std::string spelling = toJson(value);
    const std::size_t exponent = spelling.find('e');
    if (value.isNumber() && exponent != std::string::npos && spelling.find('.') == std::string::npos) {
        spelling.insert(exponent, ".0");
    }
    return spelling;
}

bool isFlat(const Value& value) {
    const auto isLeaf = [](const Value& child) { return !child.isList() && !child.isMap(); };
    constexpr std::size_t mostOnOneLine = 6;
    const auto& members = value.members();
    return value.elements().empty() && members.size() <= mostOnOneLine &&
           std::all_of(members.begin(), members.end(),
                       [&](const Member& member) { return isLeaf(member.value) && !isLongKey(member.key); });
}

void emit(YAML::Emitter& out, const Value& value, bool isRoot) {
    if (value.isText() || (value.isNumber() && !std::isfinite(value.number()))) {
        emitText(out, value.text());
    } else if (value.isNull()) {
        out << YAML::Null;
    } else if (value.isScalar()) {
        out << portableScalar(value);
    } else {
        if (isFlat(value) && (!isRoot || value.isEmpty())) {
            out << YAML::Flow;
        }
        out << (value.isMap() ? YAML::BeginMap : YAML::BeginSeq);
        for (const Value& element : value.elements()) {
            emit(out, element, false);
        }
        for (const Member& member : value.members()) {
            emitKey(out, member.key);
            emit(out, member.value, false);
        }
        out << (value.isMap() ? YAML::EndMap : YAML::EndSeq);
    }
}

}  // namespace

std::string toYaml(const Value& value) {
    YAML::Emitter out;
    out.SetNullFormat(YAML::LowerNull);
    emit(out, value, true);
    return finishedText(out) + '\n';
}

}  // namespace satchel::core
