#include <algorithm>
#include <array>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/health.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool hitEntity(Act& act, EntityId entity) {
    if (!mayReach(act, entity) || !isLiving(act, entity)) {
        return false;
    }
    if (act.isBound && entity == act.actor()) {
        return act.refuse(Code::noEffect, "you cannot hit yourself");
    }
    constexpr std::string_view damageStat = "damage";
    const double damage = hasStat(act.world, act.actor(), damageStat)
                              ? std::max(statValue(act.world, act.actor(), damageStat), 0.0)
                              : 1;
    act.emit(entity, {.type = Event::Type::hit, .by = act.self().id, .amount = damage});
    act.trigger(entity, Hook::hit);
    return damageEntity(act, entity, damage);
}

bool hit(Call& call) {
    const EntityId entity = call.entity();
    return entity && hitEntity(call.act, entity);
}

bool canBeHit(const Entity& thing) {
    return thing.isAlive();
}

constexpr MoveKind hitMove = {
    .turn = 90,
    .purpose = Purpose::hits,
    .offer = offerOnThings<canBeHit>,
    .rule = [](Act& act, const Move& move) { return hitEntity(act, move.entity); },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendEntity(out += "hit ", move.entity); },
    .hints = {{{60, hintOnThing<canBeHit>}}},
};

}  // namespace

std::span<const VerbRow> hitVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"hit ENTITY",
         Audience::player,
         hit,
         "`hit` lowers another living entity's health by the actor's `damage` stat, or by 1 if the actor has "
         "no such stat.",
         "hit rat",
         {.move = &hitMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
