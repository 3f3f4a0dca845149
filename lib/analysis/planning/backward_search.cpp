#include "planning/backward_search.hpp"

#include "planning/scheduling.hpp"

#include <algorithm>
#include <queue>

namespace satchel::core {

namespace {

/// A uniform-cost search over the StateEquation. A state is a balance, which holds one counter (an account)
/// for each resource. A negative account is something that the goal or a chosen action needs, and that
/// nothing supplies yet. To expand a node, the search picks one negative account and tries each entry, such
/// as one run of an action, that adds to that account. A balance with no negative account is a solution.
class BackwardSearch {
public:
    BackwardSearch(const Relaxation& relaxation, const StateEquation& equation, SearchBudget& budget)
        : relaxation_(relaxation),
          equation_(equation),
          budget_(budget),
          root_(equation.opening(relaxation.start())) {}

    RelaxedSearchResult run() {
        const std::optional<Amount> cost = equation_.postForced(root_, atRoot_);
        if (cost) {
            add(SearchTree::none, 0, *cost, StateEquation::Balance(root_));
        }
        std::size_t bound = 0;
        while (!open_.empty() && !budget_.isSpent()) {
            const NodeId node = std::get<2>(open_.top());
            open_.pop();
            bound = tree_[node].cost;
            if (tree_.find(tree_[node].key) != node) {
                continue;
            }
            const StateEquation::Balance balance = balanceAt(node);
            const std::optional<StateEquation::Account> owed = equation_.tightest(balance);
            if (!owed) {
                posted_.insert(posted_.begin(), atRoot_.begin(), atRoot_.end());
                return {SearchOutcome::found, bound, schedule(relaxation_, equation_, posted_, budget_)};
            }
            expand(node, balance, *owed);
        }
        return {open_.empty() && !hasSkipped_ ? SearchOutcome::exhausted : SearchOutcome::gaveUp, bound};
    }

private:
    /// Nodes do not store their balances (the values of all the accounts), so this method recomputes a node's
    /// balance by replaying the path from the root. Afterwards `posted_` lists the entries of the
    /// StateEquation that were applied on that path.
    StateEquation::Balance balanceAt(NodeId node) {
        StateEquation::Balance balance = root_;
        posted_.clear();
        for (const NodeId step : tree_.pathTo(node)) {
            equation_.post(balance, posted_.emplace_back(tree_[step].move, 1));
            equation_.postForced(balance, posted_);
        }
        // Replaying a long path takes time, so count every eight elements of `posted_` as one tried move in
        // the budget.
        for (std::size_t count = posted_.size() / 8; count > 0; --count) {
            budget_.countTrial();
        }
        return balance;
    }

    void expand(NodeId node, const StateEquation::Balance& balance, StateEquation::Account owed) {
        for (const auto& [entry, gain] : equation_.sourcesOf(owed)) {
            budget_.countTrial();
            StateEquation::Balance next = balance;
            equation_.post(next, {entry, 1});
            if (const std::optional<Amount> forced = equation_.postForced(next, posted_)) {
                add(node, entry, tree_[node].cost + equation_.entries()[entry].cost + *forced,
                    std::move(next));
            }
        }
    }

    void add(NodeId parent, std::size_t entry, Amount cost, StateEquation::Balance balance) {
        equation_.forgetSurplus(balance);
        StateKey key = 0;
        Amount owed = 0;
        for (std::size_t account = 0; account < balance.size(); ++account) {
            key += balance[account] != 0 ? mixed(account, static_cast<std::uint64_t>(balance[account])) : 0;
            owed = sumOf(owed, std::max<Amount>(-balance[account], 0));
        }
        hasSkipped_ = hasSkipped_ || cost > longestPlan;
        if (cost <= longestPlan && tree_.improvesOn(key, static_cast<std::size_t>(cost))) {
            const auto steps = static_cast<std::uint32_t>(cost);
            budget_.countState(steps);
            open_.emplace(steps, static_cast<float>(owed),
                          tree_.add({key, parent, static_cast<std::uint32_t>(entry), steps}));
        }
    }

    /// A node's priority in the queue. Nodes are compared by cost, then by the total amount that is still
    /// lacking (the sum of the debts in the node's balance), then by id. The lowest node comes first.
    using QueuePriority = std::tuple<std::uint32_t, float, NodeId>;

    const Relaxation& relaxation_;
    const StateEquation& equation_;
    SearchBudget& budget_;
    StateEquation::Balance root_;
    std::vector<StateEquation::Posting> atRoot_;
    std::vector<StateEquation::Posting> posted_;
    SearchTree tree_;
    std::priority_queue<QueuePriority, std::vector<QueuePriority>, std::greater<>> open_;
    bool hasSkipped_ = false;
};

}  // namespace

RelaxedSearchResult searchBackward(const Relaxation& relaxation, const StateEquation& equation,
                                   SearchBudget& budget) {
    return BackwardSearch(relaxation, equation, budget).run();
}

}  // namespace satchel::core
