#include "audit/dead_ends.hpp"

#include <algorithm>

#include "audit/dead_ends/abstract_search.hpp"
#include "audit/dead_ends/real_play.hpp"
#include "model/undoing.hpp"
#include "solver/explorer.hpp"
#include "worlds/assumed_world.hpp"
#include "worlds/generous_world.hpp"
#include "worlds/loot_outcomes.hpp"

namespace satchel::core {

namespace {

// Each search may visit the audit's effort divided by one of these numbers.
constexpr std::size_t abstractDivisor = 40;
constexpr std::size_t exhaustiveDivisor = 20;
constexpr std::size_t shorteningDivisor = 2'000;
/// How many dead ends of the abstract search may turn out not to be real.
constexpr int mostFalseLeads = 32;
/// After so many false leads, the tracking is widened by more than what each lead has shown.
constexpr int mostSmallRefinements = 6;

struct DeadEndVerdict {
    /// Set if the steps are a dead end.
    std::optional<Words> script = {};
    /// Otherwise, why a dead end is not ruled out. Empty if it is.
    std::string obstacle = {};
    /// Whether a dead end is ruled out whatever the items that are not tracked are.
    bool isAbstract = false;

    bool isRuledOut() const { return !script && obstacle.empty(); }
};

class DeadEndAudit {
public:
    explicit DeadEndAudit(AuditContext& context)
        : context_(context),
          depth_(context.options.depth),
          // With a limit on the steps, the hits of a fight count.
          assumed_(assumedCopyOf(context.real, depth_ ? Fights::real : Fights::shortened)),
          generous_(generousCopyOf(assumed_)),
          hazards_(generous_, context.budget),
          tracking_(generous_.world(), hazards_),
          judge_(context),
          abstractBudget_(budgetOf(abstractDivisor)),
          exhaustiveBudget_(budgetOf(exhaustiveDivisor)) {}

    void run() {
        if (!hazards_.relaxation[hazards_.relaxation.goal].isReachable) {
            return;
        }
        const DeadEndVerdict own = decide(assumed_);
        if (own.script) {
            return report(*own.script);
        }
        if (const std::string obstacle = own.isRuledOut() ? checkOtherRolls(own.isAbstract) : own.obstacle;
            !obstacle.empty()) {
            leaveUndecided(obstacle);
        }
    }

private:
    SearchBudget budgetOf(std::size_t divisor) const {
        return SearchBudget({.states = context_.options.effort / divisor,
                             .time = context_.budget.timeLeft(),
                             .onProgress = [this](std::size_t /*states*/, std::size_t /*depth*/) {
                                 context_.budget.checkTime();
                             }});
    }

    void leaveUndecided(const std::string& obstacle) {
        context_.leaveUndecided(
            {FindingKind::deadEnd, assumed_.settings().goal->form->text,
             obstacle + "; audit a smaller part of the game, or narrow the claim with --depth"});
    }

    void report(Words script) {
        constexpr std::size_t longestWorthASearch = 8;
        if (script.size() > 1 && script.size() <= longestWorthASearch) {
            SearchBudget budget = budgetOf(shorteningDivisor);
            script = searchEveryPlay(assumed_, budget, false, script.size() - 1).script.value_or(script);
        }
        if (std::optional<Finding> finding = findingForTheRealScene(context_, assumed_, script)) {
            context_.note(std::move(*finding));
        } else {
            leaveUndecided(
                "there is a dead end if the player gets what `audit.given` and `audit.respawns` promise, but "
                "no script shows it");
        }
    }

