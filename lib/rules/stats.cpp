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

}  // namespace satchel::core
