#pragma once

#include "planning/cheapest_achievers.hpp"
#include "planning/relaxed_plan.hpp"

#include <optional>

namespace satchel::core {

/// Quickly finds a plan in the relaxation by backward chaining. To meet a need, the planner picks an achiever
/// (an action that produces the needed quantity), and first meets that action's own needs in the same way.
/// The plan may not be a shortest one, and the planner may miss a plan that exists.
///
/// The planner keeps a current state, which begins as the relaxation's start state, so one planner can serve
/// many goals in turn. Only the constructor examines the whole relaxation.
class BackchainingPlanner {
public:
    explicit BackchainingPlanner(const Relaxation& relaxation);

    /// A state of the planner that it can roll back to.
    struct Savepoint {
        std::size_t changes;
        std::size_t steps;
        QuantityId place;
    };

    const CheapestAchievers& achievers() const { return achievers_; }
    /// Returns a plan for the relaxation's goal, or nothing if no plan is found. Unlike `advance`, this
    /// method leaves the planner's current state unchanged, and can follow a chain of prerequisites of any
    /// length.
    std::optional<std::vector<PlannedAction>> planForTheGoal();
    /// Returns the quantity of the action's costliest need, among the needs that the relaxation's start state
    /// does not meet. If that need is an `anyOf`, returns its cheapest member. Returns a null id if the start
    /// state meets every need.
    QuantityId prerequisiteOf(const RelaxedAction& action) const;
    /// Returns a plan that starts in the current state, meets `needs`, and then runs `actions` (indexes into
    /// the relaxation's actions) in order. The state at the end of the plan becomes the current state. If no
    /// plan is found, returns nothing and leaves the current state unchanged.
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
    /// Returns the actions that produce the quantity, in the order in which the planner tries them.
    const std::vector<Producer>& achieversOf(QuantityId wanted);

    const Relaxation& relaxation_;
    CheapestAchievers achievers_;
    std::vector<std::vector<Producer>> producers_;
    std::vector<std::vector<Producer>> ranked_;
    /// Indexed by the `at` quantity of a place: the indexes of the actions that leave that place.
    std::vector<std::vector<std::size_t>> exits_;
    /// The amount of each quantity in the current state. A place's `at` quantity ("the player is in this
    /// place") is not reset to 0 here when the player leaves. Only `place_` says where the player is now.
    std::vector<Amount> amounts_;
    std::vector<bool> isSought_;
    /// Maps an item's `held` quantity to the same item's `worn` quantity, or to a null id if no action equips
    /// the item. The planner uses this table to avoid selling an item that the player wears.
    std::vector<QuantityId> wornAs_;
    QuantityId place_;
    /// The undo log of `amounts_`: each quantity that was changed, with its previous amount.
    std::vector<QuantityAmount> changes_;
    std::vector<PlannedAction> plan_;
    /// The length of `plan_` when the current call of `advance` began.
    std::size_t firstStep_ = 0;
    std::size_t depth_ = 0;
    std::size_t work_ = 0;
};

}  // namespace satchel::core
