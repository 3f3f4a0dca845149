#include "planning/forward_search.hpp"

#include "planning/heuristics.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace satchel::core {

namespace {

class ForwardSearch {
public:
    ForwardSearch(const Relaxation& relaxation, const StateEquation& equation, SearchBudget& budget,
                  const ForwardSearchOptions& options)
        : relaxation_(relaxation),
          equation_(equation),
          budget_(budget),
          options_(options),
          heuristics_(relaxation, equation),
          start_(relaxation.start()),
          amounts_(start_),
          uses_(start_.size()) {
        for (const RelaxedAction& action : relaxation.actions) {
            for (const Need& need : action.needs) {
                for (const QuantityId member : relaxation.membersOf(need.quantity)) {
                    ++uses_[member.index()].needs;
                    uses_[member.index()].isSpent =
                        uses_[member.index()].isSpent || (need.isSpent && !action.makesRoom);
                }
            }
            for (const Gain& gain : action.gains) {
                uses_[gain.quantity.index()].isGained = true;
            }
        }
        for (std::size_t index = 0; options.bag != nullptr && index < options.bag->loads.size(); ++index) {
            uses_[options.bag->loads[index].quantity.index()].load = &options.bag->loads[index];
        }
    }

    RelaxedSearchResult run() {
        open_.push({0, 0, tree_.add({}), false});
        Amount bound = 0;
        while (!open_.empty() && !budget_.isSpent()) {
            const QueuedNode queued = open_.top();
            open_.pop();
            if (tree_.find(tree_[queued.node].key) != queued.node) {
                continue;
            }
            bound = std::max<Amount>(bound, queued.total);
            budget_.countTrial();
            goTo(queued.node);
            if (amounts_[relaxation_.goal.index()] > 0) {
                return {SearchOutcome::found, tree_[node_].cost, planSoFar()};
            }
            // Deferred evaluation: a node is first queued with its parent's estimate, and its own estimate is
            // computed only now that the node has left the queue. If its own estimate is higher, the node
            // goes back into the queue. This saves time, because most nodes never leave the queue.
            const std::optional<Amount> total = queued.isEstimated ? queued.total : estimate();
            if (total && *total > queued.total && !queued.isEstimated) {
                push(*total, node_, true);
            } else if (total) {
                total_ = options_.isGreedy ? *total : queued.total;
                expand();
            }
        }
        if (budget_.isSpent()) {
            return {SearchOutcome::gaveUp, static_cast<std::size_t>(bound)};
        }
        return {hasSkipped_ ? SearchOutcome::gaveUp : SearchOutcome::exhausted,
                static_cast<std::size_t>(options_.longest + 1)};
    }

private:
    struct QueuedNode {
        /// The estimated length of a whole plan through this node (f in A*).
        std::uint32_t total;
        /// The number of steps from the start to this node (g in A*).
        std::uint32_t cost;
        NodeId node;
        /// True if `total` is the node's own estimate, and false if it is inherited from the parent.
        bool isEstimated;

        /// Orders the queue so that the lowest `total` comes out first. Among equal totals, the node that is
        /// furthest from the start comes out first.
        bool operator<(const QueuedNode& other) const {
            return std::tie(other.total, cost, other.node) < std::tie(total, other.cost, node);
        }
    };

    /// A summary of how all the relaxation's actions use one quantity.
    struct QuantityUsage {
        /// The number of needs, over all actions, that this quantity can meet.
        int needs = 0;
        /// True if some action spends the quantity. Actions that only drop it to make room in the bag do not
        /// count.
        bool isSpent = false;
        bool isGained = false;
        /// The quantity's stack size and weight, or null if the quantity takes no room in the bag.
        const BagLimit::StackSizeAndWeight* load = nullptr;
    };

    /// An edge of the search: one action, run one or more times, with what it spends and gains.
    struct ActionApplication {
        /// The index of the action, or `noAction` for a transition made by `writeOffAStack`, which only
        /// relabels useless stacks as anonymous slot fillers (see `BagLimit::junk`).
        std::size_t action = StateEquation::noAction;
        Amount times = 1;
        std::vector<QuantityAmount> payments = {};
        /// The amounts gained, summed over all `times` runs. A gain that can no longer help to reach the goal
        /// is left out, so that states do not differ in useless amounts. Such a gain is still listed if it
        /// takes room in the bag, or if it records the player's arrival in the place that the action travels
        /// to.
        std::vector<QuantityAmount> gains = {};

        auto operator<=>(const ActionApplication&) const = default;
    };

