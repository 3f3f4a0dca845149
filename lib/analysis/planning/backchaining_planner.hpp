#pragma once

#include "planning/cheapest_achievers.hpp"
#include "planning/relaxed_plan.hpp"

#include <optional>

namespace satchel::core {

/// Quickly finds a relaxed plan, not necessarily a shortest one, by backward chaining through the cheapest
/// achiever (producing action) of each need. One planner can serve many goals. Its running time depends on
/// the size of the plan, not of the scene. It is incomplete: it may miss a plan that exists.
class BackchainingPlanner {
public:
    explicit BackchainingPlanner(const Relaxation& relaxation);

    struct Savepoint {
        std::size_t changes;
        std::size_t steps;
        QuantityId place;
    };

    const CheapestAchievers& achievers() const { return achievers_; }
    /// Returns a plan for the relaxation's goal, or nothing if none is found. This method leaves the
    /// planner's state unchanged and handles chains of prerequisites of any depth. `advance` does neither.
    std::optional<std::vector<PlannedAction>> planForTheGoal();
    /// Looks at the action's needs that are not met at the start, and returns the quantity of the costliest
    /// one. Returns a null id if all needs are met. For an `anyOf` need, the result is the need's cheapest
    /// member.
    QuantityId prerequisiteOf(const RelaxedAction& action) const;
    /// Returns a plan that first meets the needs and then runs the actions (given by index) in order, or
    /// nothing if none is found. Later plans start where this plan ends, until the planner is rolled back.
    std::optional<std::vector<PlannedAction>> advance(std::span<const Need> needs,
                                                      std::span<const std::size_t> actions);
    Savepoint savepoint() const { return {changes_.size(), plan_.size(), place_}; }
    void rollBackTo(const Savepoint& savepoint);

private:
    /// An action's index, and the amount of some quantity that one run of the action gives.
    using Producer = std::pair<std::size_t, Amount>;

    void set(QuantityId quantity, Amount amount);
    bool obtain(QuantityId wanted, Amount count);
    bool run(std::size_t index, Amount times);
    bool runWithWhatItNeeds(std::size_t index, Amount times);
    void setAside(const Need& need, Amount times, std::vector<ItemId>& items);
    bool travelTo(QuantityId place);
    /// Returns the actions that produce the quantity, best first.
    const std::vector<Producer>& achieversOf(QuantityId wanted);

    const Relaxation& relaxation_;
    CheapestAchievers achievers_;
    std::vector<std::vector<Producer>> producers_;
    std::vector<std::vector<Producer>> ranked_;
    /// Indexed by the `at` quantity of a place: the indexes of the actions that leave that place.
    std::vector<std::vector<std::size_t>> exits_;
    /// The current amount of each quantity. The fact of being at a place stays true once the place has been
    /// visited.
    std::vector<Amount> amounts_;
    std::vector<bool> isSought_;
    /// Indexed by an item's `held` quantity: the same item's `worn` quantity, or a null id if no action wears
    /// it.
    std::vector<QuantityId> wornAs_;
    QuantityId place_;
    std::vector<Payment> changes_;
    std::vector<PlannedAction> plan_;
    /// The length of `plan_` when the current call of `advance` began.
    std::size_t firstStep_ = 0;
    std::size_t depth_ = 0;
    std::size_t work_ = 0;
};

}  // namespace satchel::core
