#include "api/engine.hpp"
#include "rules/move_split_merge.hpp"
#include "saves/save.hpp"
#include "scenes/catalog_reading.hpp"
#include "schema/copy_data.hpp"
#include "serialization/json.hpp"
#include "session/resolver.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel {
namespace {

using core::Act;
using core::Audience;
using core::Code;

void requireCount(int count, int least = 1, int most = core::limits::count) {
    if (count < least || count > most) {
        core::fail(Code::badCount, "the count must be from {} to {}, not {}", least, most, count);
    }
}

/// Returns the actor's bag, which must have these slots.
core::ContainerId bagWith(Act& act, int slot, int other = 0) {
    const core::ContainerId bag = act.self().containers().inventory;
    const int size = bag && !act.world[bag].isGrid() ? act.world[bag].size() : 0;
    const int outside = slot < 0 || slot >= size ? slot : other;
    const bool hasBoth = (outside >= 0 && outside < size) ||
                         act.refuse(Code::noSuchSlot, "{} has no bag with a slot {}", act.actor(), outside);
    return hasBoth ? bag : core::ContainerId();
}

std::optional<core::SlotRef> wornSlot(Act& act, std::string_view name) {
    const core::ContainerId equipment = act.self().containers().equipment;
    if (const auto index = equipment ? act.world[equipment].slotNamed(name) : std::nullopt) {
        return core::SlotRef{equipment, *index};
    }
    static_cast<void>(act.refuse(equipment ? Code::noSuchSlot : Code::noEquipment,
                                 "{} has no equipment slot {}", act.actor(), core::cite(name)));
    return std::nullopt;
}

std::vector<std::string> applyInventoryPart(Act& act, const core::Compiler& compiler,
                                            const core::Value& part) {
    const core::Value save = core::Value::map().add("engine", core::Value::map().add("inventory", part));
    std::vector<std::string> warnings;
    const core::SaveScope scope{
        .player = act.self().id, .parts = {core::SavePart::inventory}, .isAtPlay = true};
    for (const core::Problem& problem : applySave(act.world, act.world, save, scope, compiler).warnings) {
        warnings.push_back(problem.message);
    }
    return warnings;
}

}  // namespace

void World::registerItem(const Item& item) {
    publicly([&] {
        core::Value definition = item.more.empty() ? core::Value::map() : core::parseJson(item.more);
        requireMap(definition);
        if (!item.displayName.empty()) {
            definition.set("displayName", item.displayName);
        }
        if (item.maxStack != 1) {
            definition.set("maxStack", item.maxStack);
        }
        appendItem(engine_->growingCatalog(), item.id, definition, engine_->compiler());
    });
}

void World::declareInventory(std::string_view entity, int slots) {
    const auto declare = [&](Act& act) {
        requireCount(slots, 0, core::limits::bagSlots);
        if (const core::EntityId existing = act.world.findEntity(entity)) {
            Act asOwner(act.world, existing, act.outcome, act.log);
            return resizeBag(asOwner, {}, slots);
        }
        spawnEntity(act, std::string(entity),
                    core::Value::map().add("character", core::Value::map().add("bagSlots", slots)),
                    engine_->compiler());
        return true;
    };
    const Result result = engine_->step(
        [&](core::Session& session) -> const core::Outcome& { return session.perform(declare); });
    if (!result) {
        throw Error(result.reason, result.message);
    }
    engine_->session().adoptPlayerIfNone(entity);
}

Result World::addItem(std::string_view entity, std::string_view item, int count, std::string_view data) {
    const core::ItemId id = engine_->item(item);
    return engine_->perform(entity, Audience::author, [&](Act& act) {
        requireCount(count);
        const core::DataId interned =
            data.empty() ? core::DataId()
                         : act.world.intern(readData(act.world.catalog(), id, core::parseJson(data)));
        return addCopies(
            act, {{id, count, interned, {}}, act.actor(), core::Containers(act.self().containers().pickup)});
    });
}

