#include "audit/dead_ends.hpp"

#include "audit/generous_world.hpp"
#include "model/undoing.hpp"
#include "rules/stats.hpp"
#include "session/trials.hpp"
#include "solver/explorer.hpp"
#include "solver/focus.hpp"

#include <algorithm>
#include <deque>

namespace satchel::core {

namespace {

// Fractions of the effort: for the plays that it tries, and for the search from one of them.
constexpr std::size_t shareOfPlays = 20;
constexpr std::size_t shareOfOneSearch = 10;

class DeadEndAudit {
public:
    DeadEndAudit(Inquiry& inquiry, const Words& plan)
        : inquiry_(inquiry),
          session_(inquiry.generous()),
          world_(session_.world()),
          player_(session_.player()),
          goal_{session_.settings().goal->form.get()},
          trials_(session_, player_),
          relaxation_(relax(session_, player_, goal_, [&] { inquiry.budget.checkTime(); })),
          survey_(world_, relaxation_, player_, goal_.condition),
          plans_{plan} {}

    /// Gives whether it has settled the matter.
    bool run() {
        forgetGearThatOnlySavesTime();
        // Whatever is of use can be lost, in any way that another goal might ask for.
        Survey wide = survey_;
        const Focus narrow(world_, relaxation_, survey_);
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (narrow.matters(id) || item.quest) {
                wide.delicate.insert(id);
            }
        });
        const Focus focus(world_, relaxation_, wide);
        const std::vector<bool> isWanted = relaxation_.leadingTo({relaxation_.goal}).first;
        const bool coinsMatter =
            survey_.readsCoins ||
            std::ranges::any_of(relaxation_.allOfKind(Quantity::Kind::coins),
                                [&](QuantityId coins) { return isWanted[coins.index()]; });
        const Order& bags = world_[player_].containers().all;
        const bool anyMayHarm = !survey_.obstacle.empty() || std::ranges::any_of(bags, [&](ContainerId id) {
            return !world_[id].rules->filters.empty();
        });
        const auto worthOf = [&](const Move& move) {
            const bool isGift = move.recipe && isAGift(world_.catalog()[move.recipe]);
            const Purpose purpose = move.kind->purpose;
            const bool mayCost = purpose == Purpose::buys || purpose == Purpose::sells ||
                                 purpose == Purpose::hasEffects ||
                                 (move.recipe && world_.catalog()[move.recipe].coins > 0);
            return !isGift && (anyMayHarm || (coinsMatter && mayCost) || focus.helps(move))
                       ? Expedition::Worth::helpful
                       : Expedition::Worth::none;
        };
        Budget& budget = inquiry_.budget;
        budget.allow(effort_ / shareOfPlays);
        const Exploration result =
            explore(session_, player_, survey_,
                    {.isThere = [&] { return isDeadEnd(); },
                     .worthOf = worthOf,
                     .latitude = Latitude{[](ItemId /*item*/) { return false; }, false, true},
                     .ignoresOrder = true,
                     .wantsNoWayBack = true,
                     .isOver = [&] { return isReached(session_, player_, goal_); },
                     .longest = inquiry_.options.depth},
                    budget);
        if (result.ending == Ending::found) {
            return report(withWaitsJoined(result.plan));
        }
        return result.ending == Ending::exhausted && !hasDoubts_ && !result.hasCutWaitsShort;
    }

private:
    void forgetGearThatOnlySavesTime() {
        const bool canFightBare =
            !hasStat(world_, player_, "damage") || baseOfStat(world_[player_], "damage") > 0;
        // What is worn can be taken off again, but a draught cannot be undone.
        const auto weakens = [](const Effect& effect) {
            return std::min({effect.amount.value_or(0), effect.flat, effect.percent, effect.more}) < 0;
        };
        std::erase_if(survey_.gear, [&](ItemId id) {
            return survey_.gearIsOnlyForFights && canFightBare && world_[id].hooks.empty() &&
                   !world_[id].use.orEmpty().others &&
                   std::ranges::none_of(world_[id].use.orEmpty().effects, weakens);
        });
    }

    /// It passes over steps that are refused, since the play may have made them needless.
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
            inquiry_.search(session_, goal_, std::min(effort_ / shareOfOneSearch, effort_ - spent_));
        spent_ = std::min(spent_ + solution.states + relaxation_.actions.size() / 8, effort_);
        hasDoubts_ = hasDoubts_ || solution.status == Solution::Status::unknown;
        if (spent_ == effort_) {
            inquiry_.budget.allow(0);
        }
        if (!solution.plan.empty()) {
            plans_.push_front(std::move(solution.plan));
            plans_.resize(std::min(plans_.size(), plansKept));
        }
        return solution.status == Solution::Status::impossible;
    }

    /// Gives false unless it is a dead end with the scene's own seed too.
    bool report(const Words& script) {
        Session& real = inquiry_.real;
        const Undoing undoing(real.world());
        Trials trials(real, player_);
        if (!std::ranges::all_of(script, [&](const std::string& step) { return trials.playText(step); }) ||
            inquiry_.search(real, goal_, effort_ / shareOfOneSearch).status != Solution::Status::impossible) {
            return false;
        }
        inquiry_.note(
            {FindingKind::deadEnd,
             goal_.condition->text,
             formatted("no play reaches it after {}", script.size() == 1 ? "this step" : "these steps"),
             {},
             script});
        return true;
    }

    Inquiry& inquiry_;
    Session& session_;
    World& world_;
    EntityId player_;
    Goal goal_;
    Trials trials_;
    Relaxation relaxation_;
    Survey survey_;
    /// Those that have worked from some state, the latest first.
    std::deque<Words> plans_;
    std::size_t effort_ = inquiry_.options.effort;
    std::size_t spent_ = 0;
    bool hasDoubts_ = false;
};

}  // namespace

void auditDeadEnds(Inquiry& inquiry) {
    const std::optional<Parsed<Condition>>& goal = inquiry.real.settings().goal;
    if (!goal || !inquiry.asksAbout(FindingKind::deadEnd, goal->form->text)) {
        return;
    }
    try {
        inquiry.announce("dead ends");
        const Solution start =
            inquiry.search(inquiry.generous(), {goal->form.get()}, inquiry.options.effort / 4);
        // A goal that holds, or never can, is not lost by play.
        const bool isMoot = start.status == Solution::Status::impossible ||
                            (start.status == Solution::Status::found && start.plan.empty());
        if (isMoot || (start.status == Solution::Status::found && DeadEndAudit(inquiry, start.plan).run())) {
            return;
        }
    } catch (const OutOfTime&) {
        // It stays undecided.
    }
    inquiry.note({FindingKind::deadEnd, goal->form->text});
}

}  // namespace satchel::core
