#include "view/dump.hpp"

#include "rules/entity_building.hpp"
#include "rules/stats.hpp"
#include "schema/settings.hpp"
#include "schema/writer.hpp"
#include "view/hash.hpp"

namespace satchel::core {
namespace {

Writer stateWriter(const World& world, Visibility viewer = Visibility::author) {
    return {&world.catalog(), Writer::Part::state, world.now(), viewer};
}

Value dumpEquipment(const World& world, const Container& equipment) {
    Value slots = Value::map();
    for (int index = 0; index < equipment.size(); ++index) {
        slots.add(equipment.slotName(index), dumpStack(world, equipment[index]));
    }
    return slots;
}

std::size_t wieldedPosition(const WeaponRack& rack, const Stance& stance) {
    const auto found = std::find(rack.slots.begin(), rack.slots.end(), stance.wielded);
    return found == rack.slots.end() ? 0 : static_cast<std::size_t>(found - rack.slots.begin());
}

/// The point on the body where the slot's item is shown, or empty if the item is not shown.
std::string bodyPointOf(const ContainerRules& rules, const Stance& stance, const std::string& slot) {
    if (!rules.weapons || !contains(rules.weapons->slots, slot)) {
        const auto found = rules.attach.find(slot);
        return found == rules.attach.end() ? "" : found->second;
    }
    const WeaponRack& rack = *rules.weapons;
    const auto position =
        static_cast<std::size_t>(std::find(rack.slots.begin(), rack.slots.end(), slot) - rack.slots.begin());
    const std::size_t turn =
        (position + rack.slots.size() - wieldedPosition(rack, stance)) % rack.slots.size();
    if (turn == 0 && !stance.sheathed) {
        return rack.hand;
    }
    return rack.sheaths.empty() ? "" : rack.sheaths[std::min(turn, rack.sheaths.size() - 1)];
}

/// Lists the slots by the names that a step would use.
Value dumpSlotNames(const World& world, const IdleSlots& slots) {
    Value names;
    for (const auto& [id, index] : slots) {
        names.push((world[id].isEquipment() ? "" : world[id].name + ':') + world[id].slotName(index));
    }
    return names;
}

Value dumpAbilities(const World& world, EntityId entity, const IdleSlots& idle) {
    std::set<std::string> abilities;
    forEachActiveSlot(world, entity, idle, [&](SlotRef slot) {
        if (const Shared<Wearable>& wearable = world[world[slot].item].equip;
            wearable && !isBroken(world, world[slot])) {
            abilities.insert(wearable->abilities.begin(), wearable->abilities.end());
        }
    });
    forEachSetBonus(world, entity, idle, [&](const ItemSet& /*set*/, const SetBonus& bonus) {
        abilities.insert(bonus.abilities.begin(), bonus.abilities.end());
    });
    return Value::listOf(abilities);
}

void addWhatFollowsFromWearing(const World& world, EntityId entity, Value& dump) {
    const ContainerId id = world[entity].containers().equipment;
    const Container& equipment = world[id];

    std::set<std::string> hidden;
    std::map<std::string, std::string> attachments;
    world.forEachStack(id, [&](int index, const Stack& stack) {
        const ItemDef& item = world[stack.item];
        const std::string slot = equipment.slotName(index);

        if (const auto found = equipment.rules->hides.find(slot); found != equipment.rules->hides.end()) {
            hidden.insert(found->second);
        }
        if (const std::string point = bodyPointOf(*equipment.rules, world[entity].stance.orEmpty(), slot);
            !point.empty()) {
            attachments.emplace(point, item.id);
        }
    });
    Value shown;
    for (const auto& [point, item] : attachments) {
        shown.add(point, item);
    }

    dump.addUnlessEmpty("attachments", shown);
    dump.addUnlessEmpty("hidden", Value::listOf(hidden));
    dump.addUnlessEmpty("weapons", dumpWeapons(world, entity));
}

void addContainers(const World& world, EntityId entity, Value& dump) {
    const Storage& storage = world[entity].containers();
    Value sections;
    for (const ContainerId container : storage.all) {
        if (container == storage.inventory) {
            dump.add(inventoryName, dumpContainer(world, container));
        } else if (container != storage.equipment) {
            sections.add(world[container].name, dumpContainer(world, container));
        }
    }
    dump.addUnlessEmpty("sections", std::move(sections));
    if (storage.equipment) {
        dump.addUnlessEmpty(equipmentName, dumpContainer(world, storage.equipment));
    }
    if (!storage.worn.empty()) {
        const IdleSlots idle = idleSlotsOf(world, entity);
        // If the scene defines its own component called `inactive`, that component keeps the key.
        if (!idle.empty() && world[entity].fields.orEmpty().find("inactive") == nullptr) {
            dump.add("inactive", dumpSlotNames(world, idle));
        }
        dump.addUnlessEmpty("abilities", dumpAbilities(world, entity, idle));
    }
    if (storage.equipment) {
        addWhatFollowsFromWearing(world, entity, dump);
    }
}

Value valuesOf(const Value& stats) {
    Value values;
    for (const Member& stat : stats.members()) {
        values.add(stat.key, Value::map().add("value", stat.value["value"]));
    }
    return values;
}

Value dumpOwnKeys(const World& world, EntityId entity, Visibility viewer) {
    const Entity& shown = world[entity];
    Value dump = Value::map();
    if (shown.at) {
        dump.add("at", world[shown.at].id);
    }
    if (shown.heldIn) {
        dump.add("heldBy", world[world[shown.heldIn].owner].id);
    } else if (shown.item) {
        dump.add("item", world[shown.item.item].id)
            .addUnlessEmpty("data", world[shown.item.data].orEmpty().sealed);
    }
    const Value state = writeRecord<EntityState>(stateWriter(world, viewer), shown);
    for (Member member : state.members()) {
        if (member.key == "health") {
            member.value.add("maximum", maximumHealth(world, entity));
        }
        dump.addUnlessEmpty(member.key, std::move(member.value));
    }
    dump.addUnlessEmpty("loot", dumpStack(world, shown.loot.value_or(Stack{})));
    if (viewer < Visibility::owner) {
        return dump.addUnlessEmpty("stats", valuesOf(dumpStats(world, entity)));
    }
    return dump.addUnlessEmpty("stats", dumpStats(world, entity))
        .addUnlessEmpty("cooldowns", dumpCooldowns(world, entity));
}

}  // namespace

Value dumpStack(const World& world, const Stack& stack) {
    return stack ? writeStack(world.catalog(), world.toRecord(stack)) : Value();
}

Value dumpContainer(const World& world, ContainerId container) {
    if (world[container].isEquipment()) {
        return dumpEquipment(world, world[container]);
    }
    const ContainerSpec spec = specOf(world, container, Stacks::with);
    const Value state = writeRecord(stateWriter(world), spec);
    Value dump;
    if (spec.grid) {
        dump.add("columns", spec.grid->columns).add("rows", spec.grid->rows);
        dump.add("stacks", spec.stacks.empty() ? Value::list() : state["stacks"]);
    } else {
        dump.add("slots", state["slots"]);
    }
    if (const TotalWeight weight = world.weightOf(container); weight != 0) {
        dump.add("weight", inWeightUnits(weight));
    }
    if (spec.active) {
        dump.add("active", state["active"]);
    }
    return dump;
}

Value dumpStats(const World& world, EntityId entity) {
    std::map<std::string, Value> modifiersByStat;
    for (const auto& [stat, declared] : world[entity].traits().stats) {
        modifiersByStat[stat];
    }
    for (const auto& [stat, amount] : world[entity].raised.orEmpty()) {
        modifiersByStat[stat];
    }
    for (const AppliedModifier& applied : modifiersOn(world, entity)) {
        Value modifier =
            Value::map().add("source", applied.source).addAll(writeRecord({nullptr}, applied.modifier));
        if (applied.until) {
            modifier.add("seconds", toSeconds(*applied.until - world.now()));
        }
        modifiersByStat[applied.stat].push(std::move(modifier));
    }
    Words names;
    for (const auto& [stat, modifiers] : modifiersByStat) {
        names.push_back(stat);
    }
    const auto sums = statsWithout(world, entity, names, idleSlotsOf(world, entity));
    Value stats = Value::map();
    for (auto& [stat, modifiers] : modifiersByStat) {
        Value entry;
        entry.add("base", baseOfStat(world[entity], stat)).add("value", sums.at(stat).value());
        stats.add(stat, entry.addUnlessEmpty("modifiers", std::move(modifiers)));
    }
    return stats;
}

Value dumpCooldowns(const World& world, EntityId entity) {
    Value cooldowns = Value::map();
    for (const auto& [key, deadline] : world[entity].timers.orEmpty().cooldowns) {
        cooldowns.add(key, toSeconds(deadline - world.now()));
    }
    return cooldowns;
}

Value dumpWeapons(const World& world, EntityId entity) {
    const ContainerId equipment = world[entity].containers().equipment;
    if (!equipment || !world[equipment].rules->weapons) {
        return {};
    }
    const WeaponRack& rack = *world[equipment].rules->weapons;
    const Stance& stance = world[entity].stance.orEmpty();
    return Value::map()
        .add("wielded", rack.slots[wieldedPosition(rack, stance)])
        .add("sheathed", stance.sheathed);
}

Value dumpEntityAlone(const World& world, EntityId entity, Visibility viewer) {
    return dumpOwnKeys(world, entity, viewer).addAll(world[entity].fields.orEmpty());
}

Value dumpEntity(const World& world, EntityId entity, Visibility viewer) {
    Value dump = dumpOwnKeys(world, entity, viewer);
    if (viewer >= Visibility::owner) {
        addContainers(world, entity, dump);
    }
    return dump.addAll(world[entity].fields.orEmpty());
}

Value dumpWorld(const World& world) {
    Value::Map entities;
    EntityHash sum = 0;
    for (const EntityId entity : world.entitiesById()) {
        entities.push_back({world[entity].id, dumpEntity(world, entity)});
        sum += hashEntity(entities.back().key, entities.back().value);
    }
    Value dump;
    dump.add("satchel", formatVersion)
        .addAll(writeGlobals(world.globals(), Visibility::author))
        .add("hash", finishHash(sum));
    return dump.add("entities", std::move(entities));
}

}  // namespace satchel::core
