#include "planning/forward_search.hpp"

#include "planning/estimates.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace satchel::core {

namespace {

class ForwardSearch {
public:
    ForwardSearch(const Relaxation& relaxation, const Tally& tally, Budget& budget,
                  const ForwardOptions& options)
        : relaxation_(relaxation),
          tally_(tally),
          budget_(budget),
          options_(options),
          estimates_(relaxation, tally),
          start_(relaxation.start()),
          amounts_(start_),
          spenders_(start_.size()),
          stackSize_(start_.size()) {
        for (const RelaxedAction& action : relaxation.actions) {
            for (const Need& need : action.needs) {
                for (const QuantityId member : relaxation.membersOf(need.quantity)) {
                    ++spenders_[member.index()];
                }
            }
        }
        for (const auto& [quantity, size] :
             options.bag != nullptr ? options.bag->stackSizes : BagLimit().stackSizes) {
            stackSize_[quantity.index()] = size;
        }
    }

    RelaxedAnswer run() {
        open_.push({0, 0, tree_.add({}), false});
        Amount bound = 0;
        while (!open_.empty() && !budget_.isSpent()) {
            const Rank rank = open_.top();
            open_.pop();
            if (tree_.find(tree_[rank.node].key) != rank.node) {
                continue;
            }
            bound = std::max<Amount>(bound, rank.total);
            budget_.countTrial();
            goTo(rank.node);
            if (amounts_[relaxation_.goal.index()] > 0) {
                return {Ending::found, tree_[node_].cost, planSoFar()};
            }
            // A child waits with its parent's estimate, so that most are never estimated.
            const std::optional<Amount> total = rank.isEstimated ? rank.total : estimate();
            if (total && *total > rank.total) {
                push(*total, node_, true);
            } else if (total) {
                total_ = options_.isGreedy ? *total : rank.total;
                expand();
            }
        }
        if (budget_.isSpent()) {
            return {Ending::gaveUp, static_cast<std::size_t>(bound)};
        }
        return {hasSkipped_ ? Ending::gaveUp : Ending::exhausted,
                static_cast<std::size_t>(options_.longest + 1)};
    }

private:
    struct Rank {
        std::uint32_t total;
        std::uint32_t cost;
        NodeId node;
        bool isEstimated;

        /// Of two that look as good, the one that has come further is first.
        bool operator<(const Rank& other) const {
            return std::tie(other.total, cost, other.node) < std::tie(total, other.cost, node);
        }
    };

    struct Transition {
        std::size_t action = 0;
        Amount times = 1;
        std::vector<Payment> payments;
        /// What it adds, without what is of no more use.
        std::vector<Payment> gains;

        auto operator<=>(const Transition&) const = default;
    };

    std::optional<Amount> estimate() {
        constexpr Amount haste = 4;
        const std::optional<Amount> rest =
            options_.isGreedy ? estimates_.guess(amounts_) : estimates_.lowerBound(amounts_);
        return rest ? std::optional(tree_[node_].cost + productOf(*rest, options_.isGreedy ? haste : 1))
                    : rest;
    }

    void push(Amount total, NodeId node, bool isEstimated) {
        total = options_.isGreedy ? std::min(total, options_.longest) : total;
        hasSkipped_ = hasSkipped_ || total > options_.longest;
        if (total <= options_.longest) {
            open_.push({static_cast<std::uint32_t>(total), tree_[node].cost, node, isEstimated});
        }
    }

