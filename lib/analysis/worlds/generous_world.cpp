#include "worlds/generous_world.hpp"

#include "economy/odds.hpp"
#include "worlds/past_rolls.hpp"

namespace satchel::core {

Session generousCopyOf(const Session& session) {
    Session generous = session.independentCopy();
    World& world = generous.world();
    const Catalog& real = session.world().catalog();
    if (real.lootTables.empty()) {
        return generous;
    }
    MaximalHauls hauls(real);
    for (const PastRolls& rolls : listPastRolls(session)) {
        if (isCertain(real, rolls.table)) {
            continue;
        }
        Haul given = haulOf(world, rolls);
        Haul missed;
        for (const auto& [kind, count] : hauls.of(rolls.table)) {
            addTo(missed, kind, std::int64_t{count} * rolls.count - given[kind]);
        }
        addToPastRolls(world, rolls, missed);
    }
    Catalog catalog = real;
    for (std::size_t index = 0; index < catalog.lootTables.size(); ++index) {
        catalog.lootTables[index] = tableThatGives(hauls.of(LootTableId(index)), real.lootTables[index].id);
    }
    world.extendCatalog(Shared(std::move(catalog)));
    return generous;
}

bool hasChance(const World& world) {
    for (std::size_t index = 0; index < world.catalog().lootTables.size(); ++index) {
        if (!isCertain(world.catalog(), LootTableId(index))) {
            return true;
        }
    }
    return false;
}

}  // namespace satchel::core
