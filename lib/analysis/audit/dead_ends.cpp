#include "audit/dead_ends.hpp"

#include "audit/generous_world.hpp"
#include "model/undoing.hpp"
#include "rules/stats.hpp"
#include "session/trials.hpp"
#include "solver/explorer.hpp"
#include "solver/relevance_filter.hpp"

#include <algorithm>
#include <deque>

namespace satchel::core {

namespace {

// Divisors of the effort: one for enumerating plays, and one for each search that starts from the end of a
// play.
constexpr std::size_t shareOfPlays = 20;
constexpr std::size_t shareOfOneSearch = 10;

class DeadEndAudit {
public:
    DeadEndAudit(AuditContext& context, const Words& plan)
        : context_(context),
          session_(context.generous()),
          world_(session_.world()),
          player_(session_.player()),
          goal_{session_.settings().goal->form.get()},
          trials_(session_, player_),
          relaxation_(relax(session_, player_, goal_, [&] { context.budget.checkTime(); })),
          facts_(world_, relaxation_, player_, goal_.condition),
          plans_{plan} {}

    /// Returns whether the search has either found a dead end or ruled one out.
    bool run() {
        forgetGearThatOnlySavesTime();
        // Any useful item can be lost, so treat each as non-monotonic. The search then tries every way to
        // part with it.
        SceneFacts wide = facts_;
        const RelevanceFilter narrow(world_, relaxation_, facts_);
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (narrow.matters(id) || item.quest) {
                wide.nonMonotonic.insert(id);
            }
        });
        const RelevanceFilter relevance(world_, relaxation_, wide);
        const std::vector<bool> isWanted = relaxation_.leadingTo({relaxation_.goal}).first;
        const bool coinsMatter =
            facts_.readsCoins ||
            std::ranges::any_of(relaxation_.allOfKind(Quantity::Kind::coins),
                                [&](QuantityId coins) { return isWanted[coins.index()]; });
        const Order& bags = world_[player_].containers().all;
        const bool anyMayHarm = !facts_.obstacle.empty() || std::ranges::any_of(bags, [&](ContainerId id) {
            return !world_[id].rules->filters.empty();
        });
        const auto relevanceOf = [&](const Move& move) {
            const bool isGift = move.recipe && isAGift(world_.catalog()[move.recipe]);
            const Purpose purpose = move.kind->purpose;
            const bool mayCost = purpose == Purpose::buys || purpose == Purpose::sells ||
                                 purpose == Purpose::hasEffects ||
                                 (move.recipe && world_.catalog()[move.recipe].coins > 0);
            return !isGift && (anyMayHarm || (coinsMatter && mayCost) || relevance.helps(move))
                       ? ExploreOptions::MoveRelevance::helpful
                       : ExploreOptions::MoveRelevance::none;
        };
        Budget& budget = context_.budget;
        budget.allow(effort_ / shareOfPlays);
        const ExploreResult result =
            explore(session_, player_, facts_,
                    {.isGoal = [&] { return isDeadEnd(); },
                     .relevanceOf = relevanceOf,
                     .variants = MoveVariants{[](ItemId /*item*/) { return false; }, false, true},
                     .ignoresOrder = true,
                     .wantsNoWayBack = true,
                     .isOver = [&] { return isReached(session_, player_, goal_); },
                     .longest = context_.options.depth},
                    budget);
        if (result.ending == SearchOutcome::found) {
            return report(withWaitsJoined(result.plan));
        }
        return result.ending == SearchOutcome::exhausted && !hasDoubts_ && !result.hasCutWaitsShort;
    }

private:
    void forgetGearThatOnlySavesTime() {
        const bool canFightBare =
            !hasStat(world_, player_, "damage") || baseOfStat(world_[player_], "damage") > 0;
        // Gear that weakens the player can be taken off again, but a consumable's effect cannot be undone.
        const auto weakens = [](const Effect& effect) {
            return std::min({effect.amount.value_or(0), effect.flat, effect.percent, effect.more}) < 0;
        };
        std::erase_if(facts_.gear, [&](ItemId id) {
            return facts_.gearIsOnlyForFights && canFightBare && world_[id].hooks.empty() &&
                   !world_[id].use.orEmpty().others &&
                   std::ranges::none_of(world_[id].use.orEmpty().effects, weakens);
        });
    }

    /// Whether a known plan still reaches the goal. Refused steps are skipped, since earlier play may have
    /// made them unnecessary.
    bool leadsToTheGoal(const Words& plan) {
        const Undoing undoing(world_);
        return std::ranges::any_of(plan, [&](const std::string& step) {
            const Mark start = world_.mark();
            const bool isDone = trials_.playText(step);
            if (!isDone) {
                world_.rollBackTo(start);
            }
            return isDone && isReached(session_, player_, goal_);
        });
    }

    bool isDeadEnd() {
        constexpr std::size_t plansKept = 12;
        if (const auto plan =
                std::ranges::find_if(plans_, [&](const Words& known) { return leadsToTheGoal(known); });
            plan != plans_.end()) {
            std::rotate(plans_.begin(), plan, plan + 1);
            return false;
        }
        Solution solution =
            context_.search(session_, goal_, std::min(effort_ / shareOfOneSearch, effort_ - spent_));
        spent_ = std::min(spent_ + solution.states + relaxation_.actions.size() / 8, effort_);
        hasDoubts_ = hasDoubts_ || solution.status == Solution::Status::unknown;
        if (spent_ == effort_) {
            context_.budget.allow(0);
        }
        if (!solution.plan.empty()) {
            plans_.push_front(std::move(solution.plan));
            plans_.resize(std::min(plans_.size(), plansKept));
        }
        return solution.status == Solution::Status::impossible;
    }

    /// Reports the script, and returns true, only if it also leads to a dead end with the scene's own seed.
    bool report(const Words& script) {
        Session& real = context_.real;
        const Undoing undoing(real.world());
        Trials trials(real, player_);
        if (!std::ranges::all_of(script, [&](const std::string& step) { return trials.playText(step); }) ||
            context_.search(real, goal_, effort_ / shareOfOneSearch).status != Solution::Status::impossible) {
            return false;
        }
        context_.note(
            {FindingKind::deadEnd,
             goal_.condition->text,
             formatted("no play reaches it after {}", script.size() == 1 ? "this step" : "these steps"),
             {},
             script});
        return true;
    }

    AuditContext& context_;
    Session& session_;
    World& world_;
    EntityId player_;
    Goal goal_;
    Trials trials_;
    Relaxation relaxation_;
    SceneFacts facts_;
    /// The plans that have reached the goal from some state, most recent first.
    std::deque<Words> plans_;
    std::size_t effort_ = context_.options.effort;
    std::size_t spent_ = 0;
    bool hasDoubts_ = false;
};

}  // namespace

void auditDeadEnds(AuditContext& context) {
    const std::optional<Parsed<Condition>>& goal = context.real.settings().goal;
    if (!goal || !context.asksAbout(FindingKind::deadEnd, goal->form->text)) {
        return;
    }
    try {
        context.announce("dead ends");
        const Solution start =
            context.search(context.generous(), {goal->form.get()}, context.options.effort / 4);
        // Play cannot lose a goal that already holds or that is impossible from the start.
        const bool isMoot = start.status == Solution::Status::impossible ||
                            (start.status == Solution::Status::found && start.plan.empty());
        if (isMoot || (start.status == Solution::Status::found && DeadEndAudit(context, start.plan).run())) {
            return;
        }
    } catch (const OutOfTime&) {
        // The question is reported as undecided below.
    }
    context.note({FindingKind::deadEnd, goal->form->text});
}

}  // namespace satchel::core
