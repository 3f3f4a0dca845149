#include "commands/scene_changes.hpp"

#include "balance/balance_tables.hpp"
#include "saves/snapshot.hpp"
#include "scenes/scene_shape.hpp"
#include "serialization/json.hpp"

namespace satchel::core::cli {
namespace {

/// The keys of a scene that have no ids, and that are rules of the game.
constexpr auto settingKeys = std::to_array<std::string_view>(
    {"player", "save", "tickSeconds", "seed", "goal", "task", "phrases", "audit"});

/// A container that a loot table fills is compared by what the scene says, and not by one roll.
Value withoutRolls(Value container, const Value& written) {
    const auto isRolled = [](const Value& content) { return content.find("table") != nullptr; };
    if (std::ranges::any_of(written["contents"].elements(), isRolled)) {
        container.erase("stacks").erase("nextId").set("contents", written["contents"]);
        if (container["slots"].isList()) {
            container.set("slots", container["slots"].elements().size());
        }
    }
    return container.erase("revision");
}

Value entityAsDefined(Value entity, const Value& written) {
    if (entity["inventory"].isMap()) {
        entity.set("inventory", withoutRolls(entity["inventory"], written["inventory"]));
    }
    Value sections;
    for (const Member& section : entity["sections"].members()) {
        sections.add(section.key, withoutRolls(section.value, written["sections"][section.key]));
    }
    return entity.erase("$history").erase("$rolls").erase("sections").addUnlessEmpty("sections", sections);
}

Value rowsById(const Value& rows) {
    Value byId = Value::map();
    for (const Value& row : rows.elements()) {
        byId.add(row["id"].text(), row);
    }
    return byId;
}

void addChanges(std::string_view kind, const Value& before, const Value& after,
                std::vector<SceneChange>& changes) {
    for (Difference& difference : differencesOfDefinitions(before, after)) {
        changes.push_back({std::string(kind), std::move(difference)});
    }
}

}  // namespace

Value SceneChange::toValue() const {
    return Value::map()
        .add("kind", kind)
        .add("id", difference.entity)
        .add("where", difference.where)
        .add("before", difference.before)
        .add("after", difference.after);
}

std::string SceneChange::text() const {
    const auto side = [](const Value& value) { return value.isNull() ? "none" : toJson(value); };
    return difference.where.empty()
               ? formatted("{} {}", kind, differenceText(difference))
               : formatted("{} {} {}: {} -> {}", kind, difference.entity, difference.where,
                           side(difference.before), side(difference.after));
}

Value definitionsOf(SceneLoader& loader, const SceneOptions& scene) {
    const SceneDocument document = withSeed(loader.read(scene.path), scene.seed);
    const Session session = openWithWarnings(loader, document, scene);
    Value snapshot = writeSnapshot(session.sceneWorld(), session.settings(), {});
    TextMap<const Value*> written;
    for (const Member& entity : document.keys[entitiesKey].members()) {
        written.emplace(entity.key, &entity.value);
    }
    Value entities = Value::map();
    for (const Member& entity : snapshot[entitiesKey].members()) {
        if (const auto found = written.find(entity.key); found != written.end()) {
            entities.add(entity.key, entityAsDefined(entity.value, *found->second));
        }
    }
    Value settings = Value::map();
    for (const std::string_view key : settingKeys) {
        settings.addUnlessEmpty(key, snapshot[key]);
    }
    return snapshot.set(entitiesKey, std::move(entities))
        .add("settings", Value::map().add("scene", std::move(settings)));
}

Value balanceOf(SceneLoader& loader, const SceneOptions& scene) {
    const Session session = openWithWarnings(loader, withSeed(loader.read(scene.path), scene.seed), scene);
    return core::balanceOf(session.world(), session.settings().auditOrDefaults().given);
}

std::vector<SceneChange> changesOfDefinitions(const Value& before, const Value& after) {
    std::vector<SceneChange> changes;
    for (const std::string_view kind :
         {"items", "recipes", "sets", "lootTables", "enchantments", "components", "entities", "settings"}) {
        addChanges(kind, before[kind], after[kind], changes);
    }
    return changes;
}

std::vector<SceneChange> changesOfBalance(const Value& before, const Value& after) {
    std::vector<SceneChange> changes;
    for (const std::string_view table : BalanceTables::names) {
        addChanges(table, rowsById(before[table]), rowsById(after[table]), changes);
    }
    return changes;
}

}  // namespace satchel::core::cli
