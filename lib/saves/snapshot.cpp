#include "saves/snapshot.hpp"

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
    settings.roomPlayers = {};
    for (const auto& [name, save] : world.globals().guests.all()) {
        settings.roomPlayers.add(name, save);
    }

    Value enchantments;
    for (const auto& [id, bonus] : catalog.enchantments) {
        enchantments.add(id, writeRecord(writer, bonus));
    }

    Value components;
    for (const auto& [id, component] : catalog.components) {
        components.add(id, withNamesAsText(component->source, shapeOf<EntitySpec>()));
    }
    Value entities = Value::map();
    for (const EntityId entity : world.entitiesById()) {
        entities.add(world[entity].id, writeBlueprint(writer, specOf(world, entity, Stacks::with)));
    }

    Value snapshot = Value::map().add("satchel", formatVersion).addAll(writeRecord(writer, settings));
    Value definitions = writeDefinitions(world);
    snapshot.addUnlessEmpty("items", definitions["items"])
        .addUnlessEmpty("enchantments", std::move(enchantments));
    snapshot.addAll(definitions.erase("items")).addUnlessEmpty("components", std::move(components));
    return snapshot.add(entitiesKey, std::move(entities));
}

}  // namespace satchel::core
