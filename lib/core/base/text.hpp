#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/limits.hpp"

namespace satchel::core {

struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const;
};

template <class T>
using TextMap = std::unordered_map<std::string, T, TextHash, std::equal_to<>>;
using Words = std::vector<std::string>;

template <class Range, class T>
bool contains(const Range& range, const T& wanted) {
    return std::find(std::begin(range), std::end(range), wanted) != std::end(range);
}

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

constexpr bool isBlank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

constexpr char toLowerAscii(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool isAsciiLetter(char letter) {
    return toLowerAscii(letter) >= 'a' && toLowerAscii(letter) <= 'z';
}

/// Compares short words, for which a call to memcmp would cost more than the comparison itself.
inline bool isSameWord(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](char one, char other) { return one == other; });
}

/// For ids and keywords, which are ASCII. Names need foldCase.
inline bool equalsIgnoringCase(std::string_view left, std::string_view right) {
    const auto isSame = [](char one, char other) {
        return one == other || toLowerAscii(one) == toLowerAscii(other);
    };
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), isSame);
}

std::string_view trim(std::string_view text);
/// Returns the runs of characters that are not blank.
std::vector<std::string_view> splitAtBlanks(std::string_view text);
/// Replaces each run of blanks and line breaks with one space, so that the text cannot pass for several
/// lines.
std::string onOneLine(std::string_view text);
/// A separator at the very end starts no new part, and an empty text has no parts.
std::vector<std::string_view> splitAt(std::string_view text, char separator);
std::string joinWith(const Words& words, std::string_view separator);
/// "a", "a or b", "a, b or c"; a long list is cut short.
std::string listInProse(const Words& words, std::string_view conjunction);
/// "1 step", "3 steps".
std::string counted(std::integral auto count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}
/// Puts `prefix` before each line that is not empty, and ends the last line with a line break.
void appendIndented(std::string& out, std::string_view lines, std::string_view prefix);

/// Takes two spaces from the start of each line that has them.
std::string outdented(std::string_view lines);

bool isAscii(std::string_view text);
bool isUtf8(std::string_view bytes);
std::size_t countCharacters(std::string_view utf8);
/// Whether the text has a control character or any of Unicode's line breaks.
bool hasControlCharacter(std::string_view utf8);
/// Returns the form in which names are compared: Unicode case-folded, and then composed.
std::string foldCase(std::string_view utf8);
/// Lowers the case letter by letter. Use it for a name that will be printed.
std::string lowerCase(std::string_view utf8);

/// Whether the text matches the pattern, in which `*` stands for any text. Ignores letter case.
bool matchesWithStars(std::string_view pattern, std::string_view text);

/// Folds the case and removes `_`, `-` and spaces. Keys that are equal in this form were meant to be the
/// same.
std::string withoutStyle(std::string_view key);

/// Appends the text as a JSON string, with every control character and line break escaped.
void appendQuoted(std::string& out, std::string_view text);
std::string inQuotes(std::string_view text);
/// Quotes a user's text for a message, and cuts the text short if it is long.
std::string cite(std::string_view text);

/// Finds the nearest of the names offered to it, for "did you mean".
class Suggester {
public:
    /// `mostEdits` caps the edit distance. Lower it where a few edits would turn a name into another word.
    explicit Suggester(std::string_view misspelt, std::size_t mostEdits = 4);
    void offer(std::string_view name);
    /// `; did you mean "potion"?`, or nothing when no name is near.
    std::string hint() const;

private:
    std::string misspelt_;
    std::string best_;
    std::size_t bestDistance_;
};

/// Visits the entries of a sorted set or map that lie around this key.
template <class Sorted, class Visit>
void forEachNeighbour(const Sorted& sorted, const typename Sorted::key_type& key, Visit visit) {
    constexpr int reach = 100;
    auto before = sorted.lower_bound(key);
    auto after = before;
    for (int count = 0; count < reach; ++count) {
        if (before != sorted.begin()) {
            visit(*--before);
        }
        if (after != sorted.end()) {
            visit(*after++);
        }
    }
}

/// `names` may be a list of names, or a map whose keys are names.
template <class Range>
std::string didYouMean(std::string_view misspelt, const Range& names) {
    Suggester suggester(misspelt);
    if constexpr (requires { typename Range::key_compare; }) {
        forEachNeighbour(names, std::string(misspelt),
                         [&](const auto& entry) { suggester.offer(entry.first); });
    } else {
        std::for_each(std::begin(names), std::end(names), [&](const auto& name) { suggester.offer(name); });
    }
    return suggester.hint();
}

bool isId(std::string_view text);

}  // namespace satchel::core
