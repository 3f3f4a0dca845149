#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/text.hpp"

namespace satchel::core {

using WordSpan = std::span<const std::string>;

/// Splits the text into case-folded words, without the punctuation around them. A comma counts as a word, and
/// `×2` becomes `x2`.
Words looseWordsOf(std::string_view text);

/// How well some words name a thing, the best first.
enum class Fit : std::uint8_t { exact, plural, partial, modifier, none };

/// A partial name must include the main noun: `jar` fits `glass jar`, and `glass` does not. Neither argument
/// may contain commas.
Fit fitOf(WordSpan said, WordSpan name);

/// Returns `potion` for `red potion of healing`, and `drawer` for `drawer 1`. Requires at least one word.
std::string_view mainNounOf(WordSpan words);

/// Whether all the words occur in the name, and none is an article or a number. For example, `red` is a
/// modifier of `red potion of healing`.
bool areModifiersOf(WordSpan said, WordSpan name);

/// One way to read `the 2 apples`.
struct NounPhrase {
    static constexpr int all = -1;

    WordSpan noun;
    /// 0 if the phrase gives no count.
    int count = 0;
    /// Whether the count is a bare number after the noun, which might instead tell apart things of the same
    /// name.
    bool isCountDoubtful = false;
};

/// Returns the words unchanged, and then the readings with articles and counts removed.
std::vector<NounPhrase> nounPhrasesIn(WordSpan words);

}  // namespace satchel::core