    std::optional<Amount> estimate() {
        constexpr Amount leniency = 4;
        const std::optional<Amount> rest =
            options_.isGreedy ? heuristics_.guess(amounts_) : heuristics_.lowerBound(amounts_);
        return rest ? std::optional(tree_[node_].cost + productOf(*rest, options_.isGreedy ? leniency : 1))
                    : rest;
    }

    void push(Amount total, NodeId node, bool isEstimated) {
        const bool isTooLong = (options_.isGreedy ? tree_[node].cost : total) > options_.longest;
        hasSkipped_ = hasSkipped_ || isTooLong;
        if (!isTooLong) {
            open_.push({static_cast<std::uint32_t>(
                            std::min<Amount>(total, std::numeric_limits<std::uint32_t>::max())),
                        tree_[node].cost, node, isEstimated});
        }
    }

    /// Calls `visit(quantity, new amount)` for each change that the transition makes. `visit` must store the
    /// new amount in `amounts_`, because a later change may read that amount.
    template <class Visit>
    void forEachChange(const ActionApplication& transition, Visit visit) const {
        for (const auto& [quantity, count] : transition.payments) {
            const Amount there = amounts_[quantity.index()];
            visit(quantity, there < plenty ? there - count : there);
        }
        const bool travels =
            transition.action != StateEquation::noAction && relaxation_.actions[transition.action].goesTo;
        for (std::size_t index = 0; travels && index < places_.size(); ++index) {
            if (amounts_[places_[index].index()] > 0) {
                visit(places_[index], 0);
            }
        }
        for (const auto& [quantity, count] : transition.gains) {
            visit(quantity, relaxation_[quantity].isFact() ? 1 : sumOf(amounts_[quantity.index()], count));
        }
    }

    void replay(NodeId node) {
        forEachChange(*transitions_[tree_[node].move],
                      [&](QuantityId quantity, Amount amount) { amounts_[quantity.index()] = amount; });
    }

    void goTo(NodeId node) {
        const std::vector<NodeId> path = tree_.pathTo(node, node_);
        if (path.empty() ? node != node_ : tree_[path.front()].parent != node_) {
            amounts_ = start_;
        }
        for (const NodeId step : path) {
            replay(step);
        }
        node_ = node;
    }

    std::vector<PlannedAction> planSoFar() {
        std::vector<PlannedAction> plan;
        amounts_ = start_;
        for (const NodeId step : tree_.pathTo(node_)) {
            const ActionApplication& made = *transitions_[tree_[step].move];
            if (made.action != StateEquation::noAction) {
                plan.push_back(
                    {made.action, made.times,
                     preferenceFor(relaxation_, relaxation_.actions[made.action], made.payments, amounts_)});
            }
            replay(step);
        }
        return plan;
    }

    bool takesRoom(QuantityId quantity) const { return uses_[quantity.index()].load != nullptr; }

    bool fillsRoom(const RelaxedAction& action) const {
        return std::ranges::any_of(action.gains, [&](const Gain& gain) { return takesRoom(gain.quantity); });
    }

    /// Returns true if no other action needs anything that this action spends. To be safe, returns false if
    /// the action spends an `anyOf` quantity.
    bool hasNoRival(const RelaxedAction& action) const {
        return std::ranges::all_of(action.needs, [&](const Need& need) {
            return !need.isSpent || uses_[need.quantity.index()].needs == 1;
        });
    }

    /// Partial-order reduction: looks for an action that is safe to run right now, so that the search need
    /// not try any other action in this state. The action must either cost and spend nothing, or be part of
    /// every plan. It must also hinder no other action: it does not travel, fill the bag, or spend anything
    /// that another action needs. Returns the action's index, or nothing if there is no such action.
    std::optional<std::size_t> findHarmless() {
        const std::vector<RelaxedAction>& actions = relaxation_.actions;
        const auto isHarmless = [&](const RelaxedAction& action) {
            return !action.goesTo && isPossible(action) && !fillsRoom(action) && hasNoRival(action);
        };
        for (std::size_t index = 0; index < actions.size(); ++index) {
            const RelaxedAction& action = actions[index];
            if (action.cost == 0 && std::ranges::none_of(action.needs, &Need::isSpent) && helps(action) &&
                isHarmless(action)) {
                return index;
            }
        }
        for (const std::size_t index : heuristics_.forcedActions(amounts_)) {
            // An action with a count is not safe to run now if the player can gain more of what it spends.
            // For example, selling 2 pelts now and 3 later takes one step more than selling all 5 later.
            const auto mayGrow = [&](const Need& need) {
                return need.isSpent && uses_[need.quantity.index()].isGained;
            };
            if (isHarmless(actions[index]) &&
                (actions[index].mostTimes == 1 || std::ranges::none_of(actions[index].needs, mayGrow))) {
                return index;
            }
        }
        return std::nullopt;
    }

