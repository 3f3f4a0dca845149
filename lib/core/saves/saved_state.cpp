#include "saves/saved_state.hpp"

#include "rules/components.hpp"
#include "rules/entity_building.hpp"
#include "rules/reach.hpp"
#include "schema/checks.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {
namespace {

bool isRemoved(const SavedEntity& saved, std::string_view key) {
    return contains(saved.record["removed"].elements(), Value(key));
}

void applyDefinedKeys(Reader& reader, Act& act, const SavedEntity& saved) {
    const World& world = act.world;
    Value keys = keysOf(world, saved.entity);
    for (const Value& key : saved.record["removed"].elements()) {
        keys.erase(key.text());
    }
    if (saved.isTransformed()) {
        keys.erase("data");
    }
    for (const Member& member : saved.record["defined"].members()) {
        keys.set(member.key, member.value);
    }
    EntitySpec spec;
    readBlueprint(reader, keys.at(saved.record.position()), spec);
    reader.throwFirstError();
    if (spec.shop) {
        std::erase(spec.shop.edit().endless, ItemId());
    }
    // A container whose stacks are not in the save keeps the scene's stacks, so it must keep its place and
    // shape too.
    const Storage storage = world[saved.entity].containers();
    for (const ContainerId container : storage.all) {
        const bool isSection = container != storage.inventory && container != storage.equipment;
        if (isSection && world[container].stackCount() > 0) {
            spec.sections[world[container].name] = specOf(world, container, Stacks::without);
        } else if (container == storage.inventory && world[container].stackCount() > 0) {
            spec.inventory = specOf(world, container, Stacks::without);
        } else if (world[container].stackCount() > 0) {
            spec.equipment = equipmentSpecOf(world, container, Stacks::without);
        }
    }
    redefine(act, saved.entity, spec);
}

/// Grows a container to its saved size, if that is larger than its size in the scene.
void growToSaved(World& world, ContainerId id, const ContainerSpec& saved) {
    const Container& old = world[id];
    const GridSize grid = saved.grid && old.isGrid()
                              ? GridSize{std::max(saved.grid->columns, old.grid().size().columns),
                                         std::max(saved.grid->rows, old.grid().size().rows)}
                              : old.grid().size();
    const int size =
        old.isGrid() ? grid.columns * grid.rows : std::max(old.size(), saved.slots ? saved.slots->size : 0);
    if (size > old.size()) {
        world.checkRoomForSlots(size - old.size());
        Container grown(old.owner, old.name, old.layout, old.rules, size, grid);
        grown.hasSelection = old.hasSelection;
        grown.state = old.state;
        world.replace(id, Shared(std::move(grown)));
    }
}

Value withSavedFields(Value fields, const Value& saved) {
    requireFiniteNumbers(saved);
    for (const Member& component : saved.members()) {
        for (const Member& field : component.value.members()) {
            if (fields[component.key].find(field.key) != nullptr) {
                fields.set(component.key,
                           Value(fields[component.key]).set(field.key, field.value.canonical()));
            }
        }
    }
    return fields;
}

void applySavedHistory(Reader& reader, const Value& record, Entity& entity) {
    Value keys = Value::map().addAll(record["weapons"]).at(record.position());
    for (const std::string_view key : {"spawn", "buffs", "cooldowns"}) {
        keys.add(key, record[key]);
    }
    History history;
    readRecord(reader, keys, history);
    Timers timers = entity.timers.orEmpty();
    if (record.find("buffs") != nullptr) {
        timers.buffs = std::move(history.buffs);
    }
    if (record.find("cooldowns") != nullptr) {
        timers.cooldowns = std::move(history.cooldowns);
    }
    entity.setTimers(std::move(timers));
    if (record.find("weapons") != nullptr) {
        entity.stance = Shared<Stance>(static_cast<const Stance&>(history));
    }
    if (history.spawn) {
        entity.spawn = Shared(*history.spawn);
    }
}

}  // namespace

