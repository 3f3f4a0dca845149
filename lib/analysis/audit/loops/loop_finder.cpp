#include "audit/loops/loop_finder.hpp"
#include "model/units.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <numeric>
#include <optional>
#include <queue>

namespace satchel::core {

namespace {

std::int64_t changeOf(const LoopProblem::Changes& changes, LoopProblem::Account account) {
    const auto found =
        std::ranges::lower_bound(changes, account, {}, &LoopProblem::Changes::value_type::first);
    return found != changes.end() && found->first == account ? found->second : 0;
}

/// One or more exchanges, made together.
struct CombinedExchange {
    LoopProblem::Changes changes;
    /// Whether the combination gains in an account that has been eliminated.
    bool hasGained = false;
    /// The original exchange or, if `parts` is set, the two combinations that make up this one, each with its
    /// multiplier.
    std::size_t exchange = 0;
    std::array<std::pair<const CombinedExchange*, std::int64_t>, 2> parts = {};
    bool isLive = true;
};

class LoopFinder {
public:
    LoopFinder(const LoopProblem& problem, std::vector<bool>& isUsed, SearchBudget& budget, Loops& loops)
        : problem_(problem),
          isUsed_(isUsed),
          budget_(budget),
          loops_(loops),
          accounts_(problem.counts.size()) {}

    void run() {
        for (std::size_t index = 0; index < problem_.exchanges.size(); ++index) {
            if (!isUsed_[index]) {
                add({.changes = problem_.exchanges[index], .exchange = index});
            }
        }
        for (LoopProblem::Account account = 0; account < accounts_.size(); ++account) {
            enqueue(account);
        }
        while (!queue_.empty()) {
            const auto [pairs, account] = queue_.top();
            queue_.pop();
            if (!accounts_[account].isRemoved && pairs == pairsOf(account)) {
                remove(account);
            }
        }
    }

private:
    struct AccountState {
        std::vector<CombinedExchange*> chains;
        std::int64_t givers = 0;
        std::int64_t spenders = 0;
        bool isRemoved = false;
    };

    /// Returns how many combinations eliminating the account would add, which decides the order of
    /// elimination.
    std::int64_t pairsOf(LoopProblem::Account account) const {
        const AccountState& state = accounts_[account];
        return account == problem_.coins ? std::numeric_limits<std::int64_t>::max()
               : state.givers == 0       ? std::numeric_limits<std::int64_t>::min()
                                         : (state.givers - 1) * state.spenders;
    }

    void enqueue(LoopProblem::Account account) { queue_.emplace(pairsOf(account), account); }

    void count(const CombinedExchange& chain, int by) {
        for (const auto& [account, change] : chain.changes) {
            (change > 0 ? accounts_[account].givers : accounts_[account].spenders) += by;
            if (isUnderWay_) {
                enqueue(account);
            }
        }
    }

    void add(CombinedExchange chain) {
        const auto spends = [](const auto& change) { return change.second < 0; };
        const auto gains = [&](const auto& change) {
            return change.second > 0 && problem_.counts[change.first];
        };
        if (std::ranges::none_of(chain.changes, spends) &&
            (chain.hasGained || std::ranges::any_of(chain.changes, gains))) {
            return record(chain);
        }
        // A combination that only spends can never improve a loop, so it is discarded.
        if (std::ranges::all_of(chain.changes, spends) && !chain.hasGained) {
            return;
        }
        CombinedExchange& kept = chains_.emplace_back(std::move(chain));
        for (const auto& [account, change] : kept.changes) {
            accounts_[account].chains.push_back(&kept);
        }
        count(kept, 1);
    }

    void record(const CombinedExchange& chain) {
        constexpr std::size_t mostParts = 100'000;
        Loop loop;
        std::map<std::size_t, std::size_t> places;
        std::vector<std::pair<const CombinedExchange*, std::int64_t>> open = {{&chain, 1}};
        for (std::size_t parts = 0; !open.empty(); ++parts) {
            const auto [part, times] = open.back();
            open.pop_back();
            if (part->parts[0].first == nullptr) {
                const auto [place, isNew] = places.try_emplace(part->exchange, loop.size());
                (isNew ? loop.emplace_back(part->exchange, 0) : loop[place->second]).second += times;
            }
            for (auto inner = part->parts.rbegin(); inner != part->parts.rend() && inner->first != nullptr;
                 ++inner) {
                if (parts > mostParts ||
                    __builtin_mul_overflow(inner->second, times, &open.emplace_back(*inner).second) ||
                    open.back().second > mostTimes) {
                    loops_.isComplete = false;
                    return;
                }
            }
        }
        if (std::ranges::none_of(loop, [&](const auto& made) { return isUsed_[made.first]; })) {
            const std::int64_t divisor = std::accumulate(
                loop.begin(), loop.end(), std::int64_t{0},
                [](std::int64_t common, const auto& made) { return std::gcd(common, made.second); });
            for (auto& [exchange, times] : loop) {
                isUsed_[exchange] = !problem_.isAChoice[exchange];
                times /= divisor;
            }
            loops_.found.push_back(std::move(loop));
        }
    }

