#include "audit/loops.hpp"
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

using Account = LoopProblem::Account;

std::int64_t changeOf(const LoopProblem::Changes& changes, Account account) {
    const auto found =
        std::ranges::lower_bound(changes, account, {}, &LoopProblem::Changes::value_type::first);
    return found != changes.end() && found->first == account ? found->second : 0;
}

/// One or more exchanges, made together.
struct Chain {
    LoopProblem::Changes changes;
    /// Whether it gains in an account that has been removed.
    bool hasGained = false;
    /// An exchange, or else the two chains that it is made of, each so many times.
    std::size_t exchange = 0;
    std::array<std::pair<const Chain*, std::int64_t>, 2> parts = {};
    bool isLive = true;
};

class LoopFinder {
public:
    LoopFinder(const LoopProblem& problem, std::vector<bool>& isUsed, Budget& budget, Loops& loops)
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
        for (Account account = 0; account < accounts_.size(); ++account) {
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
        std::vector<Chain*> chains;
        std::int64_t givers = 0;
        std::int64_t spenders = 0;
        bool isRemoved = false;
    };

    /// By how much removing it would add to the chains.
    std::int64_t pairsOf(Account account) const {
        const AccountState& state = accounts_[account];
        return account == problem_.coins ? std::numeric_limits<std::int64_t>::max()
               : state.givers == 0       ? std::numeric_limits<std::int64_t>::min()
                                         : (state.givers - 1) * state.spenders;
    }

    void enqueue(Account account) { queue_.emplace(pairsOf(account), account); }

    void count(const Chain& chain, int by) {
        for (const auto& [account, change] : chain.changes) {
            (change > 0 ? accounts_[account].givers : accounts_[account].spenders) += by;
            if (isUnderWay_) {
                enqueue(account);
            }
        }
    }

    void add(Chain chain) {
        const auto spends = [](const auto& change) { return change.second < 0; };
        const auto gains = [&](const auto& change) {
            return change.second > 0 && problem_.counts[change.first];
        };
        if (std::ranges::none_of(chain.changes, spends) &&
            (chain.hasGained || std::ranges::any_of(chain.changes, gains))) {
            return record(chain);
        }
        // One that only loses can be part of a loop only if another makes up for it.
        if (std::ranges::all_of(chain.changes, spends) && !chain.hasGained) {
            return;
        }
        Chain& kept = chains_.emplace_back(std::move(chain));
        for (const auto& [account, change] : kept.changes) {
            accounts_[account].chains.push_back(&kept);
        }
        count(kept, 1);
    }

    void record(const Chain& chain) {
        constexpr std::size_t mostParts = 100'000;
        Loop loop;
        std::map<std::size_t, std::size_t> places;
        std::vector<std::pair<const Chain*, std::int64_t>> open = {{&chain, 1}};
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

    /// Whether, for as much of the account, the one does at least as well in every other.
    static bool outdoes(const Chain& one, const Chain& other, Account account) {
        const TotalWeight oneScale = std::abs(changeOf(other.changes, account));
        const TotalWeight otherScale = std::abs(changeOf(one.changes, account));
        const auto isNoWorse = [&](const auto& change) {
            return changeOf(one.changes, change.first) * oneScale >=
                   changeOf(other.changes, change.first) * otherScale;
        };
        return (one.hasGained || !other.hasGained) && std::ranges::all_of(one.changes, isNoWorse) &&
               std::ranges::all_of(other.changes, isNoWorse);
    }

    static void keepIfAmongTheBest(std::vector<const Chain*>& best, const Chain& chain, Account account) {
        constexpr std::size_t mostCompared = 200;
        if (best.size() < mostCompared) {
            if (std::ranges::any_of(best,
                                    [&](const Chain* kept) { return outdoes(*kept, chain, account); })) {
                return;
            }
            std::erase_if(best, [&](const Chain* kept) { return outdoes(chain, *kept, account); });
        }
        best.push_back(&chain);
    }

    void join(const Chain& giver, const Chain& spender, Account account) {
        const std::int64_t given = changeOf(giver.changes, account);
        const std::int64_t spent = -changeOf(spender.changes, account);
        Chain joined{.changes = {},
                     .hasGained = giver.hasGained || spender.hasGained,
                     .parts = {{{&giver, spent / std::gcd(given, spent)},
                                {&spender, given / std::gcd(given, spent)}}}};
        std::map<Account, TotalWeight> sums;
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

    void remove(Account account) {
        isUnderWay_ = accounts_[account].isRemoved = true;
        std::vector<const Chain*> givers;
        std::vector<const Chain*> spenders;
        for (Chain* chain : std::exchange(accounts_[account].chains, {})) {
            if (std::exchange(chain->isLive, false)) {
                count(*chain, -1);
                keepIfAmongTheBest(changeOf(chain->changes, account) > 0 ? givers : spenders, *chain,
                                   account);
            }
        }
        const std::size_t mostChains = 100'000 + 10 * problem_.exchanges.size();
        for (const Chain* giver : givers) {
            budget_.checkTime();
            if (chains_.size() + spenders.size() > mostChains) {
                loops_.isComplete = false;
                return;
            }
            for (const Chain* spender : spenders) {
                join(*giver, *spender, account);
            }
            // What it gives may also be left over.
            Chain alone = *giver;
            std::erase_if(alone.changes, [&](const auto& change) { return change.first == account; });
            alone.hasGained = alone.hasGained || problem_.counts[account];
            alone.isLive = true;
            add(std::move(alone));
        }
    }

    static constexpr std::int64_t mostTimes = std::int64_t{1} << 56U;

    const LoopProblem& problem_;
    std::vector<bool>& isUsed_;
    Budget& budget_;
    Loops& loops_;
    std::deque<Chain> chains_;
    std::vector<AccountState> accounts_;
    /// The account that makes the fewest new chains is first.
    std::priority_queue<std::pair<std::int64_t, Account>, std::vector<std::pair<std::int64_t, Account>>,
                        std::greater<>>
        queue_;
    bool isUnderWay_ = false;
};

}  // namespace

Loops findLoops(const LoopProblem& problem, std::vector<bool>& isUsed, Budget& budget) {
    Loops loops;
    // A loop that was passed over for a better one may have a way round what that has used.
    for (std::size_t known = 0, round = 0; round == 0 || known < loops.found.size(); ++round) {
        known = loops.found.size();
        loops.isComplete = true;
        LoopFinder(problem, isUsed, budget, loops).run();
    }
    return loops;
}

}  // namespace satchel::core
