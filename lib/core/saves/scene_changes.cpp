#include "saves/scene_changes.hpp"

#include "rules/entity_building.hpp"
#include "saves/record_parts.hpp"
#include "view/dump.hpp"

namespace satchel::core {
namespace {

std::string fieldKey(const Member& component, const Member& field) {
    return "fields." + component.key + '.' + field.key;
}

}  // namespace

Words savedKeysOf(const Value& record) {
    Words keys = record.keys();
    for (const Member& section : record["sections"].members()) {
        keys.push_back("sections." + section.key);
    }
    for (const Member& component : record["fields"].members()) {
        for (const Member& field : component.value.members()) {
            keys.push_back(fieldKey(component, field));
        }
    }
    return keys;
}

bool isPersisted(const World& world, ContainerId container) {
    const Persistence& persist = world[world[container].owner].traits().persist.orEmpty();
    return persist.keeps(isSectionName(world[container].name) ? std::string_view("sections")
                                                              : world[container].name);
}

bool SceneChanges::isUnchanged(SlotRef slot, SlotRef original) const {
    const Stack& now = world_[slot];
    const Stack& start = scene_[original];
    // If no step has changed the container, any difference comes from loading, and the next load will repeat
    // it. Loading may have taken out an entity that the save has elsewhere, or renamed an entity that the
    // scene generated.
    const bool isUnplayed =
        world_[slot.container].state.revision == scene_[original.container].state.revision;
    if (!now) {
        return !start || (isUnplayed && start.entity && !scene_[start.entity].isMade);
    }
    if (now.item != start.item || now.count != start.count ||
        world_[now.data].orEmpty().json != scene_[start.data].orEmpty().json ||
        world_[slot.container].footprint(slot.index) !=
            scene_[original.container].footprint(original.index) ||
        !now.entity != !start.entity) {
        return false;
    }
    return !now.entity || ((world_[now.entity].id == scene_[start.entity].id ||
                            (isUnplayed && scene_[start.entity].isMade)) &&
                           isUnchanged(now.entity, start.entity));
}

bool SceneChanges::isUnchanged(ContainerId container, ContainerId original) const {
    const Container& now = world_[container];
    const Container& start = scene_[original];
    if (&now == &start && !now.holdsEntities()) {
        return true;
    }
    if (now.layout != start.layout || now.size() != start.size() ||
        now.grid().size() != start.grid().size() || now.state.selected != start.state.selected ||
        now.state.nextGridId != start.state.nextGridId) {
        return false;
    }
    for (int index = 0; index < now.size(); ++index) {
        if (!isUnchanged(SlotRef{container, index}, SlotRef{original, index})) {
            return false;
        }
    }
    return true;
}

bool SceneChanges::isUnchanged(EntityId entity, EntityId original) const {
    const Entity& now = world_[entity];
    const Entity& start = scene_[original];
    if (now.saveNotes || now.isMade != start.isMade || now.item.item != start.item.item) {
        return false;
    }
    const auto describe = [&](const World& world, EntityId described) {
        return ownStateOf(world, described, start)
            .erase("heldBy")
            .add("weapons", dumpWeapons(world, described))
            .add("defined", blueprintKeysOf(world, described, Writer::Part::definition));
    };
    // The two worlds share a record until play changes it.
    if (&now != &start &&
        (now.timers != start.timers || describe(world_, entity) != describe(scene_, original))) {
        return false;
    }
    return unchangedContainers(entity, original, {}).size() == now.containers().all.size();
}

Order SceneChanges::unchangedContainers(EntityId entity, EntityId original, const Words& keptKeys) const {
    Order unchanged;
    for (const ContainerId container : world_[entity].containers().all) {
        const std::string& name = world_[container].name;
        const ContainerId start = findContainer(scene_, original, name);
        if (start && !contains(keptKeys, isSectionName(world_[container].name) ? "sections." + name : name) &&
            isUnchanged(container, start)) {
            unchanged.push_back(container);
        }
    }
    return unchanged;
}

Value SceneChanges::withoutContainers(Value record, const Order& containers) const {
    Value sections = record["sections"];
    for (const ContainerId container : containers) {
        (isSectionName(world_[container].name) ? sections : record).erase(world_[container].name);
    }
    return sections.isEmpty() ? record.erase("sections") : record.set("sections", sections);
}

Value SceneChanges::withoutUnchangedFields(Value record, EntityId original, const Words& keptKeys) const {
    const Value& start = scene_[original].fields.orEmpty();
    Value fields;
    for (const Member& component : record["fields"].members()) {
        Value changed;
        for (const Member& field : component.value.members()) {
            const Value* first = start[component.key].find(field.key);
            if (first == nullptr || *first != field.value || contains(keptKeys, fieldKey(component, field))) {
                changed.addMember(field);
            }
        }
        fields.addUnlessEmpty(component.key, std::move(changed));
    }
    return fields.isNull() ? record.erase("fields") : record.set("fields", fields);
}

Value SceneChanges::withoutUnchangedState(const Value& record, EntityId original,
                                          const Words& keptKeys) const {
    // Timers are saved as the time left, so equal values may not be the same deadlines.
    Value start =
        ownStateOf(scene_, original, scene_[original]).erase("buffs").erase("cooldowns").erase("fields");
    start.addUnlessEmpty("weapons", dumpWeapons(scene_, original));
    Value changed = withoutUnchangedFields(record, original, keptKeys);
    for (const Member& first : start.members()) {
        if (changed[first.key] == first.value && !contains(keptKeys, first.key)) {
            changed.erase(first.key);
        }
    }
    // `item` only says which item `data` belongs to, so it is not needed without `data`.
    return changed.find("data") == nullptr ? changed.erase("item") : changed;
}

}  // namespace satchel::core
