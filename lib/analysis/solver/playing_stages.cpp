#include "solver/playing_stages.hpp"

#include "model/undoing.hpp"
#include "rules/reach.hpp"
#include "session/session.hpp"
#include "solver/explorer.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

using Worth = Expedition::Worth;

Exploration explore(CaseFile& file, Expedition expedition) {
    expedition.isThere = [&] { return file.isAtGoal(); };
    return explore(file.session, file.actor, file.survey(), expedition, file.budget);
}

/// That is an easier game too, which differs from the real one only in room.
Exploration exploreFocused(CaseFile& file, bool borrows) {
    World& world = file.session.world();
    const Focus& focus = file.focus();
    const auto couldMakeRoomIn = [&](EntityId owner) {
        const auto isInTheWay = [&](int /*index*/, const Stack& stack) { return !focus.matters(stack.item); };
        return isWithin(world, owner, file.actor) ||
               std::ranges::any_of(world[owner].containers().all, [&](ContainerId id) {
                   return !hasLikeSlots(world[id]) || world.findStack(id, isInTheWay);
               });
    };
    const std::vector<bool> neverFits = findWhatNeverFits(world, file.actor);
    const auto bringsWhatNeverFits = [&](const Move& move) {
        const auto isTooBig = [&](const StackRecord& stack) { return neverFits[stack.item.index()]; };
        const Purpose purpose = move.kind->purpose;
        return move.recipe ? std::ranges::any_of(world.catalog()[move.recipe].exchange.gives, isTooBig)
                           : (purpose == Purpose::fetches || purpose == Purpose::buys) &&
                                 neverFits[itemOf(world, move).index()];
    };
    const Undoing undoing(world);
    makeBagsRoomy(world, file.actor);
    return explore(
        file, {.isThere = {},
               .worthOf =
                   [&](const Move& move) {
                       return focus.helps(move) && !bringsWhatNeverFits(move) ? Worth::helpful : Worth::none;
                   },
               .latitude = Latitude{[&](ItemId item) { return focus.isDelicate(item); }, borrows, true},
               .ignoresOrder = true,
               .couldMakeRoomIn = couldMakeRoomIn,
               .longest = file.longestOfUse()});
}

/// Gives whether it has tried all that it was to.
bool searchFocused(CaseFile& file) {
    constexpr std::size_t share = 3;
    constexpr std::size_t detourShare = 100;
    file.allow(share);
    const Exploration result = exploreFocused(file, false);
    const auto doubtIn = [](const Exploration& some) { return std::min(some.trickFrom, some.waitFrom); };
    const auto isProof = [&](const Exploration& some) {
        return some.ending == Ending::exhausted && doubtIn(some) == anyLength;
    };
    if (!file.hasPlan() && isProof(result)) {
        file.allow(share);
        if (isProof(exploreFocused(file, true))) {
            file.proveImpossible();
        }
        return true;
    }
    const std::size_t bound =
        result.ending == Ending::exhausted && file.hasPlan() ? file.longestOfUse() + 1 : result.bound;
    file.raiseBound(std::min(bound, doubtIn(result)), true);
    if (result.ending == Ending::found) {
        std::vector<Intent> intents(result.plan.size());
        for (std::size_t index = 0; index < intents.size(); ++index) {
            intents[index].text = result.plan[index];
        }
        file.offer(result.plan);
        file.offerToFollow(intents, file.budget.total() / detourShare);
    }
    return result.ending != Ending::gaveUp;
}

/// It proves nothing, but with fewer moves it gets further.
void searchListedMoves(CaseFile& file, bool onlyHelpful, std::size_t share = 6) {
    file.allow(share);
    const auto worthOf = [&](const Move& move) {
        return !onlyHelpful || file.focus().helps(move) ? Worth::helpful : Worth::none;
    };
    const Exploration result = explore(file, {.isThere = {},
                                              .worthOf = worthOf,
                                              .ignoresOrder = true,
                                              .mostMoments = 1,
                                              .longest = file.longestOfUse()});
    if (result.ending == Ending::found) {
        file.offer(result.plan);
    }
}

Exploration exploreEveryMove(CaseFile& file, std::size_t longest, bool borrows, bool ignoresOrder) {
    const Focus& focus = file.focus();
    Exploration result = explore(
        file, {.isThere = {},
               .worthOf =
                   [&](const Move& move) {
                       return longest == anyLength || focus.helps(move) ? Worth::helpful : Worth::idle;
                   },
               .latitude =
                   Latitude{.borrows = borrows, .ignoresOrder = ignoresOrder, .points = file.survey().points},
               .ignoresOrder = ignoresOrder,
               .watchesOrder = ignoresOrder,
               .longest = longest,
               .mostIdle = longest - file.leastHelpful});
    if (result.ending == Ending::found) {
        file.offer(result.plan);
    }
    // A player can swap stacks at will, so their order can lengthen a plan but not rule one out.
    const bool needsOrder = file.hasPlan() ? result.orderFrom <= std::min(longest, file.longestOfUse())
                                           : result.mixesFrom != anyLength;
    if (ignoresOrder && needsOrder && result.ending != Ending::gaveUp) {
        return exploreEveryMove(file, std::min(longest, file.longestOfUse()), borrows, false);
    }
    result.bound = ignoresOrder ? std::min(result.bound, result.orderFrom) : result.bound;
    return result;
}

/// Gives whether it has tried all that it was to.
bool searchEveryMove(CaseFile& file, std::size_t longest, bool borrows) {
    const Survey& survey = file.survey();
    const Exploration result = exploreEveryMove(file, longest, borrows, !survey.orderMatters);
    const bool isExhausted = result.ending == Ending::exhausted;
    const std::size_t doubt = survey.gap.empty() ? result.waitFrom : 1;
    if (!isExhausted || file.hasPlan()) {
        file.raiseBound(
            std::min(doubt, !isExhausted ? result.bound : std::min(longest, file.longestOfUse()) + 1), false);
    } else if (borrows && doubt == anyLength) {
        file.proveImpossible();
    }
    if (doubt != anyLength && result.ending != Ending::gaveUp && (file.hasPlan() || borrows)) {
        file.gap =
            survey.gap.empty() ? "it tries only some of the times that a player can wait for" : survey.gap;
    }
    return result.ending != Ending::gaveUp;
}

}  // namespace

void runPlayingStages(CaseFile& file) {
    constexpr std::size_t shareForProof = 10;

    if (file.survey().hasTicks) {
        // The searches that prove try many lengths of wait, and so see less far.
        searchListedMoves(file, true, 2 * shareForProof);
    }
    if (!file.isSettled() && !(file.survey().obstacle.empty() && searchFocused(file)) && !file.isSettled()) {
        searchListedMoves(file, true);
    }
    if (!file.isSettled() && !file.hasPlan()) {
        searchListedMoves(file, false);
    }
    file.allow(file.hasPlan() ? shareForProof : 1);
    if (!file.isSettled() && !file.hasPlan()) {
        if (searchEveryMove(file, anyLength, false) && !file.hasPlan()) {
            searchEveryMove(file, anyLength, true);
        }
        return;
    }
    // Each longer plan has room for one more move that does not help.
    for (std::size_t longest = file.bound(); !file.isSettled() && longest <= file.longestOfUse(); ++longest) {
        if (!searchEveryMove(file, longest, false)) {
            return file.gap.clear();
        }
    }
}

}  // namespace satchel::core
