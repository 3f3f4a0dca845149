#include "planning/scheduling.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

class Scheduler {
public:
    Scheduler(const Relaxation& relaxation, const Tally& tally, Budget& budget)
        : relaxation_(relaxation),
          tally_(tally),
          budget_(budget),
          amounts_(relaxation.start()),
          left_(relaxation.actions.size()),
          readers_(amounts_.size()) {}

    std::optional<std::vector<PlannedAction>> run(std::span<const Tally::Posting> postings) {
        for (auto posting = postings.rbegin(); posting != postings.rend(); ++posting) {
            note(tally_.entries()[posting->first], posting->second);
        }
        while (amounts_[relaxation_.goal.index()] == 0) {
            if (!runAny(Haste::none) && !runAny(Haste::spendsWhatIsStillRead) &&
                !runAny(Haste::splitsACount)) {
                return std::nullopt;
            }
        }
        return std::move(plan_);
    }

private:
    /// Each allows what those before it do.
    enum class Haste : std::uint8_t { none, spendsWhatIsStillRead, splitsACount };

    void note(const Tally::Entry& entry, Amount times) {
        if (entry.role == Tally::Entry::Role::earmarks) {
            earmarked_[{entry.changes[0].first, entry.changes[1].first}] += times;
        } else if (entry.role == Tally::Entry::Role::runs) {
            if (left_[entry.action] == 0) {
                pending_.push_back(entry.action);
                countReads(relaxation_.actions[entry.action], 1);
            }
            left_[entry.action] = sumOf(left_[entry.action], times);
        }
    }

    void countReads(const RelaxedAction& action, int by) {
        for (const Need& need : action.needs) {
            if (!need.isSpent) {
                for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
                    readers_[member.index()] += by;
                }
            }
        }
    }

    bool runAny(Haste haste) {
        // Some actions are no steps, such as the one that meets the goal.
        constexpr Amount mostActions = 2 * longestPlan;
        const std::size_t before = plan_.size();
        for (const std::size_t index : pending_) {
            const Amount most = relaxation_.actions[index].mostTimes;
            for (bool hasRun = true; hasRun && left_[index] > 0 && std::ssize(plan_) < mostActions &&
                                     (haste == Haste::none || plan_.size() == before);) {
                budget_.checkTime();
                Amount times = std::min(left_[index], most);
                while (!(hasRun = tryAction(index, times, haste)) && haste == Haste::splitsACount &&
                       times > 1) {
                    times /= 2;
                }
            }
        }
        std::erase_if(pending_, [&](std::size_t index) { return left_[index] == 0; });
        return plan_.size() > before;
    }

    /// Adds the payments for it, and gives whether they are enough.
    bool pay(const Need& need, Amount times, Haste haste, std::vector<Payment>& payments,
             std::vector<std::pair<Amount*, Amount>>& drawn) {
        Amount lacking = productOf(need.count, times);
        const Tally::Account pool = tally_.spentFor(need.quantity);
        for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
            Amount there =
                haste == Haste::none && readers_[member.index()] > 0 ? 0 : amounts_[member.index()];
            for (const auto& [paid, count] : payments) {
                there -= paid == member ? count : 0;
            }
            Amount* earmarked =
                tally_.accountOf(member) != pool ? &earmarked_[{tally_.accountOf(member), pool}] : nullptr;
            const Amount taken = std::min({lacking, there, earmarked != nullptr ? *earmarked : plenty});
            if (taken > 0) {
                payments.emplace_back(member, taken);
                lacking -= taken;
            }
            if (taken > 0 && earmarked != nullptr) {
                *drawn.emplace_back(earmarked, taken).first -= taken;
            }
        }
        return lacking == 0;
    }

    bool tryAction(std::size_t index, Amount times, Haste haste) {
        const RelaxedAction& action = relaxation_.actions[index];
        std::vector<Payment> payments;
        std::vector<std::pair<Amount*, Amount>> drawn;
        const auto isMet = [&](const Need& need) {
            return need.isSpent ? pay(need, times, haste, payments, drawn)
                                : relaxation_[need.quantity].kind == Quantity::Kind::at ||
                                      relaxation_.amountOf(need.quantity, amounts_) >= need.count;
        };
        if (!std::ranges::all_of(action.needs, isMet)) {
            for (const auto& [earmarked, count] : drawn) {
                *earmarked += count;
            }
            return false;
        }

        plan_.push_back({index, times, preferenceFor(relaxation_, action, payments, amounts_)});
        applyAction(relaxation_, action, times, payments, amounts_);
        left_[index] -= times;
        countReads(action, left_[index] == 0 ? -1 : 0);
        return true;
    }

    const Relaxation& relaxation_;
    const Tally& tally_;
    Budget& budget_;
    std::vector<Amount> amounts_;
    /// For each action, the runs that are still to come.
    std::vector<Amount> left_;
    std::vector<std::size_t> pending_;
    /// For each quantity, the pending actions that ask for it without spending it.
    std::vector<int> readers_;
    std::map<std::pair<Tally::Account, Tally::Account>, Amount> earmarked_;
    std::vector<PlannedAction> plan_;
};

}  // namespace

std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation, const Tally& tally,
                                                   std::span<const Tally::Posting> postings, Budget& budget) {
    return Scheduler(relaxation, tally, budget).run(postings);
}

}  // namespace satchel::core
