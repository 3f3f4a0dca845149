#include "rules/ingredient_matching.hpp"

#include <algorithm>
#include <bit>

namespace satchel::core {

Assignment::Assignment(const Catalog& catalog, std::span<const Ingredient> inputs, int batches)
    : catalog_(catalog), inputs_(inputs) {
    for (std::size_t input = 0; input < inputs.size(); ++input) {
        unmet_ += lacking_[input] = inputs[input].count * batches;
    }
}

std::size_t Assignment::supplyOf(std::uint64_t inputs) {
    const auto index =
        static_cast<std::size_t>(std::ranges::find(supplies_, inputs, &Supply::inputs) - supplies_.begin());
    if (index == supplies_.size()) {
        supplies_.push_back({inputs, std::vector<int>(inputs_.size())});
    }
    return index;
}

int Assignment::augment(std::size_t supply, int most) {
    /// One link of an augmenting path: an input, the supply that would give to that input, and the previous
    /// link, whose input the supply would stop serving.
    struct Link {
        std::size_t input;
        std::size_t supply;
        std::size_t previous;
    };
    constexpr std::size_t none = limits::recipeParts;
    std::array<Link, limits::recipeParts> links{};
    std::size_t linkCount = 0;
    std::uint64_t reached = 0;
    const auto reachFrom = [&](std::size_t giver, std::size_t previous) {
        for (std::uint64_t fresh = supplies_[giver].inputs & ~reached; fresh != 0; fresh &= fresh - 1) {
            links.at(linkCount++) = {static_cast<std::size_t>(std::countr_zero(fresh)), giver, previous};
        }
        reached |= supplies_[giver].inputs;
    };

    reachFrom(supply, none);
    // Serve the input that accepts the fewest items first, so that any input reported as missing is the
    // easiest to obtain.
    const auto breadth = [&](const Link& link) {
        return std::pair(catalog_.itemsMatching(inputs_[link.input]).size(), link.input);
    };
    std::sort(links.data(), links.data() + linkCount,
              [&](const Link& left, const Link& right) { return breadth(left) < breadth(right); });
    std::size_t last = 0;
    for (; last < linkCount && lacking_[links.at(last).input] == 0; ++last) {
        for (std::size_t giver = 0; giver < supplies_.size(); ++giver) {
            if (supplies_[giver].given[links.at(last).input] > 0) {
                reachFrom(giver, last);
            }
        }
    }
    if (last == linkCount) {
        return 0;
    }

    int moved = std::min(most, lacking_[links.at(last).input]);
    for (Link link = links.at(last); link.previous != none; link = links.at(link.previous)) {
        moved = std::min(moved, supplies_[link.supply].given[links.at(link.previous).input]);
    }
    lacking_[links.at(last).input] -= moved;
    for (std::size_t index = last; index != none; index = links.at(index).previous) {
        const Link& link = links.at(index);
        supplies_[link.supply].given[link.input] += moved;
        if (link.previous != none) {
            supplies_[link.supply].given[links.at(link.previous).input] -= moved;
        }
    }
    unmet_ -= moved;
    return moved;
}

int Assignment::offerToSeveral(std::uint64_t inputs, int count) {
    const std::size_t supply = supplyOf(inputs);
    int accepted = 0;
    for (int moved = 1; moved > 0 && accepted < count && !isComplete(); accepted += moved) {
        moved = augment(supply, count - accepted);
    }
    return accepted;
}

int Assignment::offer(const Stack& stack, std::uint64_t allowed) {
    std::uint64_t inputs = 0;
    for (std::size_t input = 0; input < inputs_.size(); ++input) {
        inputs |= inputs_[input].takes(stack, catalog_[stack.item]) ? std::uint64_t{1} << input : 0;
    }
    inputs &= allowed;
    if (inputs == 0) {
        return 0;
    }
    const int count = stack.count;
    if ((inputs & (inputs - 1)) == 0 && supplies_.empty()) {
        int& lacking = lacking_[static_cast<std::size_t>(std::countr_zero(inputs))];
        const int taken = std::min(count, lacking);
        lacking -= taken;
        unmet_ -= taken;
        return taken;
    }
    return offerToSeveral(inputs, count);
}

}  // namespace satchel::core
