#include "solver/planning_stages.hpp"

#include "planning/backward_search.hpp"
#include "planning/errand_planner.hpp"
#include "planning/landmarks.hpp"
#include "planning/pricing.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

// The fractions of the limit of states.
constexpr std::size_t glance = 20'000;
constexpr std::size_t firstTry = 100;
constexpr std::size_t secondTry = 8;
constexpr std::size_t lastTry = 4;
constexpr std::size_t anyPlan = 25;
constexpr std::size_t oneDetour = 100;

bool dependsOnStats(const Relaxation& relaxation, const RelaxedAction& action) {
    const bool isAFight = action.move.kind != nullptr && action.move.kind->purpose == Purpose::hits;
    return isAFight || std::ranges::any_of(action.needs, [&](const Need& need) {
               return relaxation[need.quantity].kind == Quantity::Kind::stat;
           });
}

Relaxation cutOf(CaseFile& file) {
    Relaxation cut = file.relaxation.cutToGoal();
    if (cut.hasTravel()) {
        addLandmarks(cut, file.budget);
    }
    return cut;
}

}  // namespace

PlanningStages::PlanningStages(CaseFile& file)
    : file_(file), cut_(cutOf(file)), tally_(cut_), hasTravel_(cut_.hasTravel()) {}

void PlanningStages::offer(const Relaxation& relaxation, const RelaxedAnswer& answer) {
    if (answer.plan) {
        file_.offerToFollow(intentsOf(relaxation, *answer.plan), file_.budget.total() / oneDetour);
    }
}

void PlanningStages::take(const RelaxedAnswer& answer) {
    if (answer.ending == Ending::exhausted) {
        file_.proveImpossible();
    }
    file_.raiseBound(answer.bound, true);
    offer(cut_, answer);
}

void PlanningStages::searchForShortest(std::size_t oneIn) {
    const auto searchBack = [&] {
        if (!isSolved_ && !isCounted_ && !file_.isSettled()) {
            file_.allow(oneIn);
            const RelaxedAnswer answer = searchBackward(cut_, tally_, file_.budget);
            isCounted_ = answer.ending != Ending::gaveUp;
            isSolved_ = answer.plan && !hasTravel_;
            take(answer);
        }
    };
    if (!hasTravel_) {
        searchBack();
    }
    if (!isSolved_ && !file_.isSettled()) {
        file_.allow(oneIn);
        const RelaxedAnswer answer = searchForward(
            cut_, tally_, file_.budget,
            {.longest = static_cast<Amount>(std::min<std::size_t>(file_.longestOfUse(), longestPlan))});
        isSolved_ = answer.ending == Ending::found;
        take(answer);
    }
    if (hasTravel_) {
        searchBack();
    }
}

void PlanningStages::searchForAny() {
    Relaxation known = cut_;
    // What it does not know is no guide.
    std::erase_if(known.actions, [&](const RelaxedAction& action) {
        return std::ranges::any_of(action.needs, [&](const Need& need) {
            return known[need.quantity].kind == Quantity::Kind::anything;
        });
    });
    const Tally tally(known);
    if (!file_.hasPlan()) {
        const RelaxedAnswer errands{.plan = ErrandPlanner(known).plan(std::array{Need{known.goal}}, {})};
        // Each step of a plan is a state, and the limit holds for those too.
        if (errands.plan && errands.plan->size() <= file_.budget.total()) {
            offer(known, errands);
        }
    }
    for (const bool isGreedy : {false, true}) {
        if (!file_.isSettled() && (isGreedy || !cut_.unknown.empty())) {
            file_.allow(anyPlan);
            offer(known, searchForward(known, tally, file_.budget, {.isGreedy = isGreedy}));
        }
    }
}

