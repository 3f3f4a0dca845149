#pragma once

#include "planning/suppliers.hpp"
#include "planning/tally.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// How far a state of a relaxation is from its goal. Each gives nothing where there is no way.
class Estimates {
public:
    Estimates(const Relaxation& relaxation, const Tally& tally)
        : relaxation_(relaxation),
          tally_(tally),
          producers_(relaxation.producers()),
          suppliers_(relaxation) {}

    /// Never too high: what must be done in any case, and the longest chain of the rest.
    std::optional<Amount> lowerBound(std::span<const Amount> amounts);
    /// Nearer, but it may be too high: the cost of getting each thing in the way that looks cheapest.
    std::optional<Amount> guess(std::span<const Amount> amounts);
    /// The actions that every plan has.
    std::vector<std::size_t> forcedActions(std::span<const Amount> amounts);

    /// For each quantity, whether more of it could still help. With `mayLose`, so could more of what is held
    /// and only asked for.
    const std::vector<std::uint8_t>& wanted(std::span<const Amount> amounts, bool mayLose);

private:
    const Relaxation& relaxation_;
    const Tally& tally_;
    std::vector<std::vector<std::size_t>> producers_;
    Suppliers suppliers_;
    std::vector<Tally::Posting> posted_;
    std::vector<std::uint8_t> isWanted_;
};

}  // namespace satchel::core