    /// Calls `visit(quantity, new amount)` for each change, which must make it.
    template <class Visit>
    void forEachChange(const Transition& transition, Visit visit) const {
        for (const auto& [quantity, count] : transition.payments) {
            const Amount there = amounts_[quantity.index()];
            visit(quantity, there < plenty ? there - count : there);
        }
        const RelaxedAction& action = relaxation_.actions[transition.action];
        for (std::size_t index = 0; action.goesTo && index < places_.size(); ++index) {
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
        std::ranges::for_each(path, [&](NodeId step) { replay(step); });
        node_ = node;
    }

    std::vector<PlannedAction> planSoFar() {
        std::vector<PlannedAction> plan;
        amounts_ = start_;
        for (const NodeId step : tree_.pathTo(node_)) {
            const Transition& made = *transitions_[tree_[step].move];
            plan.push_back(
                {made.action, made.times,
                 preferenceFor(relaxation_, relaxation_.actions[made.action], made.payments, amounts_)});
            replay(step);
        }
        return plan;
    }

    bool isOverfull() const {
        Amount stacks = 0;
        for (const auto& [quantity, size] : options_.bag->stackSizes) {
            stacks = sumOf(stacks, timesToCover(amounts_[quantity.index()], size));
        }
        return stacks > options_.bag->slots;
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
        const auto takesRoom = [&](QuantityId member) { return stackSize_[member.index()] > 0; };
        return options_.bag != nullptr && std::ranges::any_of(action.needs, [&](const Need& need) {
                   return need.isSpent &&
                          std::ranges::any_of(relaxation_.membersOf(need.quantity), takesRoom);
               });
    }

    void expand() {
        wanted_ = &estimates_.wanted(amounts_, options_.bag != nullptr);
        isOverfull_ = options_.bag != nullptr && isOverfull();
        const std::vector<RelaxedAction>& actions = relaxation_.actions;
        // What costs nothing and loses nothing may as well be done at once.
        const auto gift = std::ranges::find_if(actions, [&](const RelaxedAction& action) {
            return action.cost == 0 && !action.goesTo && std::ranges::none_of(action.needs, &Need::isSpent) &&
                   helps(action) && isPossible(action);
        });
        if (gift != actions.end() && !isOverfull_) {
            return tryCounts(static_cast<std::size_t>(gift - actions.begin()));
        }
        for (std::size_t index = 0; index < actions.size() && !budget_.isSpent(); ++index) {
            const RelaxedAction& action = actions[index];
            const bool isDue = action.makesRoom ? isOverfull_ || (options_.bag->dropsAhead && helps(action))
                                                : !isOverfull_ && (helps(action) || freesRoom(action));
            if (isDue && isPossible(action)) {
                tryCounts(index);
            }
        }
    }

    void tryCounts(std::size_t index) {
        const RelaxedAction& action = relaxation_.actions[index];
        Amount most = std::min<Amount>(action.mostTimes, limits::count);
        bool isMoreBetter = std::ranges::none_of(
            action.gains, [&](const Gain& gain) { return stackSize_[gain.quantity.index()] > 0; });
        for (const Need& need : action.needs) {
            if (need.isSpent) {
                most = std::min(most, relaxation_.amountOf(need.quantity, amounts_) / need.count);
                isMoreBetter = isMoreBetter && spenders_[need.quantity.index()] == 1;
            }
        }
        Amount least = isMoreBetter ? most : 1;
        if (action.makesRoom && !options_.bag->dropsAhead) {
            // Fewer would free no slot.
            const std::size_t held = action.needs.front().quantity.index();
            least = (amounts_[held] - 1) % stackSize_[held] + 1;
        }
        for (next_ = {index, least, {}, {}}; next_.times <= most && !budget_.isSpent(); ++next_.times) {
            pay(0);
        }
    }

    /// Tries each way to pay for the action's needs from this one on.
    void pay(std::size_t need) {
        const std::vector<Need>& needs = relaxation_.actions[next_.action].needs;
        if (need == needs.size()) {
            return arrive();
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
            // Of those that are all the same to the plan, it empties one before it turns to the next.
            const auto standsForIt = [&](QuantityId earlier) {
                return tally_.accountOf(earlier) == tally_.accountOf(member) && unspent(earlier) > 0;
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

    void arrive() {
        const RelaxedAction& action = relaxation_.actions[next_.action];
        next_.gains.clear();
        for (const Gain& gain : action.gains) {
            if ((*wanted_)[gain.quantity.index()] != 0 || stackSize_[gain.quantity.index()] > 0 ||
                gain.quantity == action.goesTo) {
                next_.gains.emplace_back(gain.quantity, productOf(gain.count, next_.times));
            }
        }
        StateKey key = tree_[node_].key;
        undo_.clear();
        forEachChange(next_, [&](QuantityId quantity, Amount amount) {
            const Amount before =
                undo_.emplace_back(quantity, std::exchange(amounts_[quantity.index()], amount)).second;
            key += mixed(quantity.index(), static_cast<std::uint64_t>(amount)) -
                   mixed(quantity.index(), static_cast<std::uint64_t>(before));
        });
        std::for_each(undo_.rbegin(), undo_.rend(),
                      [&](const Payment& change) { amounts_[change.first.index()] = change.second; });
        const std::uint32_t cost = tree_[node_].cost + static_cast<std::uint32_t>(action.cost);
        if (tree_.improvesOn(key, cost)) {
            const auto [known, isNew] = numbers_.try_emplace(next_, transitions_.size());
            transitions_.insert(transitions_.end(), isNew ? 1 : 0, &known->first);
            budget_.countState(static_cast<std::size_t>(options_.isGreedy ? cost : total_));
            push(std::max<Amount>(total_, cost), tree_.add({key, node_, known->second, cost}), false);
        }
    }

    const Relaxation& relaxation_;
    const Tally& tally_;
    Budget& budget_;
    const ForwardOptions& options_;
    Estimates estimates_;
    const std::vector<QuantityId> places_ = relaxation_.allOfKind(Quantity::Kind::at);
    const std::vector<Amount> start_;
    /// Those of `node_`.
    std::vector<Amount> amounts_;
    /// For each quantity, the needs that it can meet.
    std::vector<int> spenders_;
    /// For each quantity; 0 if it takes no room.
    std::vector<Amount> stackSize_;
    SearchTree tree_;
    std::priority_queue<Rank> open_;
    std::map<Transition, std::uint32_t> numbers_;
    std::vector<const Transition*> transitions_;
    bool hasSkipped_ = false;

    // Of the node that is being expanded.
    NodeId node_ = 0;
    Amount total_ = 0;
    const std::vector<std::uint8_t>* wanted_ = nullptr;
    bool isOverfull_ = false;
    Transition next_;
    std::vector<Payment> undo_;
};

}  // namespace

RelaxedAnswer searchForward(const Relaxation& relaxation, const Tally& tally, Budget& budget,
                            const ForwardOptions& options) {
    return ForwardSearch(relaxation, tally, budget, options).run();
}

}  // namespace satchel::core
