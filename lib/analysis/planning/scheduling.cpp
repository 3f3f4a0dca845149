#include "planning/scheduling.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

class ActionScheduler {
public:
    ActionScheduler(const Relaxation& relaxation, const StateEquation& equation, SearchBudget& budget)
        : relaxation_(relaxation),
          equation_(equation),
          budget_(budget),
          amounts_(relaxation.start()),
          left_(relaxation.actions.size()),
          readers_(amounts_.size()) {}

    std::optional<std::vector<PlannedAction>> run(std::span<const StateEquation::Posting> postings) {
        for (auto posting = postings.rbegin(); posting != postings.rend(); ++posting) {
            note(equation_.entries()[posting->first], posting->second);
        }
        while (amounts_[relaxation_.goal.index()] == 0) {
            if (!runAny(SchedulingLeniency::none) && !runAny(SchedulingLeniency::spendsNeededTools) &&
                !runAny(SchedulingLeniency::splitsACount)) {
                return std::nullopt;
            }
        }
        return std::move(plan_);
    }

private:
    /// The compromises that the scheduler may make when no action can run otherwise, from mildest to
    /// strongest.
    /// - `spendsNeededTools` lets an action spend something that a pending action requires but does not
    ///   spend. For example, the player may sell a hammer although a pending recipe needs a hammer as its
    ///   tool.
    /// - `splitsACount` allows the same, and also lets one step with a count become several steps. For
    ///   example, the player may buy 5 copies now and 5 later instead of 10 at once.
    enum class SchedulingLeniency : std::uint8_t { none, spendsNeededTools, splitsACount };

    void note(const StateEquation::MultiAccountEntry& entry, Amount times) {
        if (entry.kind == StateEquation::MultiAccountEntry::ModelledOperation::assignsToPool) {
            earmarked_[{entry.changes[0].first, entry.changes[1].first}] += times;
        } else if (entry.kind == StateEquation::MultiAccountEntry::ModelledOperation::runs) {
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
        // This limit on the size of `plan_` is higher than `longestPlan`, because `plan_` also holds actions
        // that do not count as steps, such as the effects of hooks.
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

    /// Chooses what to spend on the need for `times` runs of its action, and appends the choices to
    /// `payments`. Returns whether the need is fully paid. If different kinds of item can pay, as for "any
    /// wood", the method spends only the copies that the backward search reserved for this need, and deducts
    /// them from `earmarked_`. `drawn` records those deductions, so that the caller can undo them if the
    /// action cannot run.
    bool pay(const Need& need, Amount times, SchedulingLeniency leniency,
             std::vector<QuantityAmount>& payments, std::vector<std::pair<Amount*, Amount>>& drawn) {
        Amount lacking = productOf(need.count, times);
        const StateEquation::Account pool = equation_.spentFor(need.quantity);
        for (const QuantityId member : relaxation_.membersOf(need.quantity)) {
            Amount there = leniency == SchedulingLeniency::none && readers_[member.index()] > 0
                               ? 0
                               : amounts_[member.index()];
            for (const auto& [paid, count] : payments) {
                there -= paid == member ? count : 0;
            }
            Amount* earmarked = equation_.accountOf(member) != pool
                                    ? &earmarked_[{equation_.accountOf(member), pool}]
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
        std::vector<QuantityAmount> payments;
        std::vector<std::pair<Amount*, Amount>> drawn;
        const auto isMet = [&](const Need& need) {
            return need.isSpent ? pay(need, times, leniency, payments, drawn)
                                : relaxation_[need.quantity].kind == QuantityKind::at ||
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
    const StateEquation& equation_;
    SearchBudget& budget_;
    std::vector<Amount> amounts_;
    /// For each action, the number of runs that have not been scheduled yet.
    std::vector<Amount> left_;
    /// The indexes of the pending actions, which are the actions that have runs left to schedule.
    std::vector<std::size_t> pending_;
    /// For each quantity, the number of pending actions that require it without spending it.
    std::vector<int> readers_;
    /// If different kinds of item can meet a need, the backward search decides how many copies of each kind
    /// go to the need, such as 3 oak for "any wood". This map holds the number of those copies that have not
    /// been spent yet. The key is the pair of the StateEquation's accounts (counters) for the item and for
    /// the need.
    std::map<std::pair<StateEquation::Account, StateEquation::Account>, Amount> earmarked_;
    std::vector<PlannedAction> plan_;
};

}  // namespace

std::optional<std::vector<PlannedAction>> schedule(const Relaxation& relaxation,
                                                   const StateEquation& equation,
                                                   std::span<const StateEquation::Posting> postings,
                                                   SearchBudget& budget) {
    return ActionScheduler(relaxation, equation, budget).run(postings);
}

}  // namespace satchel::core
