#include "saves/entity_renaming.hpp"

#include <map>

#include "saves/record_stacks.hpp"
#include "saves/restocked_entities.hpp"

namespace satchel::core {
namespace {

Value withIdRenamed(Value map, std::string_view key, const Renaming& rename) {
    if (const Value id = map[key]; id.isText()) {
        map.set(key, Value(rename(id.text())).at(id.position()));
    }
    return map;
}

}  // namespace

Value withEntityRenamedInStack(const Value& stack, const Renaming& rename) {
    return withIdRenamed(stack, "entity", rename);
}

Value withEntitiesRenamed(const Value& record, const Renaming& rename) {
    Value renamed = withStacksEdited(record, [&](const SavedSlot& /*where*/, const Value& stack) {
        return withEntityRenamedInStack(stack, rename);
    });
    for (const std::string_view key : std::initializer_list<std::string_view>{"at", "heldBy", originKey}) {
        renamed = withIdRenamed(std::move(renamed), key, rename);
    }
    if (record["spawn"].isMap()) {
        renamed.set("spawn", withIdRenamed(record["spawn"], "at", rename));
    }
    return renamed;
}

void followAliases(const World& scene, SavedRecords& saved) {
    if (scene.entityAliases().empty()) {
        return;
    }
    std::set<std::string> recorded;
    for (const Member& record : saved.entities) {
        recorded.insert(record.key);
    }
    // A record keeps its id if it is the player's, if play made its entity, or if the current id has a record
    // too.
    std::map<std::string, std::string> renamedRecords;
    for (Member& record : saved.entities) {
        const std::string present(scene.idForAlias(record.key));
        const bool isRenamed =
            record.key != saved.player && !record.value["made"].isTrue() && recorded.insert(present).second;
        const std::string former = record.key;
        renamedRecords[former] = record.key = isRenamed ? present : former;
    }
    const Renaming rename = [&](const std::string& id) {
        const auto found = renamedRecords.find(id);
        return found != renamedRecords.end() ? found->second : std::string(scene.idForAlias(id));
    };
    for (Member& record : saved.entities) {
        record.value = withEntitiesRenamed(record.value, rename);
    }
    for (std::string& id : saved.gone) {
        id = scene.idForAlias(id);
    }
}

}  // namespace satchel::core
