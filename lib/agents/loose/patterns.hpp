#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "loose/noun_phrases.hpp"

namespace satchel::core {

/// A sequence of words to match, with alternatives and holes.
class Pattern {
public:
    /// The words that fill one hole.
    struct Filling {
        std::string_view hole;
        std::size_t first;
        std::size_t count;
    };
    using Visit = std::function<void(std::span<const Filling>)>;

    /// Parses a pattern in the syntax of language/wordings.hpp. The pattern keeps views into `text`.
    static Pattern ofWording(std::string_view text);
    /// Parses a scene's phrase, in which only words in capitals are special. The pattern keeps views into
    /// `text`.
    static Pattern ofPhrase(std::string_view text);

    /// Visits each way in which these case-folded words match the pattern. A hole takes one word or more.
    void forEachMatch(WordSpan words, const Visit& visit) const;

private:
    struct Part {
        std::string_view hole = {};
        std::vector<Words> choices = {};
        /// The number of parts in the bracketed group that starts here, if there is such a group.
        std::size_t optionalParts = 0;
    };

    void match(std::size_t part, WordSpan words, std::size_t word, std::vector<Filling>& fillings,
               const Visit& visit) const;

    std::vector<Part> parts_;
};

}  // namespace satchel::core
