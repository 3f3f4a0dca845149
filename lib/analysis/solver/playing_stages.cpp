#include "solver/playing_stages.hpp"

#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "session/session.hpp"
#include "solver/explorer.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

using MoveRelevance = ExploreOptions::MoveRelevance;

ExploreResult explore(SolveContext& context, ExploreOptions options) {
    options.isGoal = [&] { return context.isAtGoal(); };
    return explore(context.session, context.actor, context.facts(), options, context.budget);
}

/// Searches the relevant moves with enlarged bags. This is a relaxation too: it differs from the real game
/// only in how much room the player has.
ExploreResult exploreRelevantMoves(SolveContext& context, bool borrows) {
    World& world = context.session.world();
    const RelevanceFilter& relevance = context.relevance();
    const auto couldMakeRoomIn = [&](EntityId owner) {
        const auto isInTheWay = [&](int /*index*/, const Stack& stack) {
            return !relevance.matters(stack.item);
        };
        return isWithin(world, owner, context.actor) ||
               std::ranges::any_of(world[owner].containers().all, [&](ContainerId id) {
                   return !hasLikeSlots(world[id]) || world.findStack(id, isInTheWay);
               });
    };
    const std::vector<bool> neverFits = findWhatNeverFits(world, context.actor);
    const auto bringsWhatNeverFits = [&](const Move& move) {
        const auto isTooBig = [&](const StackRecord& stack) { return neverFits[stack.item.index()]; };
        const Purpose purpose = move.kind->purpose;
        return move.recipe ? std::ranges::any_of(world.catalog()[move.recipe].exchange.gives, isTooBig)
                           : (purpose == Purpose::fetches || purpose == Purpose::buys) &&
                                 neverFits[itemOf(world, move).index()];
    };
    const Undoing undoing(world);
    makeBagsRoomy(world, context.actor);
    return explore(
        context,
        {.isGoal = {},
         .relevanceOf =
             [&](const Move& move) {
                 return relevance.helps(move) && !bringsWhatNeverFits(move) ? MoveRelevance::helpful
                                                                            : MoveRelevance::none;
             },
         .variants = MoveVariants{[&](ItemId item) { return relevance.isNonMonotonic(item); }, borrows, true},
         .ignoresOrder = true,
         .couldMakeRoomIn = couldMakeRoomIn,
         .longest = context.maxUsefulLength()});
}

/// Returns whether the search finished within its budget.
bool searchRelevantMovesWithProofs(SolveContext& context) {
    constexpr std::size_t detourShare = 100;
    context.beginSearch();
    const ExploreResult result = exploreRelevantMoves(context, false);
    const auto untriedBoundOf = [](const ExploreResult& some) {
        return std::min(some.rearrangingBound, some.untriedWaitBound);
    };
    const auto isProof = [&](const ExploreResult& some) {
        return some.ending == SearchOutcome::exhausted && untriedBoundOf(some) == anyLength;
    };
    if (!context.hasPlan() && isProof(result)) {
        context.beginSearch();
        if (isProof(exploreRelevantMoves(context, true))) {
            context.proveImpossible();
        }
        return true;
    }
    const std::size_t bound = result.ending == SearchOutcome::exhausted && context.hasPlan()
                                  ? context.maxUsefulLength() + 1
                                  : result.bound;
    context.raiseBound(std::min(bound, untriedBoundOf(result)), true);
    if (result.ending == SearchOutcome::found) {
        std::vector<AbstractStep> abstractSteps(result.plan.size());
        for (std::size_t index = 0; index < abstractSteps.size(); ++index) {
            abstractSteps[index].text = result.plan[index];
        }
        context.offer(result.plan);
        context.refineAndOffer(abstractSteps, context.budget.total() / detourShare);
    }
    return result.ending != SearchOutcome::gaveUp;
}

/// Searches only the moves that the verb `actions` lists. This proves nothing, but with fewer moves the
/// search gets deeper.
void searchListedMoves(SolveContext& context, bool onlyHelpful) {
    context.beginSearch();
    const auto relevanceOf = [&](const Move& move) {
        return !onlyHelpful || context.relevance().helps(move) ? MoveRelevance::helpful : MoveRelevance::none;
    };
    const ExploreResult result = explore(context, {.isGoal = {},
                                                   .relevanceOf = relevanceOf,
                                                   .ignoresOrder = true,
                                                   .maxEventsPerWait = 1,
                                                   .longest = context.maxUsefulLength()});
    if (result.ending == SearchOutcome::found) {
        context.offer(result.plan);
    }
}

