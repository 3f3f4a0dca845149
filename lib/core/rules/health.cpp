#include "rules/health.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "rules/loot.hpp"
#include "rules/stats.hpp"

namespace satchel::core {

double setHealth(Act& act, EntityId entity, double health) {
    const double before = act.world[entity].health->current;
    const double after = std::clamp(health, 0.0, maximumHealth(act.world, entity));
    if (after == before) {
        return 0;
    }
    act.world.update(entity, [&](Entity& living) { living.health->current = after; });
    if (after == 0) {
        act.emit(entity, {.type = Event::Type::died});
        dropLoot(act, entity);
        act.trigger(entity, Hook::death);
    }
    return roundToMillionths(after - before);
}

void fillHealthIfUnset(World& world, EntityId entity) {
    if (world[entity].health && world[entity].health->current == Health::full) {
        const double maximum = maximumHealth(world, entity);
        world.update(entity, [&](Entity& living) { living.health->current = maximum; });
    }
}

void heal(Act& act, EntityId entity, double amount) {
    const double gained =
        setHealth(act, entity, roundToMillionths(act.world[entity].health->current + amount));
    const EntityId healer = act.actorIfAny();
    act.emit(entity,
             {.type = Event::Type::healed, .by = healer ? act.world[healer].id : "", .amount = gained});
}

bool isLiving(Act& act, EntityId entity) {
    return act.world[entity].isAlive() ||
           act.refuse(Code::noEffect, "{} is {}", entity,
                      act.world[entity].isDead() ? "dead already" : "not alive");
}

bool damageEntity(Act& act, EntityId entity, double amount) {
    if (!isLiving(act, entity)) {
        return false;
    }
    setHealth(act, entity, roundToMillionths(act.world[entity].health->current - amount));
    return true;
}

}  // namespace satchel::core