bool replacesContainer(const SavedEntity& saved, std::string_view name) {
    if (!isSectionName(name)) {
        return !saved.record[name].isNull() || isRemoved(saved, name);
    }
    return saved.stacks.sections.contains(name) || isRemoved(saved, "sections");
}

void applyDefinition(Reader& reader, Act& act, const SavedEntity& saved) {
    World& world = act.world;
    if (saved.isMade() && saved.item) {
        if (const Shared<EntitySpec>& blueprint = world[saved.item].entity) {
            define(act, saved.entity, *blueprint);
        }
        world.update(saved.entity, [&](Entity& copy) { copy.item = {saved.item, 1, {}, saved.entity}; });
    }
    if (saved.record.find("defined") != nullptr || saved.record.find("removed") != nullptr) {
        applyDefinedKeys(reader, act, saved);
    }
    const std::optional<ContainerSpec>& bag = saved.stacks.inventory;
    if (bag && bag->slots && !world[saved.entity].containers().inventory) {
        EntitySpec spec = specOf(world, saved.entity, Stacks::without);
        spec.inventory.emplace().slots = SlotList{};
        redefine(act, saved.entity, spec);
    }
    for (const ContainerId container : Order(world[saved.entity].containers().all)) {
        const std::string& name = world[container].name;
        if (const auto section = saved.stacks.sections.find(name);
            section != saved.stacks.sections.end() && !world[container].isEquipment()) {
            growToSaved(world, container, section->second);
        } else if (bag && name == inventoryName) {
            growToSaved(world, container, *bag);
        }
    }
}

void applyState(Reader& reader, World& world, const SavedEntity& saved) {
    const Value& record = saved.record;
    Entity entity = world[saved.entity];
    reader.readsOnlyState = true;
    readRecord<EntityState>(reader, record, entity);
    reader.readsOnlyState = false;
    applySavedHistory(reader, record, entity);
    if (const Value fields = withSavedFields(entity.fields.orEmpty(), record["fields"]); entity.fields) {
        entity.fields = Shared(fields);
    }
    if (entity.recipes) {
        checkRecipesKnown(reader, record["recipes"], entity.recipes.edit());
    }
    if (saved.stacks.loot && !entity.item) {
        entity.loot = world.toStack(*saved.stacks.loot);
    }
    if (entity.item && saved.item && entity.item.item == saved.item && record.find("data") != nullptr) {
        entity.item.data = world.intern(saved.stacks.data);
    }
    if (entity.wallet && entity.wallet->coins > entity.wallet->max) {
        reader.warn(record["wallet"].position(), "the wallet keeps its coins, though they are above its max");
    }
    world.replace(saved.entity, Shared(std::move(entity)));
}

void applyPlace(Reader& reader, World& world, const SavedEntity& saved) {
    const Value& at = saved.record["at"];
    if (at.isNull()) {
        return;
    }
    const EntityId place = world.findEntity(at.text());
    if (place && world[place].traits().place && !isInPlace(world, place, saved.entity)) {
        world.update(saved.entity, [&](Entity& moved) { moved.at = place; });
        return;
    }
    const EntityId fallback = world.findEntity(saved.fallbackPlace);
    if (fallback && !isInPlace(world, fallback, saved.entity)) {
        world.update(saved.entity, [&](Entity& moved) { moved.at = fallback; });
    }
    reader.warn(at.position(), formatted("the scene no longer has the place {}", cite(at.text())));
}

void applySelection(World& world, ContainerId container, const ContainerSpec& spec) {
    const Container& loaded = world[container];
    if (loaded.hasSelection && spec.active) {
        ContainerState state = loaded.state;
        const bool isThere = spec.active->isGridId == loaded.isGrid() &&
                             (loaded.isGrid() || spec.active->value < loaded.size());
        state.selected = isThere ? spec.active->value : ContainerState::nothingSelected;
        world.setState(container, state);
    }
}

}  // namespace satchel::core