Result World::removeItem(std::string_view entity, std::string_view item, int count) {
    const core::ItemId id = engine_->item(item);
    return engine_->perform(entity, Audience::author, [&](Act& act) {
        requireCount(count);
        return removeCopies(act, {.items = std::span(&id, 1)}, count,
                            core::Containers(act.self().containers().carried), core::Extent::usual);
    });
}

Result World::moveStack(std::string_view entity, int from, int to) {
    return engine_->perform(entity, Audience::player, [&](Act& act) {
        const core::ContainerId bag = bagWith(act, from, to);
        return bag && core::moveStack(act, {bag, from}, {{bag, to}});
    });
}

Result World::splitStack(std::string_view entity, int from, int count, std::optional<int> to) {
    return engine_->perform(entity, Audience::player, [&](Act& act) {
        requireCount(count);
        const core::ContainerId bag = bagWith(act, from, to.value_or(0));
        return bag && core::splitStack(act, {bag, from}, count,
                                       to ? std::optional(core::Destination{{bag, *to}}) : std::nullopt);
    });
}

Result World::equipItem(std::string_view entity, int from, std::string_view slot) {
    return engine_->perform(entity, Audience::player, [&](Act& act) {
        const core::ContainerId bag = bagWith(act, from);
        const auto target = bag && !slot.empty() ? wornSlot(act, slot) : std::nullopt;
        return bag && (target || slot.empty()) && equipStack(act, {bag, from}, target);
    });
}

Result World::unequipItem(std::string_view entity, std::string_view slot) {
    return engine_->perform(entity, Audience::player, [&](Act& act) {
        const auto worn = wornSlot(act, slot);
        return worn && unequipStack(act, *worn);
    });
}

Result World::activateItem(std::string_view entity, int from, std::string_view target) {
    const core::EntityId offeredTo = target.empty() ? core::EntityId() : engine_->entity(target);
    return engine_->perform(entity, Audience::player, [&](Act& act) {
        const core::ContainerId bag = bagWith(act, from);
        return bag && useStack(act, {bag, from}, offeredTo);
    });
}

Result World::dropItem(std::string_view entity, int from, std::optional<int> count) {
    return engine_->perform(entity, Audience::player, [&](Act& act) {
        requireCount(count.value_or(1));
        const core::ContainerId bag = bagWith(act, from);
        return bag && dropStack(act, {bag, from}, count);
    });
}

std::int64_t World::countItem(std::string_view entity, std::string_view item) const {
    const core::World& world = engine_->session().world();
    return countCopies(world, core::Containers(world[engine_->entity(entity)].containers().carried),
                       engine_->item(item));
}

bool World::hasItem(std::string_view entity, std::string_view item) const {
    return countItem(entity, item) > 0;
}

Inventory World::inventory(std::string_view entity) const {
    return engine_->inventoryOf(engine_->entity(entity));
}

Equipment World::equipment(std::string_view entity) const {
    const core::World& world = engine_->session().world();
    Equipment worn;
    if (const core::ContainerId slots = world[engine_->entity(entity)].containers().equipment) {
        world.forEachStack(slots, [&](int index, const core::Stack& stack) {
            worn.emplace(world[slots].slotName(index), toPublic(world, world.toRecord(stack)));
        });
    }
    return worn;
}

std::vector<std::string> World::restoreInventory(std::string_view entity, const Inventory& inventory) {
    std::vector<std::string> warnings;
    engine_->loaded(entity, [&](Act& act) {
        core::Value slots = core::Value::list();
        for (const std::optional<Stack>& stack : inventory) {
            slots.push(stack ? toValue(*stack) : core::Value());
        }
        warnings = applyInventoryPart(act, engine_->compiler(), core::Value::map().add("slots", slots));
    });
    return warnings;
}

std::vector<std::string> World::restoreEquipment(std::string_view entity, const Equipment& equipment) {
    std::vector<std::string> warnings;
    engine_->loaded(entity, [&](Act& act) {
        core::Value worn = core::Value::map();
        for (const auto& [slot, stack] : equipment) {
            worn.add(slot, toValue(stack));
        }
        warnings = applyInventoryPart(act, engine_->compiler(), core::Value::map().add("equipment", worn));
    });
    return warnings;
}

}  // namespace satchel
