#include "sources/stack_text.hpp"

#include <algorithm>
#include <optional>
#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "formats/sheet.hpp"
#include "sources/item_cells.hpp"

namespace satchel::core {

namespace {

constexpr std::string_view decimalDigits = "0123456789";
constexpr std::string_view lettersOfCount = "0123456789.";

/// Each way to read the text as a name with a count, the likelier first.
std::vector<NamedCount> readingsWithCount(std::string_view text) {
    std::vector<NamedCount> readings;
    const auto add = [&](std::string_view name, std::string_view count) {
        // `1.000` could be a thousand, so it is no count.
        const bool isInThousands = count.ends_with('0') && count.size() > 4 && count[count.size() - 4] == '.';
        if (const auto number = parseNumber(count); number && !isInThousands && !trimCell(name).empty()) {
            readings.push_back({trimCell(name), *number});
        }
    };
    const std::size_t lastCount = text.find_last_not_of(lettersOfCount) + 1;
    const std::string_view before = trimCell(text.substr(0, lastCount));
    for (const std::string_view sign : {":", "=", "*", "×", " x", " X"}) {
        if (before.ends_with(sign)) {
            add(before.substr(0, before.size() - sign.size()), text.substr(lastCount));
        }
    }
    const std::string_view firstCount = text.substr(0, text.find_first_not_of(lettersOfCount));
    const std::string_view after = text.substr(firstCount.size());
    for (const std::string_view sign : {"x ", "X ", "*", "×"}) {
        if (trimCell(after).starts_with(sign)) {
            add(trimCell(after).substr(sign.size()), firstCount);
        }
    }
    if (after.starts_with(' ')) {
        add(after, firstCount);
    }
    return readings;
}

/// Removes thousands separators: `1,000 gold` gives `1000 gold`.
std::string withoutThousands(std::string_view text) {
    std::string joined;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const bool groups = text[index] == ',' && index > 0 && contains(decimalDigits, text[index - 1]) &&
                            std::min(text.substr(index + 1, 4).find_first_not_of(decimalDigits),
                                     text.size() - index - 1) == 3;
        if (!groups) {
            joined += text[index];
        }
    }
    return joined;
}

class StackTextReader {
public:
    using Stacks = std::vector<NamedCount>;

    StackTextReader(const ItemsByName& names, bool hasCounts, SourcePosition position)
        : names_(names), hasCounts_(hasCounts), position_(position) {}

    /// Splits the text at the characters of `separators[0]`, and each part recursively at the remaining sets.
    /// A known name is not split.
    Stacks read(std::string_view text, std::span<const std::string_view> separators) const {
        const NamedCount whole = readOne(text);
        if (separators.empty()) {
            return {whole};
        }
        Stacks split;
        for (const std::string_view part : splitCell(text, separators.front())) {
            std::ranges::copy(read(part, separators.subspan(1)), std::back_inserter(split));
        }
        if (isKnown(whole) && areKnown(split) && split != Stacks{whole}) {
            failOnTwoReadings(text, "as one item or as several");
        }
        return isKnown(whole) ? Stacks{whole} : split;
    }

    bool areKnown(const Stacks& stacks) const {
        return !stacks.empty() &&
               std::ranges::all_of(stacks, [&](const NamedCount& stack) { return isKnown(stack); });
    }

    [[noreturn]] void failOnTwoReadings(std::string_view text, std::string_view ways) const {
        failAt(position_,
               "{} could be read two ways, {}; write each stack as `ID: COUNT`, with `;` between them",
               cite(text), ways);
    }

private:
    bool isKnown(const NamedCount& stack) const { return names_.contains(foldCase(stack.name)); }

    NamedCount readOne(std::string_view text) const {
        Stacks readings = hasCounts_ ? readingsWithCount(text) : Stacks();
        readings.push_back({text});
        const NamedCount likeliest = readings.front();
        std::erase_if(readings, [&](const NamedCount& reading) { return !isKnown(reading); });
        if (readings.size() > 1) {
            failOnTwoReadings(text, formatted("with the item {} or {}", cite(readings.front().name),
                                              cite(readings.back().name)));
        }
        return readings.empty() ? likeliest : readings.front();
    }

    const ItemsByName& names_;
    bool hasCounts_;
    SourcePosition position_;
};

}  // namespace

std::vector<NamedCount> readStackText(std::string_view text, const ItemsByName& names, bool hasCounts,
                                      SourcePosition position) {
    constexpr auto separators = std::to_array<std::string_view>({";|\n", ","});
    const StackTextReader reader(names, hasCounts, position);
    if (const std::string joined = withoutThousands(text);
        hasCounts && joined != text && reader.areKnown(reader.read(joined, separators))) {
        reader.failOnTwoReadings(text, "with a comma between thousands or between stacks");
    }
    return reader.read(text, separators);
}

}  // namespace satchel::core
