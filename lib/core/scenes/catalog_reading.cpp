#include "scenes/catalog_reading.hpp"

#include <algorithm>
#include <limits>
#include <utility>
#include "scenes/component_reading.hpp"
#include "scenes/item_reading.hpp"
#include "scenes/loot_reading.hpp"

namespace satchel::core {

namespace {

void readRecipes(Reader& reader, const Value& scene, Catalog& catalog) {
    TextMap<std::string_view> idsByFolded;
    const auto readOne = [&](const Member& member) {
        requireNoTwin(idsByFolded, member, "recipe");
        Recipe& recipe = catalog.recipes.emplace_back();
        recipe.id = member.key;
        readRecord(reader, member.value, recipe);
    };
    forEachDefinition(reader, scene, "recipes", limits::recipes, readOne, requireOwnId);
    catalog.sortRecipes();
    for (const Recipe& recipe : catalog.recipes) {
        for (const std::string& alias : recipe.aliases) {
            if (const Recipe& meant = catalog[catalog.findRecipe(alias)]; &meant != &recipe) {
                reader.withinPath("recipes", recipe.id, [&] {
                    reader.warn(scene["recipes"][recipe.id]["aliases"].position(),
                                formatted("the alias {} is a name of the recipe {}, which wins", cite(alias),
                                          cite(meant.id)));
                });
            }
        }
    }
}

void readSets(Reader& reader, const Value& scene, Catalog& catalog) {
    TextMap<std::string_view> idsByFolded;
    const auto readOne = [&](const Member& member) {
        requireNoTwin(idsByFolded, member, "set");
        ItemSet& set = catalog.sets.emplace_back();
        set.id = set.displayName = member.key;
        readRecord(reader, member.value, set);
    };
    forEachDefinition(reader, scene, "sets", limits::items, readOne, requireOwnId);
    std::ranges::sort(catalog.sets, {}, &ItemSet::id);
}

}  // namespace

void requireNoTwin(TextMap<std::string_view>& idsByFolded, const Member& definition, std::string_view noun) {
    if (const auto [twin, isNew] = idsByFolded.emplace(foldCase(definition.key), definition.key); !isNew) {
        failAt(definition.keyPosition(), "differs only in letter case from the {} {}", noun,
               cite(twin->second));
    }
}

CatalogReading readCatalog(const Value& scene, const Compiler& compiler) {
    Catalog catalog;
    Reader reader(catalog, &compiler);
    ItemReader items(reader, catalog);
    catalog.items.reserve(std::min(scene["items"].members().size(), limits::items));
    items.declare(scene);
    items.readEarlyKeys();
    forEachDefinition(
        reader, scene, "enchantments", std::numeric_limits<std::size_t>::max(),
        [&](const Member& member) { readRecord(reader, member.value, catalog.enchantments[member.key]); });
    readSets(reader, scene, catalog);
    readLootTables(reader, scene, catalog);
    readRecipes(reader, scene, catalog);
    addTablesOfRecipes(reader, catalog);
    readComponents(reader, scene, catalog);
    items.readLateKeys();
    checkComponents(reader, catalog);
    catalog.index();
    items.warnOfSharedAliases();
    return {Shared(std::move(catalog)), std::move(reader.errors), std::move(reader.warnings)};
}

void appendItem(Catalog& catalog, const std::string& id, const Value& definition, const Compiler& compiler) {
    if (catalog.findItemById(id) || catalog.items.size() >= limits::items) {
        fail(Code::badArgument, "there is an item {} already, or the catalog is at its limit of {}", cite(id),
             limits::items);
    }
    Reader reader(catalog, &compiler);
    ItemReader items(reader, catalog);
    items.declare(Value::map().add("items", Value::map().add(id, definition)));
    items.readEarlyKeys();
    items.readLateKeys();
    if (!reader.errors.empty() && catalog.findItemById(id)) {
        catalog.forgetLastItem();
    }
    reader.throwFirstError();
}

}  // namespace satchel::core