    /// Looks for a weightless item in the bag that has no use left. If there is one, queues a successor
    /// state, at no cost, and returns true. In that state the item is gone, and its stacks are added to
    /// `BagLimit::junk`, a plain count of the slots that hold useless stacks. States that differ only in
    /// which useless items fill the slots thus become the same state.
    bool writeOffAStack() {
        for (const BagLimit::StackSizeAndWeight& load : options_.bag->loads) {
            const std::size_t index = load.quantity.index();
            if (amounts_[index] > 0 && (*wanted_)[index] == 0 && !uses_[index].isSpent && load.weight == 0 &&
                load.quantity != options_.bag->junk) {
                next_ = {.payments = {{load.quantity, amounts_[index]}},
                         .gains = {{options_.bag->junk, timesToCover(amounts_[index], load.stackSize)}}};
                arrive(0);
                return true;
            }
        }
        return false;
    }

    bool isPossible(const RelaxedAction& action) const {
        return std::ranges::all_of(action.needs, [&](const Need& need) {
            return relaxation_.amountOf(need.quantity, amounts_) >= need.count;
        });
    }

    bool helps(const RelaxedAction& action) const {
        const auto isWanted = [&](const Gain& gain) {
            return (*wanted_)[gain.quantity.index()] != 0 &&
                   amounts_[gain.quantity.index()] < (relaxation_[gain.quantity].isFact() ? 1 : plenty);
        };
        return std::ranges::any_of(action.gains, isWanted);
    }

    bool freesRoom(const RelaxedAction& action) const {
        return options_.bag != nullptr && std::ranges::any_of(action.needs, [&](const Need& need) {
                   return need.isSpent &&
                          std::ranges::any_of(relaxation_.membersOf(need.quantity),
                                              [&](QuantityId member) { return takesRoom(member); });
               });
    }

    void expand() {
        wanted_ = &heuristics_.wanted(amounts_, options_.bag != nullptr);
        if (options_.bag != nullptr && writeOffAStack()) {
            return;
        }
        const bool isOverfull = options_.bag != nullptr && options_.bag->isExceededBy(amounts_);
        if (const std::optional<std::size_t> harmless = isOverfull ? std::nullopt : findHarmless()) {
            return tryCounts(*harmless);
        }
        const std::vector<RelaxedAction>& actions = relaxation_.actions;
        for (std::size_t index = 0; index < actions.size() && !budget_.isSpent(); ++index) {
            const RelaxedAction& action = actions[index];
            const bool isDue = action.makesRoom ? isOverfull || (options_.bag->dropsAhead && helps(action))
                                                : !isOverfull && (helps(action) || freesRoom(action));
            if (isDue && isPossible(action)) {
                tryCounts(index);
            }
        }
    }

    void tryCounts(std::size_t index) {
        const RelaxedAction& action = relaxation_.actions[index];
        Amount most = std::min<Amount>(action.mostTimes, limits::count);
        for (const Need& need : action.needs) {
            most = need.isSpent ? std::min(most, relaxation_.amountOf(need.quantity, amounts_) / need.count)
                                : most;
        }
        Amount least = !fillsRoom(action) && hasNoRival(action) ? most : 1;
        if (const BagLimit::StackSizeAndWeight* load =
                action.makesRoom ? uses_[action.needs.front().quantity.index()].load : nullptr;
            load != nullptr && load->weight == 0 && !options_.bag->dropsAhead) {
            // Without `dropsAhead`, the search drops only when the bag is overfull, so the only reason to
            // drop a weightless item is to free a slot. That takes dropping at least the copies in its
            // smallest stack: with 23 copies in stacks of 10, drop at least 3.
            least = (amounts_[load->quantity.index()] - 1) % load->stackSize + 1;
        }
        for (next_ = {index, least, {}, {}}; next_.times <= most && !budget_.isSpent(); ++next_.times) {
            pay(0);
        }
    }

    /// Tries each way to pay for the needs of the action in `next_`, and queues the resulting states. There
    /// can be several ways, because any mix of members can pay for an `anyOf` need. `need` is the index of
    /// the first need that has not been paid for yet.
    void pay(std::size_t need) {
        const std::vector<Need>& needs = relaxation_.actions[next_.action].needs;
        if (need == needs.size()) {
            return gain();
        }
        payFrom(need, 0, needs[need].isSpent ? productOf(needs[need].count, next_.times) : 0);
    }