    /// Returns why a dead end is not ruled out for the other ways in which the loot can turn out.
    std::string checkOtherRolls(bool isAbstract) {
        if (!hasChance(assumed_.world())) {
            return "";
        }
        // The goal may be out of reach with the scene's own seed, in which case nothing is tracked yet.
        if (judge_.judge(generous_) == Solution::Status::found) {
            tracking_.trackPlan(generous_, judge_.plan());
        }
        const std::size_t revision = tracking_.revision();
        const Tracking tracked = tracking_;
        const LootOutcomes outcomes(
            assumed_, [&](ItemId item) { return !isAbstract || tracked.of(item) != Tracked::no; }, false);
        for (std::size_t index = 0; index < outcomes.size(); ++index) {
            Session session = outcomes.sessionOf(index);
            const DeadEndVerdict verdict = decide(session);
            if (verdict.script) {
                return formatted(
                    "there is no dead end with the seed {}, but there may be one with other rolls of loot, "
                    "after: {}; try other values of --seed",
                    assumed_.world().seed(), joinWith(*verdict.script, ", "));
            }
            if (!verdict.isRuledOut()) {
                return verdict.obstacle;
            }
            if (isAbstract && (!verdict.isAbstract || tracking_.revision() != revision)) {
                return checkOtherRolls(verdict.isAbstract);
            }
        }
        return outcomes.gap().empty()
                   ? ""
                   : outcomes.gap() + "; list the monsters that come back under `audit.respawns`";
    }

    DeadEndVerdict decide(Session& session) {
        // Play cannot lose a goal that already holds, or that is impossible from the start.
        const Solution::Status start =
            session.isGoalReached() ? Solution::Status::impossible : judge_.judge(session);
        if (start != Solution::Status::found) {
            return {.obstacle = start == Solution::Status::unknown ? judge_.obstacle() : "",
                    .isAbstract = hazards_.obstacle.empty()};
        }
        tracking_.trackPlan(session, judge_.plan());
        const DeadEndVerdict abstract = searchAbstractly(session);
        if (abstract.script || abstract.isRuledOut()) {
            return abstract;
        }
        // Without the counts and slots that `actions` leaves out, a search gets deeper but proves nothing.
        exhaustiveBudget_.allow(exhaustiveBudget_.total() / 4);
        DeadEndVerdict verdict =
            searchEveryPlay(session, exhaustiveBudget_, false, depth_.value_or(anyLength));
        if (!verdict.script) {
            exhaustiveBudget_.allow(exhaustiveBudget_.total());
            verdict = searchEveryPlay(session, exhaustiveBudget_, true, depth_.value_or(anyLength));
        }
        verdict.obstacle =
            verdict.obstacle.empty() ? "" : formatted("{}, and {}", abstract.obstacle, verdict.obstacle);
        return verdict;
    }

    /// Plays an abstract dead end by the real rules. If it is none there, refines the tracking to tell why.
    std::optional<Words> followLead(Session& session, const std::vector<AbstractMove>& moves) {
        const std::size_t revision = tracking_.revision();
        Words script;
        Solution::Status status{};
        {
            const Undoing undoing(session.world());
            script = playAbstractMoves(context_, session, hazards_, tracking_, moves);
            status = judge_.judge(session);
            if (status == Solution::Status::found) {
                tracking_.trackPlan(session, judge_.plan());
            }
        }
        if (status == Solution::Status::impossible) {
            script = shortenedDeadEnd(session, judge_, std::move(script));
            return script.size() <= depth_.value_or(anyLength) ? std::optional(script) : std::nullopt;
        }
        for (const AbstractMove& move : moves) {
            for (const auto& [asset, amount] : move.needs) {
                asset.item ? tracking_.track(asset.item) : tracking_.trackWallet(asset.owner);
            }
            if (const EntityId entity = session.world().findEntity(move.entity)) {
                tracking_.follow(entity);
            }
        }
        if (tracking_.revision() == revision || falseLeads_ > mostSmallRefinements) {
            tracking_.widen();
        }
        return std::nullopt;
    }