void PlanningStages::searchWithGear() {
    constexpr std::size_t mostPieces = 24;
    if (file_.isSettled() || std::ranges::none_of(cut_.actions, [&](const RelaxedAction& action) {
            return dependsOnStats(cut_, action);
        })) {
        return;
    }
    std::vector<QuantityId> pieces = file_.relaxation.allOfKind(Quantity::Kind::worn);
    std::erase_if(pieces, [&](QuantityId worn) {
        return !file_.relaxation[worn].isReachable ||
               !file_.survey().gear.contains(file_.relaxation[worn].item);
    });
    for (const RelaxedAction& action : file_.relaxation.actions) {
        // The fact that a tonic has raised a stat.
        const bool isATonic = action.move.item && action.move.kind->purpose == Purpose::hasEffects &&
                              !action.move.entity && file_.survey().gear.contains(action.move.item);
        if (!isATonic) {
            continue;
        }
        for (const Gain& gain : action.gains) {
            if (file_.relaxation[gain.quantity].kind == Quantity::Kind::setting) {
                pieces.push_back(gain.quantity);
            }
        }
    }
    pieces.resize(std::min(pieces.size(), mostPieces));
    Relaxation best = file_.relaxation;
    for (std::size_t index = 0; index < pieces.size() && !file_.isSettled(); ++index) {
        Relaxation geared = best;

        for (RelaxedAction& action : geared.actions) {
            if (dependsOnStats(geared, action) &&
                (!action.move.item || action.move.item != geared[pieces[index]].item)) {
                action.needs.push_back({pieces[index]});
            }
        }
        const Relaxation cut = geared.cutToGoal();
        const std::size_t before = file_.longestOfUse();
        file_.allow(firstTry * 2);
        RelaxedAnswer answer = searchForward(cut, Tally(cut), file_.budget);
        answer.plan = answer.ending == Ending::gaveUp
                          ? ErrandPlanner(cut).plan(std::array{Need{cut.goal}}, {})
                          : answer.plan;
        if (answer.plan) {
            file_.offerToFollow(intentsOf(cut, *answer.plan), file_.budget.total() / (oneDetour * 4));
        }
        if (file_.longestOfUse() < before || (answer.plan && !file_.hasPlan())) {
            best = std::move(geared);
        }
    }
}

void PlanningStages::searchWithSmallBag(Leaving leaving, Care care, std::size_t oneIn) {
    const bool isGreedy = care == Care::greedy;
    const bool isDue = !file_.isSettled() && (isGreedy || isSolved_);
    std::optional<SmallBag> small =
        isDue ? withSmallBag(file_.relaxation, cut_, file_.session, file_.actor, leaving) : std::nullopt;
    if (!small) {
        return;
    }
    file_.allow(oneIn);
    small->limit.dropsAhead = small->limit.dropsAhead && care == Care::thorough;
    const Tally tally(small->relaxation);
    const RelaxedAnswer answer =
        searchForward(small->relaxation, tally, file_.budget,
                      {isGreedy, &small->limit,
                       static_cast<Amount>(std::min<std::size_t>(file_.longestOfUse(), longestPlan))});
    // With no plan at all, one may yet use things where they lie.
    if (care == Care::thorough && answer.bound <= longestPlan) {
        file_.raiseBound(answer.bound, false);
    }
    offer(small->relaxation, answer);
}

void PlanningStages::runQuickOnes() {
    searchForShortest(glance);
    if (!file_.isSettled() && !file_.hasPlan() && !isSolved_) {
        file_.allow(anyPlan);
        if (isGoalBeyondMeans(cut_, file_.budget)) {
            file_.proveImpossible();
        }
    }
    searchForShortest(firstTry);
    if (!file_.isSettled() && (!isSolved_ || !cut_.unknown.empty())) {
        searchForAny();
    }
}

void PlanningStages::runLongOnes() {
    searchForShortest(secondTry);
    searchWithGear();
    searchWithSmallBag(Leaving::anywhere, Care::thorough, secondTry);
    searchWithSmallBag(Leaving::whereItLies, Care::dropsLate, secondTry);
    searchWithSmallBag(Leaving::whereItLies, Care::greedy, anyPlan);
    searchWithSmallBag(Leaving::whereItLies, Care::thorough, lastTry);
    if (!file_.hasPlan()) {
        searchWithSmallBag(Leaving::anywhere, Care::greedy, anyPlan);
    }
}

}  // namespace satchel::core