    Amount unspent(QuantityId quantity) const {
        Amount there = amounts_[quantity.index()];
        for (const auto& [paid, count] : next_.payments) {
            there -= paid == quantity ? count : 0;
        }
        return there;
    }

    void payFrom(std::size_t need, std::size_t first, Amount lacking) {
        if (lacking == 0) {
            return pay(need + 1);
        }
        const std::span<const QuantityId> members =
            relaxation_.membersOf(relaxation_.actions[next_.action].needs[need].quantity);
        Amount later = 0;
        for (const QuantityId member : members.subspan(first)) {
            later = sumOf(later, unspent(member));
        }
        for (std::size_t index = first; index < members.size() && later >= lacking; ++index) {
            const QuantityId member = members[index];
            const Amount there = unspent(member);
            later = later < plenty ? later - there : later;
            // Symmetry breaking: items that can meet exactly the same needs are interchangeable, and
            // `accountOf` returns the same value for them. So spend such an item only when the
            // interchangeable items before it in `members` are used up. The rule is not applied under a bag
            // limit, where the choice of item decides how much room is freed.
            const auto standsForIt = [&](QuantityId earlier) {
                return equation_.accountOf(earlier) == equation_.accountOf(member) && unspent(earlier) > 0;
            };
            const bool isSkipped = there == 0 || (options_.bag == nullptr &&
                                                  std::ranges::any_of(members.first(index), standsForIt));
            for (Amount taken = std::min(lacking, there);
                 !isSkipped && taken > 0 && taken + later >= lacking && !budget_.isSpent(); --taken) {
                budget_.countTrial();
                next_.payments.emplace_back(member, taken);
                payFrom(need, index + 1, lacking - taken);
                next_.payments.pop_back();
            }
        }
    }

    void gain() {
        const RelaxedAction& action = relaxation_.actions[next_.action];
        next_.gains.clear();
        for (const Gain& gain : action.gains) {
            if ((*wanted_)[gain.quantity.index()] != 0 || takesRoom(gain.quantity) ||
                gain.quantity == action.goesTo) {
                next_.gains.emplace_back(gain.quantity, productOf(gain.count, next_.times));
            }
        }
        arrive(action.cost);
    }

    void arrive(int steps) {
        StateKey key = tree_[node_].key;
        undo_.clear();
        forEachChange(next_, [&](QuantityId quantity, Amount amount) {
            const Amount before =
                undo_.emplace_back(quantity, std::exchange(amounts_[quantity.index()], amount)).second;
            key += mixed(quantity.index(), static_cast<std::uint64_t>(amount)) -
                   mixed(quantity.index(), static_cast<std::uint64_t>(before));
        });
        std::for_each(undo_.rbegin(), undo_.rend(),
                      [&](const QuantityAmount& change) { amounts_[change.first.index()] = change.second; });
        const std::uint32_t cost = tree_[node_].cost + static_cast<std::uint32_t>(steps);
        if (tree_.improvesOn(key, cost)) {
            const auto [known, isNew] = numbers_.try_emplace(next_, transitions_.size());
            if (isNew) {
                transitions_.push_back(&known->first);
            }
            budget_.countState(static_cast<std::size_t>(options_.isGreedy ? cost : total_));
            push(std::max<Amount>(total_, cost), tree_.add({key, node_, known->second, cost}), false);
        }
    }

    const Relaxation& relaxation_;
    const StateEquation& equation_;
    SearchBudget& budget_;
    const ForwardSearchOptions& options_;
    GoalDistanceEstimator heuristics_;
    const std::vector<QuantityId> places_ = relaxation_.allOfKind(QuantityKind::at);
    const std::vector<Amount> start_;
    /// The amounts in the state of `node_`.
    std::vector<Amount> amounts_;
    std::vector<QuantityUsage> uses_;
    SearchTree tree_;
    std::priority_queue<QueuedNode> open_;
    std::map<ActionApplication, std::uint32_t> numbers_;
    std::vector<const ActionApplication*> transitions_;
    bool hasSkipped_ = false;

    // The next three members describe the node that is being expanded: its id, its estimated plan length, and
    // a flag for each quantity that says whether gaining more of it could still help to reach the goal.
    NodeId node_ = 0;
    Amount total_ = 0;
    const std::vector<std::uint8_t>* wanted_ = nullptr;

    ActionApplication next_;
    std::vector<QuantityAmount> undo_;
};

}  // namespace

RelaxedSearchResult searchForward(const Relaxation& relaxation, const StateEquation& equation,
                                  SearchBudget& budget, const ForwardSearchOptions& options) {
    return ForwardSearch(relaxation, equation, budget, options).run();
}

}  // namespace satchel::core
