#include "base/text.hpp"

#include "base/formatted.hpp"

#include <utf8proc.h>
#define XXH_INLINE_ALL
#include <xxhash.h>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>
#include <optional>

#include "base/limits.hpp"

namespace satchel::core {
namespace {

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

const utf8proc_uint8_t* asUnsigned(std::string_view bytes) {
    return static_cast<const utf8proc_uint8_t*>(static_cast<const void*>(bytes.data()));
}

std::optional<std::u32string> decode(std::string_view bytes) {
    std::u32string characters;
    while (!bytes.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(asUnsigned(bytes), std::ssize(bytes), &character);
        if (length < 0) {
            return std::nullopt;
        }
        characters += static_cast<char32_t>(character);
        bytes.remove_prefix(static_cast<std::size_t>(length));
    }
    return characters;
}

/// Text that is not UTF-8 stays as it is.
std::string mapped(std::string_view text, int options, utf8proc_custom_func eachCharacter) {
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map_custom(asUnsigned(text), std::ssize(text), &result,
                            static_cast<utf8proc_option_t>(options), eachCharacter, nullptr);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, &std::free);
    return length < 0 ? std::string(text) : std::string(result, result + length);
}

bool isControl(char32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) || character == 0x2028 ||
           character == 0x2029;
}

/// The optimal string alignment distance, which counts insertions, deletions, replacements and swaps of
/// adjacent characters.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> twoAbove(to.size() + 1);
    std::vector<std::size_t> above(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replacing = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            row[j] = std::min({replacing, above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::size_t TextHash::operator()(std::string_view text) const {
    return static_cast<std::size_t>(XXH3_64bits(text.data(), text.size()));
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::vector<std::string_view> splitAt(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        parts.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::vector<std::string_view> splitAtBlanks(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
    }
    return words;
}

std::string onOneLine(std::string_view text) {
    const auto blanked = [](utf8proc_int32_t character, void* /*context*/) {
        return isControl(static_cast<char32_t>(character)) ? ' ' : character;
    };
    const std::string spaced = hasControlCharacter(text) ? mapped(text, 0, blanked) : std::string(text);
    const std::vector<std::string_view> words = splitAtBlanks(spaced);
    return joinWith(Words(words.begin(), words.end()), " ");
}

std::string joinWith(const Words& words, std::string_view separator) {
    std::string joined;
    for (const std::string& word : words) {
        joined.append(&word == words.data() ? "" : separator).append(word);
    }
    return joined;
}

std::string listInProse(const Words& words, std::string_view conjunction) {
    constexpr std::ptrdiff_t mostListed = 12;
    if (words.size() < 2) {
        return joinWith(words, "");
    }
    const bool isCut = std::ssize(words) > mostListed;
    const auto last = isCut ? words.begin() + mostListed - 1 : words.end() - 1;
    return formatted("{} {} {}", joinWith(Words(words.begin(), last), ", "), conjunction,
                     isCut ? formatted("{} more", words.end() - last) : *last);
}

void appendIndented(std::string& out, std::string_view lines, std::string_view prefix) {
    for (const std::string_view line : splitAt(lines, '\n')) {
        out.append(line.empty() ? "" : prefix).append(line).push_back('\n');
    }
}

std::string outdented(std::string_view lines) {
    std::string text;
    for (const std::string_view line : splitAt(lines, '\n')) {
        text.append(line.substr(line.starts_with("  ") ? 2 : 0)).push_back('\n');
    }
    return text;
}

bool isAscii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; });
}

bool isUtf8(std::string_view bytes) {
    return isAscii(bytes) || decode(bytes).has_value();
}

std::size_t countCharacters(std::string_view utf8) {
    return utf8.size() -
           static_cast<std::size_t>(std::count_if(utf8.begin(), utf8.end(), continuesCharacter));
}

bool hasControlCharacter(std::string_view utf8) {
    if (isAscii(utf8)) {
        return std::any_of(utf8.begin(), utf8.end(), isControl);
    }
    const std::u32string characters = decode(utf8).value_or(U"");
    return std::any_of(characters.begin(), characters.end(), isControl);
}

std::string foldCase(std::string_view utf8) {
    std::string folded(utf8);
    int allBits = 0;
    for (char& letter : folded) {
        letter = toLowerAscii(letter);
        allBits |= static_cast<unsigned char>(letter);
    }
    if ((allBits & 0x80) != 0) {
        folded = mapped(folded, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE, nullptr);
    }
    return folded;
}

std::string lowerCase(std::string_view utf8) {
    return mapped(utf8, 0, [](utf8proc_int32_t character, void* /*context*/) {
        return utf8proc_tolower(utf8proc_toupper(character));
    });
}

bool matchesWithStars(std::string_view pattern, std::string_view text) {
    const std::string folded = foldCase(text);
    const std::string wanted = foldCase(pattern);
    std::size_t star = wanted.find('*');
    if (star == std::string::npos || !folded.starts_with(wanted.substr(0, star))) {
        return folded == wanted;
    }
    std::size_t place = star;
    for (std::size_t next = 0;
         place != std::string::npos && (next = wanted.find('*', star + 1)) != std::string::npos;
         star = next) {
        place = folded.find(wanted.substr(star + 1, next - star - 1), place);
        place += place != std::string::npos ? next - star - 1 : 0;
    }
    return place != std::string::npos && folded.substr(place).ends_with(wanted.substr(star + 1));
}

std::string withoutStyle(std::string_view key) {
    std::string plain = foldCase(key);
    std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return plain;
}

void appendQuoted(std::string& out, std::string_view text) {
    const auto isPlain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
    if (std::all_of(text.begin(), text.end(), isPlain)) {
        out.push_back('"');
        out.append(text).push_back('"');
        return;
    }
    std::string escaped = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    if (hasControlCharacter(escaped)) {
        escaped = nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    }
    out += escaped;
}

std::string inQuotes(std::string_view text) {
    std::string out;
    appendQuoted(out, text);
    return out;
}

std::string cite(std::string_view text) {
    std::size_t end = std::min<std::size_t>(text.size(), 72);
    while (end > 0 && end < text.size() && continuesCharacter(text[end])) {
        --end;
    }
    std::string cited = inQuotes(std::string(text.substr(0, end)) + (end < text.size() ? "..." : ""));
    // Escape invisible characters, since they are often the cause of the error being reported.
    constexpr auto unseen = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"\u00a0", "\\u00a0"}, {"\u200b", "\\u200b"}, {"\ufeff", "\\ufeff"}});
    for (const auto& [character, escape] : unseen) {
        for (std::size_t at = cited.find(character); at != std::string::npos; at = cited.find(character)) {
            cited.replace(at, character.size(), escape);
        }
    }
    return cited;
}

