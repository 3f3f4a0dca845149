#include "model/name_quoting.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "model/grid.hpp"

namespace satchel::core {
namespace {

bool isBareWord(std::string_view word) {
    const auto isKeyword = [&](std::string_view keyword) { return equalsIgnoringCase(word, keyword); };
    const auto isSyntax = [](char letter) { return letter == '"' || letter == '=' || letter == ':'; };
    return !word.empty() && !contains(std::string_view("#{[$"), word.front()) &&
           std::none_of(word.begin(), word.end(), isSyntax) && !looksLikeNumber(word) &&
           std::none_of(keywords.begin(), keywords.end(), isKeyword);
}

}  // namespace

bool looksLikeNumber(std::string_view word) {
    if (word.empty() || word.front() > '9') {
        return false;
    }
    return parseDigits(word) || parseNumber(word).has_value() || parseCell(word).has_value();
}

std::size_t parameterNameLength(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && toLowerAscii(text[length]) >= 'a' && toLowerAscii(text[length]) <= 'z') {
        ++length;
    }
    return length < text.size() && text[length] == '=' ? length : 0;
}

bool isBareName(std::string_view name) {
    if (parseGridId(name)) {
        return false;
    }
    while (true) {
        const std::size_t space = name.find(' ');
        if (!isBareWord(name.substr(0, space))) {
            return false;
        }
        if (space == std::string_view::npos) {
            return true;
        }
        name.remove_prefix(space + 1);
    }
}

void appendName(std::string& out, std::string_view name) {
    if (isBareName(name)) {
        out += name;
    } else {
        appendQuoted(out, name);
    }
}

std::string asWord(std::string_view name) {
    std::string word;
    appendName(word, name);
    return word;
}

void appendNameList(std::string& out, const Words& names) {
    if (std::ranges::all_of(names, isId)) {
        out += joinWith(names, ",");
        return;
    }
    for (const std::string& name : names) {
        appendQuoted(out += &name == names.data() ? '[' : ',', name);
    }
    out += ']';
}

std::string plainFormOf(std::string_view id) {
    if (isId(id)) {
        return std::string(id);
    }
    std::string plain;
    for (const char letter : foldCase(id)) {
        const bool isKept = isId(std::string{'a', letter});
        if (isKept || !(plain.empty() || plain.ends_with('-'))) {
            plain += isKept ? letter : '-';
        }
    }
    plain.insert(0, isId(plain.substr(0, 1)) ? "" : "item-");
    return plain.substr(0, plain.find_last_not_of('-') + 1);
}

}  // namespace satchel::core