    DeadEndVerdict searchAbstractly(Session& session) {
        DeadEndVerdict verdict{.isAbstract = true};
        bool hasFalseLead = false;
        const auto onDeadEnd = [&](const std::vector<AbstractMove>& moves) {
            verdict.script = followLead(session, moves);
            hasFalseLead = !verdict.script;
            return verdict.script || ++falseLeads_ > mostFalseLeads;
        };
        tracking_.forgetSurplus();
        for (bool isDue = true; isDue;) {
            const std::size_t revision = tracking_.revision();
            const std::size_t surplus = tracking_.surplusCount();
            hasFalseLead = false;
            verdict.obstacle = searchAbstractStates(session, {hazards_, tracking_, judge_, abstractBudget_,
                                                              depth_, &session != &assumed_, onDeadEnd});
            isDue = tracking_.revision() != revision || tracking_.surplusCount() != surplus;
            if (tracking_.revision() != revision) {
                tracking_.forgetSurplus();
            }
            if (verdict.script || falseLeads_ > mostFalseLeads || abstractBudget_.isSpent() ||
                judge_.isSpent()) {
                hasFalseLead = !verdict.script;
                break;
            }
        }
        if (hasFalseLead && verdict.obstacle.empty()) {
            verdict.obstacle = "some plays look like dead ends, but none could be shown by the real rules";
        }
        return verdict;
    }

    /// Searches the real states one by one. With `triesAll`, it tries every count and slot, and so can prove.
    DeadEndVerdict searchEveryPlay(Session& session, SearchBudget& budget, bool triesAll, std::size_t longest,
                                   bool ignoresOrder = true) {
        const SceneAnalysis& facts = hazards_.facts;
        ignoresOrder = ignoresOrder && !(triesAll && facts.orderMatters);
        std::string doubt = facts.gap;
        const auto isADeadEnd = [&] {
            const Solution::Status status = judge_.judge(session);
            doubt = status == Solution::Status::unknown ? judge_.obstacle() : doubt;
            if (judge_.isSpent()) {
                budget.allow(0);
            }
            return status == Solution::Status::impossible;
        };
        const auto relevanceOf = [&](const Move& move) {
            if (move.recipe && isAGift(session.world().catalog()[move.recipe])) {
                doubt = "the given items allow plays without end";
                return RealSearchOptions::MoveRelevance::skipped;
            }
            return RealSearchOptions::MoveRelevance::helpful;
        };
        const RealSearchResult result =
            explore(session, session.player(), facts,
                    {.isGoal = isADeadEnd,
                     .relevanceOf = relevanceOf,
                     .variants = MoveVariants{[&](ItemId /*item*/) { return triesAll; }, triesAll,
                                              ignoresOrder, triesAll ? facts.points : std::vector<Point>()},
                     .ignoresOrder = ignoresOrder,
                     .wantsNoWayBack = true,
                     .isOver = [&] { return session.isGoalReached(); },
                     .longest = longest},
                    budget);
        if (result.ending == SearchOutcome::found) {
            return {withWaitsJoined(result.plan)};
        }
        if (result.ending == SearchOutcome::gaveUp) {
            return {.obstacle = "there are too many plays to try them all"};
        }
        if (triesAll && ignoresOrder && result.interleavingBound != anyLength) {
            return searchEveryPlay(session, budget, true, longest, false);
        }
        const bool missesWaits = result.hasCutWaitsShort || facts.timingMatters;
        return {.obstacle = missesWaits && doubt.empty() ? "there are too many times to wait for" : doubt};
    }

    AuditContext& context_;
    const std::optional<std::size_t> depth_;
    Session assumed_;
    Session generous_;
    Hazards hazards_;
    Tracking tracking_;
    GoalJudge judge_;
    SearchBudget abstractBudget_;
    SearchBudget exhaustiveBudget_;
    int falseLeads_ = 0;
};

}  // namespace

void auditDeadEnds(AuditContext& context) {
    const std::optional<Parsed<Condition>>& goal = context.real.settings().goal;
    if (!goal || !context.asksAbout(FindingKind::deadEnd, goal->form->text)) {
        return;
    }
    try {
        context.announce("dead ends");
        DeadEndAudit(context).run();
    } catch (const OutOfTime&) {
        context.leaveUndecided({FindingKind::deadEnd, goal->form->text, std::string(outOfTimeMessage)});
    }
}

}  // namespace satchel::core