Suggester::Suggester(std::string_view misspelt, std::size_t mostEdits)
    : misspelt_(foldCase(misspelt.substr(0, limits::nameLength))),
      bestDistance_(std::clamp<std::size_t>(misspelt_.size() / 3 + 1, 1, mostEdits)) {}

void Suggester::offer(std::string_view name) {
    if (std::max(name.size(), misspelt_.size()) - std::min(name.size(), misspelt_.size()) > bestDistance_) {
        return;
    }
    const std::size_t distance = editDistance(misspelt_, foldCase(name));
    const bool winsTie = distance == bestDistance_ && (best_.empty() || name < best_);
    if (2 * distance <= misspelt_.size() && (distance < bestDistance_ || winsTie)) {
        best_ = name;
        bestDistance_ = distance;
    }
}

std::string Suggester::hint() const {
    return best_.empty() ? "" : formatted("; did you mean {}?", cite(best_));
}

bool isId(std::string_view text) {
    const auto isLetter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isIdCharacter = [&](char letter) {
        return isLetter(letter) || (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
    };
    return !text.empty() && text.size() <= limits::idLength && isLetter(text.front()) &&
           std::all_of(text.begin(), text.end(), isIdCharacter) && text != "constructor" &&
           text != "prototype";
}

}  // namespace satchel::core
