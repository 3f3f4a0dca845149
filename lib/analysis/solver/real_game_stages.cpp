#include "solver/real_game_stages.hpp"

#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "session/session.hpp"
#include "solver/bag_room.hpp"
#include "solver/explorer.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

using MoveRelevance = RealSearchOptions::MoveRelevance;

RealSearchResult explore(SolveContext& context, RealSearchOptions options) {
    options.isGoal = [&] { return context.isAtGoal(); };
    return explore(context.session, context.actor, context.facts(), options, context.budget);
}

/// Searches the moves that the RelevanceFilter keeps, in a world where the player's bags are enlarged. The
/// filter leaves out the moves that only make room, and the larger bags make those moves unnecessary. A plan
/// from this search may therefore fail with the real bags. If `borrows` is true, the search also tries verbs
/// on stacks in other entities' containers.
RealSearchResult exploreRelevantMoves(SolveContext& context, bool borrows) {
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
                                                                            : MoveRelevance::skipped;
             },
         .variants = MoveVariants{[&](ItemId item) { return relevance.isNonMonotonic(item); }, borrows, true},
         .ignoresOrder = true,
         .couldMakeRoomIn = couldMakeRoomIn,
         .longest = context.maxUsefulLength()});
}

/// Searches the relevant moves, and records in `context` any plan, lower bound or proof of impossibility that
/// results. Before it declares the goal impossible, this function runs a second search, which also tries
/// verbs on stacks in other entities' containers. Returns false if the first search ran out of states.
bool searchRelevantMovesWithProofs(SolveContext& context) {
    context.beginSearch();
    const RealSearchResult result = exploreRelevantMoves(context, false);
    const auto untriedBoundOf = [](const RealSearchResult& some) {
        return std::min(some.rearrangingBound, some.untriedWaitBound);
    };
    const auto isProof = [&](const RealSearchResult& some) {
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
        context.refineAndOffer(abstractSteps, context.budget.total() / detourDivisor);
    }
    return result.ending != SearchOutcome::gaveUp;
}

/// Searches only the moves that the verb `actions` lists, without trying other counts or slots. The search
/// can prove nothing because it skips moves, but it gets deeper with the same number of states.
void searchListedMoves(SolveContext& context, bool onlyHelpful) {
    context.beginSearch();
    const auto relevanceOf = [&](const Move& move) {
        return !onlyHelpful || context.relevance().helps(move) ? MoveRelevance::helpful
                                                               : MoveRelevance::skipped;
    };
    const RealSearchResult result = explore(context, {.isGoal = {},
                                                      .relevanceOf = relevanceOf,
                                                      .ignoresOrder = true,
                                                      .maxEventsPerWait = 1,
                                                      .longest = context.maxUsefulLength()});
    if (result.ending == SearchOutcome::found) {
        context.offer(result.plan);
    }
}

RealSearchResult exploreEveryMove(SolveContext& context, std::size_t longest, bool borrows,
                                  bool ignoresOrder) {
    const RelevanceFilter& relevance = context.relevance();
    RealSearchResult result = explore(
        context,
        {.isGoal = {},
         .relevanceOf =
             [&](const Move& move) {
                 return longest == anyLength || relevance.helps(move) ? MoveRelevance::helpful
                                                                      : MoveRelevance::unpromising;
             },
         .variants =
             MoveVariants{.borrows = borrows, .ignoresOrder = ignoresOrder, .points = context.facts().points},
         .ignoresOrder = ignoresOrder,
         .watchesOrder = ignoresOrder,
         .longest = longest,
         .maxUnpromisingMoves = longest - context.leastHelpful()});
    if (result.ending == SearchOutcome::found) {
        context.offer(result.plan);
    }
    // With `ignoresOrder`, the search treats states as equal if they differ only in which slots hold the
    // stacks. Repeat the search without it if that may have hidden a useful plan.
    // - If a plan is known, only a shorter plan is useful, and `stackOrderBound` says if one may be hidden.
    // - If no plan is known, the question is whether any plan exists. Suppose that a hidden plan needs two
    //   stacks of one item in the opposite order. Then a longer plan exists too, which swaps the two stacks
    //   with extra moves. The search would have found that plan, because it does tell those two orders apart.
    //   But it does not tell apart the orders of different items, such as "oak, pine, oak" and "oak, oak,
    //   pine". So repeat only if `interleavingBound` says that such an order may matter.
    const bool needsOrder = context.hasPlan()
                                ? result.stackOrderBound <= std::min(longest, context.maxUsefulLength())
                                : result.interleavingBound != anyLength;
    if (ignoresOrder && needsOrder && result.ending != SearchOutcome::gaveUp) {
        return exploreEveryMove(context, std::min(longest, context.maxUsefulLength()), borrows, false);
    }
    result.bound = ignoresOrder ? std::min(result.bound, result.stackOrderBound) : result.bound;
    return result;
}

/// Searches every move for a plan of at most `longest` steps, and records in `context` any plan, lower bound
/// or proof of impossibility that results. Returns false if the search ran out of states.
bool searchEveryMove(SolveContext& context, std::size_t longest, bool borrows) {
    const SceneAnalysis& facts = context.facts();
    const RealSearchResult result = exploreEveryMove(context, longest, borrows, !facts.orderMatters);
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
    // This is iterative deepening: each round allows plans that are one step longer. Every plan needs at
    // least `leastHelpful()` relevant moves, so a plan of `longest` steps has at most
    // `longest - leastHelpful()` irrelevant moves. The search prunes the paths that have more.
    for (std::size_t longest = context_.bound();
         !context_.isSettled() && longest <= context_.maxUsefulLength(); ++longest) {
        if (!searchEveryMove(context_, longest, false)) {
            return context_.gap.clear();
        }
    }
}

}  // namespace satchel::core
