#include "planning/scheduling.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

class Scheduler {
public:
    Scheduler(const Relaxation& relaxation, const BalanceModel& balanceModel, Budget& budget)
        : relaxation_(relaxation),
          balanceModel_(balanceModel),
          budget_(budget),
          amounts_(relaxation.start()),
          left_(relaxation.actions.size()),
          readers_(amounts_.size()) {}

    std::optional<std::vector<PlannedAction>> run(std::span<const BalanceModel::Posting> postings) {
        for (auto posting = postings.rbegin(); posting != postings.rend(); ++posting) {
            note(balanceModel_.entries()[posting->first], posting->second);
        }
        while (amounts_[relaxation_.goal.index()] == 0) {
            if (!runAny(SchedulingLeniency::none) && !runAny(SchedulingLeniency::spendsWhatIsStillRead) &&
                !runAny(SchedulingLeniency::splitsACount)) {
                return std::nullopt;
            }
        }
        return std::move(plan_);
    }

private:
    /// The compromises that the scheduler may make when no action can run otherwise. `spendsWhatIsStillRead`
    /// lets an action spend something that a pending action still needs to have, such as a tool.
    /// `splitsACount` allows that too, and also lets a step with a count, such as `buy`, use a lower count
    /// and leave the rest to later steps.
    enum class SchedulingLeniency : std::uint8_t { none, spendsWhatIsStillRead, splitsACount };

    void note(const BalanceModel::Entry& entry, Amount times) {
        if (entry.kind == BalanceModel::Entry::EntryKind::earmarks) {
            earmarked_[{entry.changes[0].first, entry.changes[1].first}] += times;
        } else if (entry.kind == BalanceModel::Entry::EntryKind::runs) {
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

    bool runAny(SchedulingLeniency leniency) {
        // The limit exceeds `longestPlan` because some actions are not steps, such as the action that meets
        // the goal.
        constexpr Amount mostActions = 2 * longestPlan;
        const std::size_t before = plan_.size();
        for (const std::size_t index : pending_) {
            const Amount most = relaxation_.actions[index].mostTimes;
            for (bool hasRun = true; hasRun && left_[index] > 0 && std::ssize(plan_) < mostActions &&
                                     (leniency == SchedulingLeniency::none || plan_.size() == before);) {
                budget_.checkTime();
                Amount times = std::min(left_[index], most);
                while (!(hasRun = tryAction(index, times, leniency)) &&
                       leniency == SchedulingLeniency::splitsACount && times > 1) {
                    times /= 2;
                }
            }
        }
        std::erase_if(pending_, [&](std::size_t index) { return left_[index] == 0; });
        return plan_.size() > before;
    }

    /// Adds the payments for the need, and returns whether they cover it.
    bool pay(const Need& need, Amount times, SchedulingLeniency leniency, std::vector<Payment>& payments,
             std::vector<std::pair<Amount*, Amount>>& drawn) {
        Amount lacking = productOf(need.count, times);
        const BalanceModel::Account pool = balanceModel_.spentFor(need.quantity);
        for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
            Amount there = leniency == SchedulingLeniency::none && readers_[member.index()] > 0
                               ? 0
                               : amounts_[member.index()];
            for (const auto& [paid, count] : payments) {
                there -= paid == member ? count : 0;
            }
            Amount* earmarked = balanceModel_.accountOf(member) != pool
                                    ? &earmarked_[{balanceModel_.accountOf(member), pool}]
                                    : nullptr;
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

    bool tryAction(std::size_t index, Amount times, SchedulingLeniency leniency) {
        const RelaxedAction& action = relaxation_.actions[index];
        std::vector<Payment> payments;
        std::vector<std::pair<Amount*, Amount>> drawn;
        const auto isMet = [&](const Need& need) {
            return need.isSpent ? pay(need, times, leniency, payments, drawn)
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
    const BalanceModel& balanceModel_;
    Budget& budget_;
    std::vector<Amount> amounts_;
    /// For each action, the runs that are still to come.
    std::vector<Amount> left_;
    std::vector<std::size_t> pending_;
    /// For each quantity, the number of pending actions that require it without spending it.
    std::vector<int> readers_;
    std::map<std::pair<BalanceModel::Account, BalanceModel::Account>, Amount> earmarked_;
    std::vector<PlannedAction> plan_;
};

}  // namespace

std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation,
                                                   const BalanceModel& balanceModel,
                                                   std::span<const BalanceModel::Posting> postings,
                                                   Budget& budget) {
    return Scheduler(relaxation, balanceModel, budget).run(postings);
}

}  // namespace satchel::core
