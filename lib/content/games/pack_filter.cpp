#include "games/pack_filter.hpp"

#include <algorithm>
#include <regex>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

namespace {

/// A text iterator that counts how often it is compared, and throws at a limit. std::regex has no other way
/// to stop catastrophic backtracking.
struct MeteredLetters {
    // NOLINTBEGIN(readability-identifier-naming)
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* letter = nullptr;
    std::size_t* steps = nullptr;

    reference operator*() const { return *letter; }
    MeteredLetters& operator++() { return *this = {letter + 1, steps}; }
    MeteredLetters& operator--() { return *this = {letter - 1, steps}; }
    MeteredLetters operator++(int) { return {letter++, steps}; }
    MeteredLetters operator--(int) { return {letter--, steps}; }
    bool operator==(const MeteredLetters& other) const {
        if (steps != nullptr && ++*steps > limits::packPatternSteps) {
            throw std::regex_error(std::regex_constants::error_complexity);
        }
        return letter == other.letter;
    }
};

std::regex compiledPattern(const Value& pattern) {
    if (!pattern.isText()) {
        rejectKind(pattern, "a regular expression");
    }
    if (pattern.text().size() > limits::packPatternBytes) {
        failAt(pattern.position(), "the pattern passes the limit of {} bytes", limits::packPatternBytes);
    }
    // Reject escapes that only Java has, such as \Q and \p, which std::regex would read as plain letters.
    static const std::regex javaOnly(R"(^(?:[^\\]|\\.)*?\\[AEGHNPQRVXZaehkpvz])");
    try {
        if (!std::regex_search(pattern.text(), javaOnly)) {
            return std::regex(pattern.text());
        }
    } catch (const std::regex_error&) {
        // The exception's text differs between C++ libraries, so the message below is used instead.
    }
    rejectKind(pattern, "a regular expression that Java and JavaScript read alike");
}

/// As in Minecraft, a pattern may match any part of the text, and a missing pattern matches everything.
std::function<bool(const std::string&)> matcherOf(const Value& pattern) {
    if (pattern.isNull()) {
        return [](const std::string& /*text*/) { return true; };
    }
    return [pattern, compiled = compiledPattern(pattern)](const std::string& text) {
        std::size_t steps = 0;
        try {
            return std::regex_search(MeteredLetters{text.data(), &steps},
                                     MeteredLetters{text.data() + text.size(), &steps}, compiled);
        } catch (const std::regex_error&) {
            failAt(pattern.position(), "matching the pattern with {} passes the limit of {} steps",
                   cite(text), limits::packPatternSteps);
        }
    };
}

}  // namespace

PackFilter::PackFilter(const Value& section) {
    if (section.isNull()) {
        return;
    }
    if (!section["block"].isList()) {
        failAt(section.position(), "a filter is a map with a list under `block`");
    }
    if (section["block"].elements().size() > limits::packFilterBlocks) {
        failAt(section.position(), "the filter passes the limit of {} entries", limits::packFilterBlocks);
    }
    for (const Value& block : section["block"].elements()) {
        if (!block.isMap()) {
            rejectKind(block, "a map with `namespace`, `path` or both");
        }
        blocks_.push_back({matcherOf(block["namespace"]), matcherOf(block["path"])});
    }
}

bool PackFilter::hides(const std::string& space, const std::string& path) const {
    return std::ranges::any_of(blocks_,
                               [&](const Block& block) { return block.space(space) && block.path(path); });
}

}  // namespace satchel::core
