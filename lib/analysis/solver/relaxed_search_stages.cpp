#include "solver/relaxed_search_stages.hpp"

#include "planning/backchaining_planner.hpp"
#include "planning/backward_search.hpp"
#include "planning/landmarks.hpp"
#include "planning/pricing.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

bool dependsOnStats(const Relaxation& relaxation, const RelaxedAction& action) {
    const bool isAFight = hasPurpose(action.move.kind, Purpose::hits);
    return isAFight || std::ranges::any_of(action.needs, [&](const Need& need) {
               return relaxation[need.quantity].kind == QuantityKind::statThreshold;
           });
}

Relaxation cutOf(SolveContext& context) {
    Relaxation cut = context.relaxation.cutToGoal();
    if (cut.hasTravel()) {
        addLandmarks(cut, context.budget);
    }
    return cut;
}

}  // namespace

void backchainInALargeScene(SolveContext& context) {
    constexpr std::size_t leastActions = 1'000;
    if (context.wantsShortest() || context.relaxation.actions.size() < leastActions) {
        return;
    }
    if (const auto plan = BackchainingPlanner(context.relaxation).planForTheGoal()) {
        context.refineAndOffer(abstractStepsOf(context.relaxation, *plan),
                               context.budget.total() / detourDivisor);
    }
}

RelaxedSearchStages::RelaxedSearchStages(SolveContext& context)
    : context_(context), cut_(cutOf(context)), equation_(cut_), hasTravel_(cut_.hasTravel()) {}

void RelaxedSearchStages::offer(const Relaxation& relaxation, const RelaxedSearchResult& answer) {
    if (answer.plan) {
        context_.refineAndOffer(abstractStepsOf(relaxation, *answer.plan),
                                context_.budget.total() / detourDivisor);
    }
}

void RelaxedSearchStages::take(const RelaxedSearchResult& answer) {
    if (answer.ending == SearchOutcome::exhausted) {
        context_.proveImpossible();
    }
    context_.raiseBound(answer.bound, true);
    offer(cut_, answer);
}

void RelaxedSearchStages::searchForShortest() {
    const auto searchBack = [&] {
        if (!isSolved_ && !hasBackwardSearchFinished_ && !context_.isSettled()) {
            context_.beginSearch();
            const RelaxedSearchResult answer = searchBackward(cut_, equation_, context_.budget);
            hasBackwardSearchFinished_ = answer.ending != SearchOutcome::gaveUp;
            isSolved_ = answer.plan && !hasTravel_;
            take(answer);
        }
    };
    if (!hasTravel_) {
        searchBack();
    }
    if (!isSolved_ && !context_.isSettled()) {
        context_.beginSearch();
        const RelaxedSearchResult answer = searchForward(
            cut_, equation_, context_.budget,
            {.longest = static_cast<Amount>(std::min<std::size_t>(context_.maxUsefulLength(), longestPlan))});
        isSolved_ = answer.ending == SearchOutcome::found;
        take(answer);
    }
    if (hasTravel_) {
        searchBack();
    }
}

void RelaxedSearchStages::searchForAny() {
    if (isSolved_ && cut_.unknown.empty()) {
        return;
    }
    Relaxation known = cut_;
    // Remove the actions that need the fact `anything`. Such an action only assumes that a rule which the
    // relaxation does not know will help, so a relaxed plan that uses the action is unlikely to work.
    std::erase_if(known.actions, [&](const RelaxedAction& action) {
        return std::ranges::any_of(action.needs, [&](const Need& need) {
            return known[need.quantity].kind == QuantityKind::anything;
        });
    });
    const StateEquation equation(known);
    if (!context_.hasPlan()) {
        const RelaxedSearchResult backchained{.plan = BackchainingPlanner(known).planForTheGoal()};
        // The BackchainingPlanner visits no states, so the state limit does not restrict it. To respect the
        // limit anyway, discard a plan that has more steps than the limit has states.
        if (backchained.plan && backchained.plan->size() <= context_.budget.total()) {
            offer(known, backchained);
        }
    }
    for (const bool isGreedy : {false, true}) {
        if (!context_.isSettled() && (isGreedy || !cut_.unknown.empty())) {
            context_.beginSearch();
            offer(known, searchForward(known, equation, context_.budget, {.isGreedy = isGreedy}));
        }
    }
}

