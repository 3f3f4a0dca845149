#include "support/holdings.hpp"

#include "rules/reach.hpp"
#include "serialization/json.hpp"
#include "session/session.hpp"
#include "support/game.hpp"

namespace satchel::test {

core::Census carriedBy(const core::World& world, const std::string& id) {
    std::vector<core::EntityId> holders = {world.findEntity(id)};
    listEntitiesWithin(world, holders.front(), holders);
    core::Census census;
    for (const core::EntityId holder : holders) {
        for (const core::ContainerId container : world[holder].containers().all) {
            world.forEachStack(container, [&](int /*index*/, const core::Stack& stack) {
                countWithGems(world.toRecord(stack), 1, census);
            });
        }
    }
    return census;
}

std::map<std::string, std::int64_t> copiesAndCoinsIn(const core::World& world) {
    std::map<std::string, std::int64_t> counts;
    for (const auto& [item, count] : takeCensus(world)) {
        counts[world[item].id] = count;
    }
    for (const core::EntityId entity : world.entitiesById()) {
        counts["coins"] += world[entity].coins();
    }
    return counts;
}

core::Census withAdditions(core::Census census, const Patch& patch) {
    for (const auto& [item, count] : takeCensus(Game(toJson(patch.additions)).session().world())) {
        census[item] += count;
    }
    return census;
}

}  // namespace satchel::test
