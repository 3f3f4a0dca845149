#include <yaml-cpp/emitter.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace satchel::core {
namespace {

/// The emitter leaves `123` and `no` bare, so only what no YAML version reads as another type goes unquoted.
bool isSafeUnquoted(const std::string& text) {
    constexpr std::array<std::string_view, 9> typed = {"true", "false", "null", "yes", "no",
                                                       "on",   "off",   "y",    "n"};
    const std::string folded = foldCase(text);
    return isId(folded) && !contains(typed, folded);
}

void emitText(YAML::Emitter& out, const std::string& text) {
    if (!isSafeUnquoted(text)) {
        out << YAML::DoubleQuoted;
    }
    out << text;
}

/// YAML 1.1 wants a point before an exponent.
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
                       [&](const Member& member) { return isLeaf(member.value); });
}

void emit(YAML::Emitter& out, const Value& value, bool isRoot) {
    if (value.isText()) {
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
            emitText(out, member.key);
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
    return std::string(out.c_str(), out.size()) + '\n';
}

}  // namespace satchel::core
