#pragma once

#include "planning/relaxed_plan.hpp"
#include "planning/suppliers.hpp"

#include <optional>

namespace satchel::core {

/// Quickly finds some plan of a relaxation for each of many wants, by the cheapest suppliers. Its cost
/// follows the plan, not the scene. It may miss a plan that exists.
class ErrandPlanner {
public:
    explicit ErrandPlanner(const Relaxation& relaxation);

    /// Roughly; 0 for what cannot be had.
    Amount costOf(QuantityId quantity) const { return suppliers_.costOf(quantity).value_or(0); }
    /// One that runs these actions in turn, and first brings about these needs.
    std::optional<std::vector<PlannedAction>> plan(std::span<const Need> needs,
                                                   std::span<const std::size_t> actions);

private:
    struct Savepoint {
        std::size_t changes;
        std::size_t steps;
        QuantityId place;
    };

    Savepoint savepoint() const { return {changes_.size(), plan_.size(), place_}; }
    void rollBackTo(const Savepoint& savepoint);
    void set(QuantityId quantity, Amount amount);
    bool obtain(QuantityId wanted, Amount count);
    bool run(std::size_t index, Amount times);
    bool runWithWhatItNeeds(std::size_t index, Amount times);
    void setAside(const Need& need, Amount times, std::vector<ItemId>& items);
    bool travelTo(QuantityId place);
    /// The actions that give it, each with how much, the best first.
    const std::vector<std::pair<std::size_t, Amount>>& suppliersOf(QuantityId wanted);

    const Relaxation& relaxation_;
    Suppliers suppliers_;
    std::vector<std::vector<std::size_t>> producers_;
    std::vector<std::vector<std::pair<std::size_t, Amount>>> ranked_;
    /// For each place, the actions that leave it.
    std::vector<std::vector<std::size_t>> exits_;
    /// A place that has been visited stays true.
    std::vector<Amount> amounts_;
    std::vector<bool> isSought_;
    /// For what is held: the fact that it is worn.
    std::vector<QuantityId> wornAs_;
    QuantityId place_;
    std::vector<Payment> changes_;
    std::vector<PlannedAction> plan_;
    std::size_t depth_ = 0;
    std::size_t work_ = 0;
};

}  // namespace satchel::core