void RelaxedSearchStages::searchWithGear() {
    constexpr std::size_t mostPieces = 24;
    if (context_.isSettled() || std::ranges::none_of(cut_.actions, [&](const RelaxedAction& action) {
            return dependsOnStats(cut_, action);
        })) {
        return;
    }
    std::vector<QuantityId> pieces = context_.relaxation.allOfKind(QuantityKind::worn);
    std::erase_if(pieces, [&](QuantityId worn) {
        return !context_.relaxation[worn].isReachable ||
               !context_.facts().gear.contains(context_.relaxation[worn].item);
    });
    for (const RelaxedAction& action : context_.relaxation.actions) {
        // A consumable that raises a stat, such as a potion of strength, is tried like a piece of gear. Each
        // element of `pieces` is a quantity that says "this piece is in effect". For gear, that is the `worn`
        // quantity. For a consumable, it is the `stepHasRun` quantity that becomes true when the consumable
        // raises the stat.
        const bool isAConsumable = action.move.item && action.move.kind->purpose == Purpose::hasEffects &&
                                   !action.move.entity && context_.facts().gear.contains(action.move.item);
        if (!isAConsumable) {
            continue;
        }
        for (const Gain& gain : action.gains) {
            if (context_.relaxation[gain.quantity].kind == QuantityKind::stepHasRun) {
                pieces.push_back(gain.quantity);
            }
        }
    }
    pieces.resize(std::min(pieces.size(), mostPieces));
    Relaxation best = context_.relaxation;
    for (std::size_t index = 0; index < pieces.size() && !context_.isSettled(); ++index) {
        Relaxation geared = best;

        for (RelaxedAction& action : geared.actions) {
            if (dependsOnStats(geared, action) &&
                (!action.move.item || action.move.item != geared[pieces[index]].item)) {
                action.needs.push_back({pieces[index]});
            }
        }
        const Relaxation cut = geared.cutToGoal();
        const std::size_t before = context_.maxUsefulLength();
        context_.beginSearch();
        RelaxedSearchResult answer = searchForward(cut, StateEquation(cut), context_.budget);
        answer.plan =
            answer.ending == SearchOutcome::gaveUp ? BackchainingPlanner(cut).planForTheGoal() : answer.plan;
        if (answer.plan) {
            context_.refineAndOffer(abstractStepsOf(cut, *answer.plan),
                                    context_.budget.total() / (detourDivisor * 4));
        }
        if (context_.maxUsefulLength() < before || (answer.plan && !context_.hasPlan())) {
            best = std::move(geared);
        }
    }
}

void RelaxedSearchStages::searchWithSmallBag(DropPickupRule dropModel, BagSearchThoroughness mode) {
    const bool isGreedy = mode == BagSearchThoroughness::greedy;
    const bool isDue = !context_.isSettled() && (isGreedy || isSolved_);
    std::optional<BagLimitedRelaxation> small =
        isDue ? withSmallBag(context_.relaxation, cut_, context_.session, context_.actor, dropModel)
              : std::nullopt;
    if (!small) {
        return;
    }
    context_.beginSearch();
    small->limit.dropsAhead = small->limit.dropsAhead && mode == BagSearchThoroughness::thorough;
    const StateEquation equation(small->relaxation);
    const RelaxedSearchResult answer =
        searchForward(small->relaxation, equation, context_.budget,
                      {isGreedy, &small->limit,
                       static_cast<Amount>(std::min<std::size_t>(context_.maxUsefulLength(), longestPlan))});
    // This search may raise the lower bound, but never proves the goal impossible. A real plan might avoid
    // the bag's limit by using an item straight from another entity's container, as in `use chest:0 on door`,
    // and this search does not model such a step.
    if (mode == BagSearchThoroughness::thorough && answer.bound <= longestPlan) {
        context_.raiseBound(answer.bound, false);
    }
    offer(small->relaxation, answer);
}

void RelaxedSearchStages::checkAffordability() {
    if (context_.hasPlan() || isSolved_) {
        return;
    }
    context_.beginSearch();
    if (isGoalUnaffordable(cut_, context_.budget)) {
        context_.proveImpossible();
    }
}

}  // namespace satchel::core
