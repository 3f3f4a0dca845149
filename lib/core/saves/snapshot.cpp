#include "saves/snapshot.hpp"

#include <map>
#include <set>

#include "rules/entity_building.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/writer.hpp"
#include "view/definitions.hpp"

namespace satchel::core {

Value writeSnapshot(const World& world, Settings settings, Words gone) {
    const Catalog& catalog = world.catalog();
    const Writer writer{&catalog, Writer::Part::all, world.now()};
    settings.isSnapshot = true;
    settings.include.clear();
    settings.load.clear();
    settings.script = {};
    settings.show.reset();
    settings.schema = {};
    static_cast<GlobalState&>(settings) = static_cast<const GlobalState&>(world.globals());
    settings.gone = std::move(gone);
    settings.setAside = world.globals().setAside.orEmpty();
    settings.roomPlayers = {};
    for (const auto& [name, save] : world.globals().guests.all()) {
        settings.roomPlayers.add(name, save);
    }

    std::map<std::string, std::set<std::string>> aliasesById;
    for (const auto& [alias, id] : world.entityAliases()) {
        aliasesById[id].insert(alias);
    }
    Value entities = Value::map();
    for (const EntityId entity : world.entitiesById()) {
        EntitySpec spec = specOf(world, entity, Stacks::with);
        if (const auto found = aliasesById.find(world[entity].id); found != aliasesById.end()) {
            spec.aliases.assign(found->second.begin(), found->second.end());
        }
        entities.add(world[entity].id, writeBlueprint(writer, spec));
    }

    Value snapshot = Value::map().add("satchel", formatVersion).addAll(writeRecord(writer, settings));
    snapshot.addAll(writeDefinitions(world));
    return snapshot.add(entitiesKey, std::move(entities));
}

}  // namespace satchel::core