    /// Whether `one` dominates `other`: scaled to the same change in this account, it does at least as well
    /// in every other account.
    static bool outdoes(const CombinedExchange& one, const CombinedExchange& other,
                        LoopProblem::Account account) {
        const TotalWeight oneScale = std::abs(changeOf(other.changes, account));
        const TotalWeight otherScale = std::abs(changeOf(one.changes, account));
        const auto isNoWorse = [&](const auto& change) {
            return changeOf(one.changes, change.first) * oneScale >=
                   changeOf(other.changes, change.first) * otherScale;
        };
        return (one.hasGained || !other.hasGained) && std::ranges::all_of(one.changes, isNoWorse) &&
               std::ranges::all_of(other.changes, isNoWorse);
    }

    static void keepIfAmongTheBest(std::vector<const CombinedExchange*>& best, const CombinedExchange& chain,
                                   LoopProblem::Account account) {
        constexpr std::size_t mostCompared = 200;
        if (best.size() < mostCompared) {
            if (std::ranges::any_of(
                    best, [&](const CombinedExchange* kept) { return outdoes(*kept, chain, account); })) {
                return;
            }
            std::erase_if(best, [&](const CombinedExchange* kept) { return outdoes(chain, *kept, account); });
        }
        best.push_back(&chain);
    }

    void join(const CombinedExchange& giver, const CombinedExchange& spender, LoopProblem::Account account) {
        const std::int64_t given = changeOf(giver.changes, account);
        const std::int64_t spent = -changeOf(spender.changes, account);
        CombinedExchange joined{.changes = {},
                                .hasGained = giver.hasGained || spender.hasGained,
                                .parts = {{{&giver, spent / std::gcd(given, spent)},
                                           {&spender, given / std::gcd(given, spent)}}}};
        std::map<LoopProblem::Account, TotalWeight> sums;
        for (const auto& [part, times] : joined.parts) {
            for (const auto& [changed, by] : part->changes) {
                sums[changed] += TotalWeight{by} * times;
            }
        }
        for (const auto& [changed, by] : sums) {
            if (by > mostTimes || by < -mostTimes) {
                loops_.isComplete = false;
                return;
            }
            if (by != 0) {
                joined.changes.push_back({changed, static_cast<std::int64_t>(by)});
            }
        }
        add(std::move(joined));
    }

    void remove(LoopProblem::Account account) {
        isUnderWay_ = accounts_[account].isRemoved = true;
        std::vector<const CombinedExchange*> givers;
        std::vector<const CombinedExchange*> spenders;
        for (CombinedExchange* chain : std::exchange(accounts_[account].chains, {})) {
            if (std::exchange(chain->isLive, false)) {
                count(*chain, -1);
                keepIfAmongTheBest(changeOf(chain->changes, account) > 0 ? givers : spenders, *chain,
                                   account);
            }
        }
        const std::size_t mostChains = 100'000 + 10 * problem_.exchanges.size();
        for (const CombinedExchange* giver : givers) {
            budget_.checkTime();
            if (chains_.size() + spenders.size() > mostChains) {
                loops_.isComplete = false;
                return;
            }
            for (const CombinedExchange* spender : spenders) {
                join(*giver, *spender, account);
            }
            // The giver is also kept by itself, because its output may be left unspent.
            CombinedExchange alone = *giver;
            std::erase_if(alone.changes, [&](const auto& change) { return change.first == account; });
            alone.hasGained = alone.hasGained || problem_.counts[account];
            alone.isLive = true;
            add(std::move(alone));
        }
    }

    static constexpr std::int64_t mostTimes = std::int64_t{1} << 56U;

    const LoopProblem& problem_;
    std::vector<bool>& isUsed_;
    SearchBudget& budget_;
    Loops& loops_;
    std::deque<CombinedExchange> chains_;
    std::vector<AccountState> accounts_;
    /// The account whose elimination adds the fewest combinations comes first.
    std::priority_queue<std::pair<std::int64_t, LoopProblem::Account>,
                        std::vector<std::pair<std::int64_t, LoopProblem::Account>>, std::greater<>>
        queue_;
    bool isUnderWay_ = false;
};

}  // namespace

Loops findLoops(const LoopProblem& problem, std::vector<bool>& isUsed, SearchBudget& budget) {
    Loops loops;
    // Repeat until no new loop appears: a loop that was dominated may still work without the exchanges now
    // marked as used.
    for (std::size_t known = 0, round = 0; round == 0 || known < loops.found.size(); ++round) {
        known = loops.found.size();
        loops.isComplete = true;
        LoopFinder(problem, isUsed, budget, loops).run();
    }
    return loops;
}

}  // namespace satchel::core