ExploreResult exploreEveryMove(SolveContext& context, std::size_t longest, bool borrows, bool ignoresOrder) {
    const RelevanceFilter& relevance = context.relevance();
    ExploreResult result = explore(
        context,
        {.isGoal = {},
         .relevanceOf =
             [&](const Move& move) {
                 return longest == anyLength || relevance.helps(move) ? MoveRelevance::helpful
                                                                      : MoveRelevance::idle;
             },
         .variants =
             MoveVariants{.borrows = borrows, .ignoresOrder = ignoresOrder, .points = context.facts().points},
         .ignoresOrder = ignoresOrder,
         .watchesOrder = ignoresOrder,
         .longest = longest,
         .maxIdleMoves = longest - context.leastHelpful()});
    if (result.ending == SearchOutcome::found) {
        context.offer(result.plan);
    }
    // The search is repeated without `ignoresOrder` if ignoring the order of stacks may have missed a useful
    // plan. When a plan is known, only a shorter plan is useful. When no plan is known, a plan of any length
    // is useful, so the player can spend extra steps on swapping stacks. The order then matters only in the
    // case that `interleavingBound` describes.
    const bool needsOrder = context.hasPlan()
                                ? result.stackOrderBound <= std::min(longest, context.maxUsefulLength())
                                : result.interleavingBound != anyLength;
    if (ignoresOrder && needsOrder && result.ending != SearchOutcome::gaveUp) {
        return exploreEveryMove(context, std::min(longest, context.maxUsefulLength()), borrows, false);
    }
    result.bound = ignoresOrder ? std::min(result.bound, result.stackOrderBound) : result.bound;
    return result;
}

/// Returns whether the search finished within its budget.
bool searchEveryMove(SolveContext& context, std::size_t longest, bool borrows) {
    const SceneFacts& facts = context.facts();
    const ExploreResult result = exploreEveryMove(context, longest, borrows, !facts.orderMatters);
    const bool isExhausted = result.ending == SearchOutcome::exhausted;
    const std::size_t doubt = facts.gap.empty() ? result.untriedWaitBound : 1;
    if (!isExhausted || context.hasPlan()) {
        context.raiseBound(
            std::min(doubt, !isExhausted ? result.bound : std::min(longest, context.maxUsefulLength()) + 1),
            false);
    } else if (borrows && doubt == anyLength) {
        context.proveImpossible();
    }
    if (doubt != anyLength && result.ending != SearchOutcome::gaveUp && (context.hasPlan() || borrows)) {
        context.gap =
            facts.gap.empty() ? "it tries only some of the times that a player can wait for" : facts.gap;
    }
    return result.ending != SearchOutcome::gaveUp;
}

}  // namespace

void RealGameStages::searchWithShortWaits() {
    if (context_.facts().hasTicks) {
        searchListedMoves(context_, true);
    }
}

void RealGameStages::searchRelevantMoves() {
    hasFinishedRelevantMoves_ = context_.facts().obstacle.empty() && searchRelevantMovesWithProofs(context_);
}

void RealGameStages::searchRelevantListedMoves() {
    if (!hasFinishedRelevantMoves_) {
        searchListedMoves(context_, true);
    }
}

void RealGameStages::searchAllListedMoves() {
    if (!context_.hasPlan()) {
        searchListedMoves(context_, false);
    }
}

void RealGameStages::searchExhaustively() {
    if (context_.hasPlan()) {
        return;
    }
    hasSearchedExhaustively_ = true;
    context_.beginSearch();
    if (searchEveryMove(context_, anyLength, false) && !context_.hasPlan()) {
        searchEveryMove(context_, anyLength, true);
    }
}

void RealGameStages::searchForShorterPlan() {
    if (hasSearchedExhaustively_) {
        return;
    }
    context_.beginSearch();
    // Each round allows plans that are one step longer. The number of relevant moves that a plan is known to
    // need stays the same, so each round allows one more irrelevant move.
    for (std::size_t longest = context_.bound();
         !context_.isSettled() && longest <= context_.maxUsefulLength(); ++longest) {
        if (!searchEveryMove(context_, longest, false)) {
            return context_.gap.clear();
        }
    }
}

}  // namespace satchel::core
