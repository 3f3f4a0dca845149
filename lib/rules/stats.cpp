#include "rules/stats.hpp"

#include "base/numbers.hpp"

namespace satchel::core {
namespace {

/// Calls `visit(modifiers)` for a worn stack's own, then each gem's, then each enchantment's.
template <class Visit>
void forEachBonus(const World& world, const Stack& stack, Visit visit) {
    const ItemDef& item = world[stack.item];
    if (!item.equip || isBroken(world, stack)) {
        return;
    }
    const CopyData& data = world[stack.data].orEmpty();
    visit(data.modifiers ? *data.modifiers : item.equip->modifiers);
    for (const StackRecord& gem : data.sockets) {
        if (const Shared<Bonus>& bonus = world[gem.item].gem) {
            const auto& rolled = gem.data.orEmpty().modifiers;
            visit(rolled ? *rolled : bonus->modifiers);
        }
    }
    for (const std::string& id : data.enchantments) {
        if (const auto found = world.catalog().enchantments.find(id);
            found != world.catalog().enchantments.end()) {
            visit(found->second.modifiers);
        }
    }
}

/// Calls `visit(slot, modifiers)` in the fixed order in which they apply; there is no slot for the hand.
template <class Visit>
void forEachGearModifiers(const World& world, EntityId entity, Visit visit) {
    forEachWornSlot(world, entity, [&](SlotRef slot) {
        forEachBonus(world, world[slot], [&](const Modifiers& modifiers) { visit(slot, modifiers); });
    });
    if (const auto hand = slotInHand(world, entity); hand && world[*hand]) {
        const Shared<Held>& held = world[world[*hand].item].held;
        if (held && !isBroken(world, world[*hand])) {
            visit(SlotRef{}, held->modifiers);
        }
    }
}

std::string sourceOfGear(const World& world, SlotRef slot) {
    if (!slot.container) {
        return "hand";
    }
    const Container& container = world[slot.container];
    return "equip:" + (container.isEquipment() ? "" : container.name + ':') + container.slotName(slot.index);
}

InHand nowInHand(const World& world, EntityId entity) {
    const auto slot = slotInHand(world, entity);
    if (!slot || !world[*slot]) {
        return {};
    }
    return {world[*slot].item, slot->container, world[slot->container].state.selected};
}

void settleEntity(Act& act, EntityId entity) {
    World& world = act.world;
    if (const InHand inHand = nowInHand(world, entity); inHand != world[entity].inHand) {
        const ItemId left = world[entity].inHand.item;
        world.update(entity, [&](Entity& holder) { holder.inHand = inHand; });
        if (left && world[left].held) {
            endBuffs(world, entity, [&](const std::string& stat, const Buff& buff) {
                return buff.source.starts_with("use:") && contains(world[left].held->clears, stat);
            });
        }
    }
    if (world[entity].health) {
        setHealth(act, entity, world[entity].health->current);
    }
}

/// The entity whose hand or stats this edit may have changed.
EntityId unsettledBy(const World& world, const Edit& edit) {
    ContainerId container;
    if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
        container = slot->slot.container;
    } else if (const auto* state = std::get_if<ContainerStateEdit>(&edit)) {
        container = state->container;
    } else if (const auto* whole = std::get_if<ContainerEdit>(&edit)) {
        container = whole->container;
    } else if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
        return world.exists(entity->entity) ? entity->entity : EntityId();
    }
    const bool matters =
        world.exists(container) && (world[container].isWorn() || world[container].hasSelection);
    return matters ? world[container].owner : EntityId();
}

}  // namespace

bool isBroken(const World& world, const Stack& stack) {
    return stack.data && world[stack.data]->durability == 0.0;
}

std::optional<SlotRef> slotInHand(const World& world, EntityId entity) {
    for (const ContainerId container : world[entity].containers().hand) {
        if (const auto index = world[container].selectedSlot()) {
            return SlotRef{container, *index};
        }
    }
    return std::nullopt;
}

