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

    Value entities = Value::map();
    for (const EntityId entity : world.entitiesById()) {
        EntitySpec spec = specOf(world, entity, Stacks::with);
        const std::span<const std::string> aliases = world.aliasesOfEntity(world[entity].id);
        spec.aliases.assign(aliases.begin(), aliases.end());
        std::ranges::sort(spec.aliases);
        entities.add(world[entity].id, writeBlueprint(writer, spec));
    }

    Value snapshot = Value::map().add("satchel", formatVersion).addAll(writeRecord(writer, settings));
    snapshot.addAll(writeDefinitions(world));
    return snapshot.add(entitiesKey, std::move(entities));
}

}  // namespace satchel::core
