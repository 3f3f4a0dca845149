#include <array>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool setOpen(Act& act, EntityId entity, bool isOpen) {
    if (!mayReach(act, entity)) {
        return false;
    }
    const Entity& thing = act.world[entity];
    if (!thing.lid) {
        return act.refuse(Code::noEffect, "{} does not open or close{}", entity,
                          thing.isLocked() ? "; it is a lock, so use its key on it" : "");
    }
    if (thing.lid->open == isOpen) {
        return act.refuse(Code::noChange, "{} is {} already", entity, isOpen ? "open" : "closed");
    }
    if (isOpen && thing.isLocked()) {
        return refuseLocked(act, entity);
    }
    if (act.mayStopWhenSure() && !thing.traits().hasHook(isOpen ? Hook::open : Hook::close)) {
        return true;
    }
    act.world.update(entity, [&](Entity& lidded) { lidded.lid->open = isOpen; });
    act.emit(entity, {.type = isOpen ? Event::Type::opened : Event::Type::closed});
    act.trigger(entity, isOpen ? Hook::open : Hook::close);
    return true;
}

bool open(Call& call) {
    const EntityId entity = call.entity();
    return entity && setOpen(call.act, entity, true);
}

bool close(Call& call) {
    const EntityId entity = call.entity();
    return entity && setOpen(call.act, entity, false);
}

bool hasLid(const Entity& thing) {
    return thing.lid.has_value();
}

void sayOpenOrClose(const Phrasing& say, std::string& out, const Move& move) {
    say.appendEntity(out += say.world[move.entity].isClosed() ? "open " : "close ", move.entity);
}

/// This move opens a closed thing, and closes an open thing.
constexpr MoveKind lidMove = {
    .turn = 70,
    .purpose = Purpose::opens,
    .offer = offerOnThings<hasLid>,
    .rule = [](Act& act,
               const Move& move) { return setOpen(act, move.entity, act.world[move.entity].isClosed()); },
    .words = sayOpenOrClose,
    .hints = {{{30, hintOnThing<hasLid>}}},
};

}  // namespace

std::span<const VerbRow> openVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"open ENTITY",
         Audience::player,
         open,
         "Opens a container or a door, unless it is locked.",
         "open chest",
         {.move = &lidMove, .effect = VerbEffect::opens}},
        {"close ENTITY",
         Audience::player,
         close,
         "`close` shuts a container or a door.",
         "close chest",
         {.effect = VerbEffect::closes}},
    });
    return rows;
}

}  // namespace satchel::core
