#include "loose/patterns.hpp"

#include <algorithm>

#include "scenes/task_settings.hpp"

namespace satchel::core {

Pattern Pattern::ofWording(std::string_view text) {
    Pattern pattern;
    std::size_t groupStart = 0;
    for (std::string_view word : splitAtBlanks(text)) {
        const bool closesGroup = word.ends_with(']');
        groupStart = word.starts_with('[') ? pattern.parts_.size() : groupStart;
        word.remove_prefix(word.starts_with('[') ? 1 : 0);
        word.remove_suffix(closesGroup ? 1 : 0);
        Part& part = pattern.parts_.emplace_back();
        if (isHole(word)) {
            part.hole = word;
        } else {
            std::ranges::transform(splitAt(word, '|'), std::back_inserter(part.choices), looseWordsOf);
        }
        if (closesGroup) {
            pattern.parts_[groupStart].optionalParts = pattern.parts_.size() - groupStart;
        }
    }
    return pattern;
}

Pattern Pattern::ofPhrase(std::string_view text) {
    Pattern pattern;
    for (const std::string_view word : splitAtBlanks(text)) {
        pattern.parts_.push_back(isHole(word) ? Part{word} : Part{.choices = {{foldCase(word)}}});
    }
    return pattern;
}

void Pattern::forEachMatch(WordSpan words, const Visit& visit) const {
    std::vector<Filling> fillings;
    match(0, words, 0, fillings, visit);
}

void Pattern::match(std::size_t part, WordSpan words, std::size_t word, std::vector<Filling>& fillings,
                    const Visit& visit) const {
    if (part == parts_.size()) {
        if (word == words.size()) {
            visit(fillings);
        }
        return;
    }
    const WordSpan rest = words.subspan(word);
    const auto& [hole, choices, optionalParts] = parts_[part];
    for (const Words& choice : choices) {
        if (choice.size() <= rest.size() && std::ranges::equal(choice, rest.first(choice.size()))) {
            match(part + 1, words, word + choice.size(), fillings, visit);
        }
    }
    for (std::size_t count = part + 1 == parts_.size() ? std::max<std::size_t>(rest.size(), 1) : 1;
         !hole.empty() && count <= rest.size(); ++count) {
        fillings.push_back({hole, word, count});
        match(part + 1, words, word + count, fillings, visit);
        fillings.pop_back();
    }
    if (optionalParts > 0) {
        match(part + optionalParts, words, word, fillings, visit);
    }
}

}  // namespace satchel::core
