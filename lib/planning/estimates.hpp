#pragma once

#include "planning/tally.hpp"

#include <optional>
#include <vector>

namespace satchel::core {

/// How far a state of a relaxation is from its goal. Each gives nothing where there is no way.
class Estimates {
public:
    Estimates(const Relaxation& relaxation, const Tally& tally);

    /// Never too high: what must be done in any case, and the longest chain of the rest.
    std::optional<Amount> lowerBound(std::span<const Amount> amounts);
    /// Nearer, but it may be too high: the cost of getting each thing in the way that looks cheapest.
    std::optional<Amount> guess(std::span<const Amount> amounts);
    /// The actions that every plan has.
    std::vector<std::size_t> forcedActions(std::span<const Amount> amounts);
    /// What the cheapest suppliers have to bring about for the goal.
    std::vector<QuantityId> onCheapestWay(std::span<const Amount> amounts);
    bool hasWayWithout(std::span<const Amount> amounts, QuantityId banned);
    /// For each quantity, whether more of it could still help. With `mayLose`, so could more of what is held
    /// and only asked for.
    const std::vector<std::uint8_t>& wanted(std::span<const Amount> amounts, bool mayLose);

private:
    /// A need of an action.
    struct Use {
        std::size_t action;
        std::size_t need;
    };

    /// Finds the cheapest supplier of each quantity, if nothing were ever spent. An action costs its own and
    /// that of its dearest need, or with `addsUp` of all.
    void findSuppliers(std::span<const Amount> amounts, bool addsUp, QuantityId banned = {});
    QuantityId cheapestOf(const QuantityId& quantity) const;
    void offer(std::size_t action);

    const Relaxation& relaxation_;
    const Tally& tally_;
    std::vector<std::vector<std::size_t>> producers_;
    std::vector<std::vector<Use>> uses_;

    std::vector<Amount> ownCost_;
    std::vector<Amount> costOfNeeds_;
    std::vector<std::size_t> unmet_;
    std::vector<std::uint8_t> isNeedMet_;
    std::vector<Amount> cost_;
    std::vector<std::size_t> supplier_;
    std::vector<std::pair<Amount, QuantityId>> heap_;
    std::vector<Tally::Posting> posted_;
    std::vector<std::uint8_t> isWanted_;
};

}  // namespace satchel::core
