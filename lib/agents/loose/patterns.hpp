#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "loose/noun_phrases.hpp"

namespace satchel::core {

/// A run of words, with choices and holes.
class Pattern {
public:
    /// The words that fill one hole.
    struct Filling {
        std::string_view hole;
        std::size_t first;
        std::size_t count;
    };
    using Visit = std::function<void(std::span<const Filling>)>;

    /// As language/wordings.hpp writes it. It views the text.
    static Pattern ofWording(std::string_view text);
    /// A scene's, in which only capitals are special. It views the text.
    static Pattern ofPhrase(std::string_view text);

    /// Visits each way in which these folded words are of this pattern. A hole takes one word or more.
    void forEachMatch(WordSpan words, const Visit& visit) const;

private:
    struct Part {
        std::string_view hole = {};
        std::vector<Words> choices = {};
        /// If a group in brackets starts here: the number of its parts.
        std::size_t optionalParts = 0;
    };

    void match(std::size_t part, WordSpan words, std::size_t word, std::vector<Filling>& fillings,
               const Visit& visit) const;

    std::vector<Part> parts_;
};

}  // namespace satchel::core
