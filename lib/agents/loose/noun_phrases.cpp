#include "loose/noun_phrases.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace satchel::core {
namespace {

constexpr auto articles =
    std::to_array<std::string_view>({"the", "my", "your", "some", "this", "that", "of"});
constexpr auto numberWords = std::to_array<std::string_view>(
    {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"});

bool isPluralOf(std::string_view plural, std::string_view singular) {
    constexpr auto endings = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"ves", "fe"}});
    return singular.size() > 1 && std::ranges::any_of(endings, [&](const auto& ending) {
               return plural.ends_with(ending.first) && singular.ends_with(ending.second) &&
                      plural.substr(0, plural.size() - ending.first.size()) ==
                          singular.substr(0, singular.size() - ending.second.size());
           });
}

bool areOneNoun(std::string_view one, std::string_view other) {
    return one == other || isPluralOf(one, other) || isPluralOf(other, one);
}

bool isNumeral(std::string_view word) {
    return word.find_first_not_of("+-0123456789") == std::string_view::npos;
}

/// Returns 0 unless the digits are a count that a step could have.
int countIn(std::string_view digits) {
    const std::int64_t number = parseDigits(digits).value_or(0);
    return number <= limits::count ? static_cast<int>(number) : 0;
}

int countBeforeNoun(std::string_view word) {
    const auto spelt = std::ranges::find(numberWords, word == "a" || word == "an" ? "one"
                                                      : word == "both"            ? "two"
                                                                                  : word);
    if (spelt != numberWords.end()) {
        return static_cast<int>(spelt - numberWords.begin()) + 1;
    }
    return word == "all" ? NounPhrase::all
                         : countIn(word.ends_with('x') ? word.substr(0, word.size() - 1) : word);
}

WordSpan withoutArticles(WordSpan words) {
    while (words.size() > 1 && contains(articles, words.front())) {
        words = words.subspan(1);
    }
    return words;
}

}  // namespace

Words looseWordsOf(std::string_view text) {
    constexpr auto marks = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"×", " x"}, {"\u00a0", " "}, {"“", " "}, {"”", " "}, {"‘", "'"}, {"’", "'"}, {",", " , "}});
    const std::string folded = foldCase(text);
    std::string spaced;
    for (std::string_view rest = folded; !rest.empty();) {
        const auto mark =
            std::ranges::find_if(marks, [&](const auto& some) { return rest.starts_with(some.first); });
        const bool isHyphen = rest.front() == '-' && !spaced.empty() && spaced.back() != ' ';
        spaced += mark != marks.end()                                                  ? mark->second
                  : isHyphen || contains(std::string_view("_\"`*()[]:"), rest.front()) ? " "
                                                                                       : rest.substr(0, 1);
        rest.remove_prefix(mark != marks.end() ? mark->first.size() : 1);
    }
    Words words;
    for (std::string_view word : splitAtBlanks(spaced)) {
        word.remove_prefix(std::min(word.find_first_not_of('\''), word.size()));
        word = word.substr(0, word.find_last_not_of("'.!") + 1);
        if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

Fit fitOf(WordSpan said, WordSpan name) {
    if (said.empty() || name.empty()) {
        return Fit::none;
    }
    if (std::ranges::equal(said, name)) {
        return Fit::exact;
    }
    if (std::ranges::equal(said, name, areOneNoun)) {
        return Fit::plural;
    }
    const auto isInName = [&](const std::string& word) {
        return std::ranges::any_of(name, [&](const std::string& part) { return areOneNoun(word, part); });
    };
    const bool isPart = said.size() <= name.size() && areOneNoun(mainNounOf(said), mainNounOf(name)) &&
                        std::ranges::all_of(said, isInName);
    return isPart ? Fit::partial : Fit::none;
}

std::string_view mainNounOf(WordSpan words) {
    auto end = std::find(words.begin() + 1, words.end(), "of");
    while (end - 1 != words.begin() && isNumeral(*(end - 1))) {
        --end;
    }
    return *(end - 1);
}

bool areModifiersOf(WordSpan said, WordSpan name) {
    return !said.empty() && std::ranges::all_of(said, [&](const std::string& word) {
        return contains(name, word) && !contains(articles, word) && !isNumeral(word);
    });
}

std::vector<NounPhrase> nounPhrasesIn(WordSpan words) {
    std::vector<NounPhrase> phrases = {{words}};
    const WordSpan bare = withoutArticles(words);
    if (bare.size() < words.size()) {
        phrases.push_back({bare});
    }
    if (bare.size() < 2) {
        return phrases;
    }
    if (const int count = countBeforeNoun(bare.front()); count != 0) {
        phrases.push_back({withoutArticles(bare.subspan(bare.size() > 2 && bare[1] == "x" ? 2 : 1)), count});
    }
    const std::string_view last = bare.back();
    const bool isSignApart = bare.size() > 2 && bare[bare.size() - 2] == "x";
    if (const int count = countIn(last.substr(last.starts_with('x') ? 1 : 0)); count > 0) {
        phrases.push_back(
            {bare.first(bare.size() - (isSignApart ? 2 : 1)), count, !isSignApart && !last.starts_with('x')});
    }
    return phrases;
}

}  // namespace satchel::core