std::vector<AppliedModifier> modifiersOn(const World& world, EntityId entity) {
    std::vector<AppliedModifier> applied;
    forEachGearModifiers(world, entity, [&](SlotRef slot, const Modifiers& modifiers) {
        for (const auto& [stat, modifier] : modifiers) {
            applied.push_back({stat, sourceOfGear(world, slot), modifier, {}});
        }
    });
    for (const auto& [stat, buffs] : world[entity].timers.orEmpty().buffs) {
        for (const Buff& buff : buffs) {
            applied.push_back({stat, buff.source, static_cast<const Modifier&>(buff), buff.until});
        }
    }
    std::stable_sort(applied.begin(), applied.end(),
                     [](const AppliedModifier& left, const AppliedModifier& right) {
                         return std::tie(left.stat, left.source) < std::tie(right.stat, right.source);
                     });
    return applied;
}

double baseOfStat(const Entity& entity, std::string_view stat) {
    if (const auto found = entity.traits().stats.find(stat); found != entity.traits().stats.end()) {
        return found->second.base;
    }
    return stat == maxHealthStat && entity.health ? entity.health->maximum.value_or(0) : 0;
}

bool hasStat(const World& world, EntityId entity, std::string_view stat) {
    bool isThere =
        world[entity].traits().stats.contains(stat) || world[entity].timers.orEmpty().buffs.contains(stat);
    forEachGearModifiers(world, entity, [&](SlotRef /*slot*/, const Modifiers& modifiers) {
        isThere = isThere || modifiers.contains(stat);
    });
    return isThere;
}

double statValue(const World& world, EntityId entity, std::string_view stat) {
    double flat = baseOfStat(world[entity], stat);
    double percent = 1;
    double more = 1;
    const auto apply = [&](const Modifier& modifier) {
        flat += modifier.flat;
        percent += modifier.percent;
        more *= 1 + modifier.more;
    };
    forEachGearModifiers(world, entity, [&](SlotRef /*slot*/, const Modifiers& modifiers) {
        if (const auto found = modifiers.find(stat); found != modifiers.end()) {
            apply(found->second);
        }
    });
    const auto& buffs = world[entity].timers.orEmpty().buffs;
    if (const auto found = buffs.find(stat); found != buffs.end()) {
        std::for_each(found->second.begin(), found->second.end(), apply);
    }
    const auto& declared = world[entity].traits().stats;
    const auto found = declared.find(stat);
    const Stat bounds = found == declared.end() ? Stat{} : found->second;
    // Enough multipliers overflow, and infinity times zero is no number.
    const double product = flat * percent * more;
    const double value = std::isnan(product) ? 0 : roundToMillionths(product);
    return std::clamp(value, bounds.min.value_or(-limits::magnitude), bounds.max.value_or(limits::magnitude));
}

double setHealth(Act& act, EntityId entity, double health) {
    const double before = act.world[entity].health->current;
    const double after = std::clamp(health, 0.0, maximumHealth(act.world, entity));
    if (after == before) {
        return 0;
    }
    act.world.update(entity, [&](Entity& living) { living.health->current = after; });
    if (after == 0) {
        act.emit(entity, {.type = Event::Type::died});
        act.trigger(entity, Hook::death);
    }
    return roundToMillionths(after - before);
}

void fillHealthIfUnset(World& world, EntityId entity) {
    if (world[entity].health && world[entity].health->current == Health::full) {
        const double maximum = maximumHealth(world, entity);
        world.update(entity, [&](Entity& living) { living.health->current = maximum; });
    }
}

void endBuffs(World& world, EntityId entity,
              const std::function<bool(const std::string&, const Buff&)>& isOver) {
    Timers timers = world[entity].timers.orEmpty();
    std::size_t ended = 0;
    for (auto& entry : timers.buffs) {
        ended += std::erase_if(entry.second, [&](const Buff& buff) { return isOver(entry.first, buff); });
    }
    if (ended > 0) {
        std::erase_if(timers.buffs, [](const auto& entry) { return entry.second.empty(); });
        world.update(entity, [&](Entity& changed) { changed.setTimers(std::move(timers)); });
    }
}

void settle(Act& act, Mark since) {
    const World& world = act.world;
    // Settling writes too, which may move the journal.
    for (std::size_t index = 0, count = world.editsSince(since).size(); index < count; ++index) {
        const Edit& edit = world.editsSince(since)[index];
        const auto* globals = std::get_if<Globals>(&edit);
        if (globals != nullptr && globals->retired != world.globals().retired) {
            for (const EntityId entity : world.indexedById(IndexKind::geared)) {
                settleEntity(act, entity);
            }
        } else if (const EntityId entity = unsettledBy(world, edit)) {
            settleEntity(act, entity);
        }
    }
}

}  // namespace satchel::core
