#include "rules/timers.hpp"

#include <functional>
#include <optional>

namespace satchel::core {

void endBuffs(World& world, EntityId entity,
              const std::function<bool(const std::string&, const Buff&)>& isOver) {
    Timers timers = world[entity].timers.orEmpty();
    std::size_t ended = 0;
    for (auto& entry : timers.buffs) {
        ended += std::erase_if(entry.second, [&](const Buff& buff) { return isOver(entry.first, buff); });
    }
    if (ended > 0) {
        std::erase_if(timers.buffs, [](const auto& entry) { return entry.second.empty(); });
        world.update(entity, [&](Entity& changed) { changed.setTimers(std::move(timers)); });
    }
}

void advanceClock(World& world, Millis until) {
    Globals globals = world.globals();
    globals.time = until;
    world.setGlobals(std::move(globals));
    const auto hasRunOut = [&](const auto& cooldown) { return cooldown.second <= until; };
    for (const EntityId entity : world.indexedById(IndexKind::timed)) {
        endBuffs(world, entity, [&](const std::string& /*stat*/, const Buff& buff) {
            return buff.until && *buff.until <= until;
        });
        Timers timers = world[entity].timers.orEmpty();
        if (std::erase_if(timers.cooldowns, hasRunOut) > 0) {
            world.update(entity, [&](Entity& changed) { changed.setTimers(std::move(timers)); });
        }
    }
}

std::optional<Millis> nextTick(const World& world, Millis period) {
    const bool hasTickers =
        world.findIndexed(IndexKind::ticking, {}, [](EntityId /*entity*/) { return true; }) != EntityId();
    return hasTickers ? std::optional((world.now() / period + 1) * period) : std::nullopt;
}

std::optional<Millis> nextDeadline(const World& world) {
    std::optional<Millis> next;
    const auto consider = [&](std::optional<Millis> deadline) {
        next = !next || (deadline && *deadline < *next) ? deadline : next;
    };
    world.forEachIndexed(IndexKind::timed, {}, {}, [&](EntityId entity) {
        for (const auto& [key, deadline] : world[entity].timers->cooldowns) {
            consider(deadline);
        }
        for (const auto& [stat, buffs] : world[entity].timers->buffs) {
            for (const Buff& buff : buffs) {
                consider(buff.until);
            }
        }
    });
    return next;
}

}  // namespace satchel::core
