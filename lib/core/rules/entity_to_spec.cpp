#include "rules/entity_building.hpp"

namespace satchel::core {

ContainerSpec specOf(const World& world, ContainerId container, Stacks stacks) {
    const Container& source = world[container];
    ContainerSpec spec;
    static_cast<ContainerRules&>(spec) = *source.rules;
    spec.revision = source.state.revision;
    if (source.hasSelection) {
        spec.active = {source.selectedSlot() ? source.state.selected : ContainerState::nothingSelected,
                       source.isGrid()};
    }
    if (source.isGrid()) {
        spec.grid = source.grid().size();
        spec.nextId = source.state.nextGridId;
    } else {
        spec.slots = SlotList{source.size(), {}};
    }
    if (stacks == Stacks::without) {
        return spec;
    }
    world.forEachStack(container, [&](int index, const Stack& stack) {
        if (source.isGrid()) {
            const Cell cell = source.grid().cellOf(index);
            const Footprint footprint = source.footprint(index);
            spec.stacks.push_back({world.toRecord(stack), footprint.id, cell.x, cell.y, footprint.rotated});
        } else {
            spec.slots->stacks.emplace_back(index, world.toRecord(stack));
        }
    });
    return spec;
}

EquipmentSpec equipmentSpecOf(const World& world, ContainerId container, Stacks stacks) {
    EquipmentSpec spec;
    static_cast<ContainerRules&>(spec) = *world[container].rules;
    spec.revision = world[container].state.revision;
    if (stacks == Stacks::with) {
        world.forEachStack(container, [&](int index, const Stack& stack) {
            spec.worn.emplace(world[container].slotName(index), world.toRecord(stack));
        });
    }
    return spec;
}

EntitySpec specOf(const World& world, EntityId entity, Stacks stacks) {
    const Entity& source = world[entity];
    EntitySpec spec;
    static_cast<Profile&>(spec) = source.traits();
    static_cast<EntityState&>(spec) = static_cast<const EntityState&>(source);
    spec.at = source.at ? world[source.at].id : "";
    spec.item = source.item.item;
    spec.data = source.heldIn ? Shared<CopyData>() : world[source.item.data];
    if (source.loot) {
        spec.loot = world.toRecord(*source.loot);
    }
    for (const ContainerId container : source.containers().all) {
        if (container == source.containers().equipment) {
            spec.equipment = equipmentSpecOf(world, container, stacks);
        } else if (container == source.containers().inventory) {
            spec.inventory = specOf(world, container, stacks);
        } else {
            spec.sections.emplace(world[container].name, specOf(world, container, stacks));
        }
    }
    spec.history = History{source.timers.orEmpty(), source.stance.orEmpty(),
                           source.spawn ? std::optional(*source.spawn) : std::nullopt, source.isMade,
                           source.saveNotes.orEmpty().setAside};
    return spec;
}

}  // namespace satchel::core
