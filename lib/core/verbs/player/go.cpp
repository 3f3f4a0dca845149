#include <array>
#include <span>

#include "model/name_quoting.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/picking_up.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool refuseNoExit(Act& act, const Place& place, std::string_view name) {
    Words exits;
    for (const auto& exit : place.exits) {
        exits.push_back(exit.first);
    }
    return act.refuse(Code::noExit, "no exit leads {} from here; {}", cite(name),
                      exits.empty() ? "there are none" : "go " + listInProse(exits, "or"));
}

bool goThrough(Act& act, std::string_view name) {
    World& world = act.world;
    const EntityId here = act.self().at;
    const Shared<Place> place = here ? world[here].traits().place : Shared<Place>();
    const Exit* exit = findExit(world, here, name);
    const EntityId beyond = exit != nullptr ? world.findEntity(exit->to) : EntityId();
    if (!beyond || !world[beyond].traits().place) {
        return refuseNoExit(act, place.orEmpty(), name);
    }
    if (const EntityId door = world.findEntity(exit->door); door && world[door].isLocked()) {
        return refuseLocked(act, door);
    } else if (door && world[door].isClosed()) {
        return act.refuse(Code::closed, "{} is closed; open it first", door);
    }
    if (isInPlace(world, beyond, act.actor())) {
        return act.refuse(Code::cycle, "{} would be inside itself", act.actor());
    }
    if (act.mayStopWhenSure()) {
        return true;
    }
    rememberSpawn(world, act.actor());
    world.update(act.actor(), [&](Entity& traveller) { traveller.at = beyond; });
    return true;
}

bool go(Call& call) {
    return goThrough(call.act, call["what"].text);
}

void offerExits(Offers& offers) {
    if (const EntityId place = offers.world[offers.actor].at) {
        const Shared<Place> here = offers.world[place].traits().place;
        for (const auto& exit : here.orEmpty().exits) {
            offers.offer({.exit = exit.first});
        }
    }
}

void hintExits(Hints& hints, EntityId thing) {
    if (const Shared<Place>& place = hints.world[thing].traits().place;
        place && thing == placeOf(hints.world, hints.actor)) {
        for (const auto& exit : place->exits) {
            hints.add({.exit = exit.first});
        }
    }
}

constexpr MoveKind goMove = {
    .turn = 80,
    .purpose = Purpose::goes,
    .offer = offerExits,
    .rule = [](Act& act, const Move& move) { return goThrough(act, foldCase(move.exit)); },
    .words = [](const Phrasing& /*say*/, std::string& out,
                const Move& move) { appendName(out += "go ", move.exit); },
    .hints = {{{.turn = 10, .add = hintExits, .needsReach = false}}},
};

}  // namespace

std::span<const VerbRow> goVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"go EXIT|PLACE",
         Audience::player,
         go,
         "`go` takes the actor through an exit of the current place. If the exit has a door, the door must "
         "be unlocked and open.",
         "go north",
         {.move = &goMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
