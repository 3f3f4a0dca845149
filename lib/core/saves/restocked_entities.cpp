#include "saves/restocked_entities.hpp"

#include <map>
#include <set>

#include "rules/ground.hpp"
#include "rules/reach.hpp"

namespace satchel::core {

void withdrawOriginals(Act& act, const Value::Map& records) {
    const World& world = act.world;
    std::map<EntityId, std::vector<const Member*>> shifted;
    std::set<EntityId> originals;
    for (const Member& record : records) {
        const EntityId origin = world.findEntity(record.value[originKey].text());
        const EntityId namesake = world.findEntity(record.key);
        if (origin && namesake && world[namesake].isMade && isWithin(world, namesake, origin)) {
            originals.insert(namesake);
        } else if (origin) {
            shifted[origin].push_back(&record);
        }
    }
    // A patch may have changed the numbers in the ids, so match the remaining records by item.
    for (const auto& [origin, unmatched] : shifted) {
        std::map<ItemId, int> wanted;
        for (const Member* record : unmatched) {
            ++wanted[world.catalog().findItem(record->value["item"].text())];
        }
        std::vector<EntityId> held;
        listEntitiesWithin(world, origin, held);
        for (const EntityId entity : held) {
            if (world[entity].isMade && !originals.contains(entity) &&
                wanted[world[entity].item.item]-- > 0) {
                originals.insert(entity);
            }
        }
    }
    for (const EntityId original : originals) {
        if (world.exists(original)) {
            withdraw(act, original);
        }
    }
}

}  // namespace satchel::core
