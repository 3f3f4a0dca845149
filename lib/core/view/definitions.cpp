#include "view/definitions.hpp"

#include "model/specs.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"

namespace satchel::core {

Value writeDefinitions(const World& world) {
    const Catalog& catalog = world.catalog();
    const Writer writer{&catalog, Writer::Part::all, world.now()};
    Value items;
    forEachItem(world,
                [&](ItemId /*id*/, const ItemDef& item) { items.add(item.id, writeRecord(writer, item)); });
    const auto byId = [&](const auto& definitions) {
        Value written;
        for (const auto& definition : definitions) {
            written.add(definition.id, writeRecord(writer, definition));
        }
        return written;
    };
    const auto tablesOfRecipes = std::ranges::find(catalog.lootTables, true, &LootTable::isOfARecipe);
    Value enchantments;
    for (const auto& [id, bonus] : catalog.enchantments) {
        enchantments.add(id, writeRecord(writer, bonus));
    }
    Value components;
    for (const auto& [id, component] : catalog.components) {
        components.add(id, withNamesAsText(component->source, shapeOf<EntitySpec>()));
    }
    return Value::map()
        .addUnlessEmpty("items", std::move(items))
        .addUnlessEmpty("enchantments", std::move(enchantments))
        .addUnlessEmpty("recipes", byId(catalog.recipes))
        .addUnlessEmpty("sets", byId(catalog.sets))
        .addUnlessEmpty("lootTables", byId(std::span(catalog.lootTables.begin(), tablesOfRecipes)))
        .addUnlessEmpty("components", std::move(components));
}

}  // namespace satchel::core
