#include "saves/record_parts.hpp"

#include "rules/entity_building.hpp"
#include "view/dump.hpp"

namespace satchel::core {
namespace {

/// Adds the keys that `was` has and `now` lacks, with their values from `whole`, so that a load resets them.
Value withResets(Value now, const Value& was, const Value& whole) {
    for (const Member& member : was.members()) {
        const Value* present = now.find(member.key);
        if (present != nullptr && present->isMap() && member.value.isMap()) {
            now.set(member.key, withResets(*present, member.value, whole[member.key]));
        } else if (present == nullptr && whole.find(member.key) != nullptr &&
                   !(member.value.isMap() && whole[member.key].isNull())) {
            now.add(member.key, whole[member.key]);
        }
    }
    return now;
}

Value declaredStateOf(const World& world, const EntityState& now, const EntityState& was) {
    Writer writer{&world.catalog(), Writer::Part::state, world.now()};
    const Value state = writeRecord(writer, now);
    const Value before = writeRecord(writer, was);
    writer.showsUnset = true;
    return before.isEmpty() || before == state ? state : withResets(state, before, writeRecord(writer, now));
}

Value containerOf(const World& world, ContainerId container) {
    Value saved = dumpContainer(world, container);
    if (world[container].isGrid()) {
        saved.add("nextId", world[container].state.nextGridId);
    }
    return saved;
}

}  // namespace

Value blueprintKeysOf(const World& world, EntityId entity, Writer::Part part) {
    EntitySpec spec = specOf(world, entity, Stacks::without);
    spec.loot.reset();
    spec.item = {};
    spec.data = {};
    spec.at.clear();
    spec.history.reset();
    // Revisions belong to a session, and are not saved.
    for (auto& [name, section] : spec.sections) {
        section.revision = 0;
    }
    if (spec.inventory) {
        spec.inventory->revision = 0;
    }
    if (spec.equipment) {
        spec.equipment->revision = 0;
    }
    return writeBlueprint({&world.catalog(), part, world.now()}, spec);
}

Value ownStateOf(const World& world, EntityId entity, const Entity& start) {
    const Entity& saved = world[entity];
    const Writer writer{&world.catalog(), Writer::Part::all, world.now()};
    Value state = Value::map();
    if (saved.heldIn) {
        state.add("heldBy", world[world[saved.heldIn].owner].id);
    } else if (saved.at || start.at || start.heldIn) {
        state.add("at", saved.at ? Value(world[saved.at].id) : Value());
    }
    if (saved.item && !saved.heldIn && (saved.item.data || start.item.data)) {
        state.add("data", saved.item.data ? world[saved.item.data]->sealed : Value::map());
    }
    state.addAll(declaredStateOf(world, saved, start));
    const Value history = writeRecord(writer, *specOf(world, entity, Stacks::without).history);
    state.addUnlessEmpty("loot", dumpStack(world, saved.loot.value_or(Stack{})))
        .addUnlessEmpty("fields", saved.fields.orEmpty());
    if (saved.spawn) {
        state.add("spawn", history["spawn"]);
    }
    if (saved.timers || start.timers) {
        state.add("buffs", Value::map().addAll(history["buffs"]))
            .add("cooldowns", dumpCooldowns(world, entity));
    }
    return state;
}

void addSavedContainers(const World& world, EntityId entity, Value& state) {
    const Storage& storage = world[entity].containers();
    Value sections;
    for (const ContainerId container : storage.all) {
        if (container == storage.inventory) {
            state.add(inventoryName, containerOf(world, container));
        } else if (container != storage.equipment) {
            sections.add(world[container].name, containerOf(world, container));
        }
    }
    if (storage.equipment) {
        Value worn = Value::map();
        world.forEachStack(storage.equipment, [&](int index, const Stack& stack) {
            worn.add(world[storage.equipment].slotName(index), dumpStack(world, stack));
        });
        state.add(equipmentName, std::move(worn));
    }
    state.addUnlessEmpty("sections", std::move(sections))
        .addUnlessEmpty("weapons", dumpWeapons(world, entity));
}

}  // namespace satchel::core
