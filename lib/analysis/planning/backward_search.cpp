#include "planning/backward_search.hpp"

#include "planning/scheduling.hpp"

#include <algorithm>
#include <queue>

namespace satchel::core {

namespace {

class BackwardSearch {
public:
    BackwardSearch(const Relaxation& relaxation, const Tally& tally, Budget& budget)
        : relaxation_(relaxation), tally_(tally), budget_(budget), root_(tally.opening(relaxation.start())) {}

    RelaxedAnswer run() {
        const std::optional<Amount> cost = tally_.postForced(root_, atRoot_);
        if (cost) {
            add(SearchTree::none, 0, *cost, Tally::Balance(root_));
        }
        std::size_t bound = 0;
        while (!open_.empty() && !budget_.isSpent()) {
            const NodeId node = std::get<2>(open_.top());
            open_.pop();
            bound = tree_[node].cost;
            if (tree_.find(tree_[node].key) != node) {
                continue;
            }
            const Tally::Balance balance = balanceAt(node);
            const std::optional<Tally::Account> owed = tally_.tightest(balance);
            if (!owed) {
                posted_.insert(posted_.begin(), atRoot_.begin(), atRoot_.end());
                return {Ending::found, bound, schedule(relaxation_, tally_, posted_, budget_)};
            }
            expand(node, balance, *owed);
        }
        return {open_.empty() && !hasSkipped_ ? Ending::exhausted : Ending::gaveUp, bound};
    }

private:
    /// It leaves the postings on the way in `posted_`.
    Tally::Balance balanceAt(NodeId node) {
        Tally::Balance balance = root_;
        posted_.clear();
        for (const NodeId step : tree_.pathTo(node)) {
            tally_.post(balance, posted_.emplace_back(tree_[step].move, 1));
            tally_.postForced(balance, posted_);
        }
        // A long way costs what as many trials would.
        for (std::size_t count = posted_.size() / 8; count > 0; --count) {
            budget_.countTrial();
        }
        return balance;
    }

    void expand(NodeId node, const Tally::Balance& balance, Tally::Account owed) {
        for (const auto& [entry, gain] : tally_.sourcesOf(owed)) {
            budget_.countTrial();
            Tally::Balance next = balance;
            tally_.post(next, {entry, 1});
            if (const std::optional<Amount> forced = tally_.postForced(next, posted_)) {
                add(node, entry, tree_[node].cost + tally_.entries()[entry].cost + *forced, std::move(next));
            }
        }
    }

    void add(NodeId parent, std::size_t entry, Amount cost, Tally::Balance balance) {
        tally_.forgetSurplus(balance);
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

    /// The cheapest first, and then that which owes least.
    using Rank = std::tuple<std::uint32_t, float, NodeId>;

    const Relaxation& relaxation_;
    const Tally& tally_;
    Budget& budget_;
    Tally::Balance root_;
    std::vector<Tally::Posting> atRoot_;
    std::vector<Tally::Posting> posted_;
    SearchTree tree_;
    std::priority_queue<Rank, std::vector<Rank>, std::greater<>> open_;
    bool hasSkipped_ = false;
};

}  // namespace

RelaxedAnswer searchBackward(const Relaxation& relaxation, const Tally& tally, Budget& budget) {
    return BackwardSearch(relaxation, tally, budget).run();
}

}  // namespace satchel::core
