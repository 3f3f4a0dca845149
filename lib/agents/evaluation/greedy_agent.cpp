#include "evaluation/greedy_agent.hpp"

#include "evaluation/wish_list.hpp"
#include "moves/phrasing.hpp"
#include "rules/reach.hpp"
#include "session/trials.hpp"

namespace satchel::core {
namespace {

/// How promising a move is, from the most to the least.
enum class Promise : std::uint8_t {
    meetsTheGoal,
    fetchesAWish,
    paysForAWish,
    looksAround,
    makesRoom,
    movesOn,
    none
};

ItemId itemMovedBy(const World& world, const Move& move) {
    if (move.stack.container) {
        return world[move.stack].item;
    }
    return move.item || !move.entity ? move.item : world[move.entity].asStack().item;
}

int freeSlotsOf(const World& world, EntityId player) {
    int free = 0;
    for (const ContainerId container : world[player].containers().carried) {
        free += world[container].freeSlots();
    }
    return free;
}

Promise promiseOf(const World& world, const Move& move, const WishList& wishes, int freeSlots) {
    const auto onlyIf = [](bool holds, Promise promise) { return holds ? promise : Promise::none; };
    const ItemId item = itemMovedBy(world, move);
    switch (move.kind->purpose) {
        case Purpose::wears:
            return onlyIf(wishes.asksToWear(item), Promise::meetsTheGoal);
        case Purpose::putsAway:
            return onlyIf(wishes.asksToDeliver(item, move.entity), Promise::meetsTheGoal);
        case Purpose::teaches:
            return Promise::fetchesAWish;
        case Purpose::fetches:
            // An item that nothing asks for yet may be a key to a lock that is still unseen, or fetch a
            // price.
            return wishes.lacks(item)
                       ? Promise::fetchesAWish
                       : onlyIf(freeSlots > 1 || (freeSlots == 1 && world[item].price), Promise::looksAround);
        case Purpose::followsARecipe:
            return onlyIf(std::ranges::any_of(world.catalog()[move.recipe].products,
                                              [&](ItemId made) { return wishes.lacks(made); }),
                          Promise::paysForAWish);
        case Purpose::buys:
            return onlyIf(wishes.lacks(item), Promise::paysForAWish);
        case Purpose::hasEffects:
            return onlyIf(move.entity && wishes.isWorthPaying(move.entity), Promise::paysForAWish);
        case Purpose::sells:
            return onlyIf(wishes.asksToSell(item) || !wishes.asksFor(item), Promise::looksAround);
        case Purpose::opens:
            return onlyIf(world[move.entity].isClosed(), Promise::looksAround);
        case Purpose::hits:
            return onlyIf(!world[move.entity].holder, Promise::looksAround);
        case Purpose::setsDown:
            return onlyIf(freeSlots == 0 && !wishes.asksFor(item) && !world[item].price, Promise::makesRoom);
        case Purpose::goes:
            return Promise::movesOn;
        default:
            return Promise::none;
    }
}

}  // namespace

std::string GreedyAgent::nextStep(Session& session) {
    const World& world = session.world();
    const EntityId player = session.player();
    std::vector<EntityId> inView;
    if (session.settings().task->reveal) {
        inView = world.entitiesById();
    } else {
        listThingsInView(world, player, inView);
    }
    seen_.insert(inView.begin(), inView.end());
    const WishList wishes(session, seen_, settled_);
    const int freeSlots = freeSlotsOf(world, player);
    const Phrasing phrasing(world, player);

    // A step that has been taken this often in one place is no longer preferred to leaving.
    constexpr int patience = 6;
    std::tuple<bool, Promise, int> bestRank(true, Promise::none, 0);
    std::string best = "wait 1";
    ItemId settledByBest;
    forEachLegalMove(session, player, [&](const Move& move) {
        const Promise promise = promiseOf(world, move, wishes, freeSlots);
        if (promise == Promise::none) {
            return;
        }
        std::string step = phrasing.textOf(move);
        const int tries = tries_[{placeOf(world, player), step}];
        if (const std::tuple rank(tries >= patience && promise != Promise::movesOn, promise, tries);
            rank < bestRank) {
            bestRank = rank;
            best = std::move(step);
            settledByBest = promise == Promise::meetsTheGoal ? itemMovedBy(world, move) : ItemId();
        }
    });
    ++tries_[{placeOf(world, player), best}];
    settled_.insert(settledByBest);
    return best;
}

}  // namespace satchel::core
