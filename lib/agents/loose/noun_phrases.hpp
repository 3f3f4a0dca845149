#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/text.hpp"

namespace satchel::core {

using WordSpan = std::span<const std::string>;

/// Folded words, without the marks around them. A comma is a word, and `×2` becomes `x2`.
Words looseWordsOf(std::string_view text);

/// How well some words name a thing, the best first.
enum class Fit : std::uint8_t { exact, plural, partial, modifier, none };

/// A part of a name must have its main noun: `jar` fits `glass jar`, and `glass` does not. Neither may have
/// commas.
Fit fitOf(WordSpan said, WordSpan name);

/// `potion` in `red potion of healing`, `drawer` in `drawer 1`. Requires a word or more.
std::string_view mainNounOf(WordSpan words);

/// Whether the words are all in the name, and none is an article or a number: `red` for that potion.
bool areModifiersOf(WordSpan said, WordSpan name);

/// One way to read `the 2 apples`.
struct NounPhrase {
    static constexpr int all = -1;

    WordSpan noun;
    /// 0 if none is said.
    int count = 0;
    /// A bare number after the noun, which may as well tell namesakes apart.
    bool isCountDoubtful = false;
};

/// As the words stand, and then with articles and counts taken off.
std::vector<NounPhrase> nounPhrasesIn(WordSpan words);

}  // namespace satchel::core
