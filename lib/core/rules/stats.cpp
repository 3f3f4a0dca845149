#include "rules/stats.hpp"

#include <set>
#include "base/numbers.hpp"

namespace satchel::core {
namespace {

/// The source of a modifier: a worn slot, a set or, if both are empty, the hand.
struct GearSource {
    SlotRef slot = {};
    const ItemSet* set = nullptr;
};

/// Calls `visit(source, modifiers)` in the fixed order in which the modifiers apply.
template <class Visit>
void forEachGearModifiers(const World& world, EntityId entity, const IdleSlots& idle, Visit visit) {
    forEachActiveSlot(world, entity, idle, [&](SlotRef slot) {
        forEachBonus(world, world[slot],
                     [&](const Modifiers& modifiers) { visit(GearSource{slot}, modifiers); });
    });
    if (const auto hand = slotInHand(world, entity); hand && !contains(idle, *hand)) {
        if (const Modifiers* held = heldModifiersOf(world, world[*hand])) {
            visit(GearSource{}, *held);
        }
    }
    forEachSetBonus(world, entity, idle, [&](const ItemSet& set, const SetBonus& bonus) {
        visit(GearSource{.set = &set}, bonus.modifiers);
    });
}

std::string sourceOfGear(const World& world, GearSource source) {
    if (!source.slot.container) {
        return source.set != nullptr ? "set:" + source.set->id : "hand";
    }
    const Container& container = world[source.slot.container];
    return "equip:" + (container.isEquipment() ? "" : container.name + ':') +
           container.slotName(source.slot.index);
}

}  // namespace

bool isBroken(const World& world, const Stack& stack) {
    return stack.data && world[stack.data]->durability == 0.0;
}

const Modifiers* heldModifiersOf(const World& world, const Stack& stack) {
    return stack && world[stack.item].held && !isBroken(world, stack) ? &world[stack.item].held->modifiers
                                                                      : nullptr;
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
    forEachGearModifiers(world, entity, idleSlotsOf(world, entity),
                         [&](GearSource source, const Modifiers& modifiers) {
                             for (const auto& [stat, modifier] : modifiers) {
                                 applied.push_back({stat, sourceOfGear(world, source), modifier, {}});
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
    const double declared = declaredBaseOf(entity, stat);
    return entity.raised && entity.raised->contains(stat)
               ? roundToMillionths(declared + entity.raised->find(stat)->second)
               : declared;
}

void raiseStat(World& world, EntityId entity, const std::string& stat, double amount) {
    world.update(entity, [&](Entity& changed) {
        double& raised = changed.raised.edit()[stat];
        raised = roundToMillionths(raised + amount);
        if (std::max(std::abs(raised), std::abs(baseOfStat(changed, stat))) > limits::magnitude) {
            fail(Code::limit, "the base of {} would pass the limit of {}", stat,
                 formatNumber(limits::magnitude));
        }
    });
}

double declaredBaseOf(const Entity& entity, std::string_view stat) {
    if (const auto found = entity.traits().stats.find(stat); found != entity.traits().stats.end()) {
        return found->second.base;
    }
    return stat == maxHealthStat && entity.health ? entity.health->maximum.value_or(0) : 0;
}

bool hasStat(const World& world, EntityId entity, std::string_view stat) {
    bool isThere = world[entity].traits().stats.contains(stat) ||
                   world[entity].timers.orEmpty().buffs.contains(stat) ||
                   world[entity].raised.orEmpty().contains(stat);
    forEachGearModifiers(world, entity, idleSlotsOf(world, entity),
                         [&](GearSource /*source*/, const Modifiers& modifiers) {
                             isThere = isThere || modifiers.contains(stat);
                         });
    return isThere;
}

std::string statCalled(const World& world, EntityId entity, const std::string& name) {
    if (hasStat(world, entity, name)) {
        return name;
    }
    const Words stats = statsOf(world, entity);
    const auto isIt = [&, folded = foldCase(name)](std::string_view stat) {
        return foldCase(stat) == folded;
    };
    const auto found = std::ranges::find_if(stats, isIt);
    return found != stats.end() ? *found : isIt(maxHealthStat) ? std::string(maxHealthStat) : name;
}

Words statsOf(const World& world, EntityId entity) {
    std::set<std::string> stats;
    for (const auto& [stat, declared] : world[entity].traits().stats) {
        stats.insert(stat);
    }
    for (const auto& [stat, amount] : world[entity].raised.orEmpty()) {
        stats.insert(stat);
    }
    for (const AppliedModifier& applied : modifiersOn(world, entity)) {
        stats.insert(applied.stat);
    }
    return {stats.begin(), stats.end()};
}

double statValue(const World& world, EntityId entity, std::string_view stat) {
    return statWithout(world, entity, stat,
                       world.catalog().hasGearRules() ? idleSlotsOf(world, entity) : IdleSlots());
}

StatSum::StatSum(const Entity& entity, std::string_view stat) : flat_(baseOfStat(entity, stat)) {
    const auto& buffs = entity.timers.orEmpty().buffs;
    if (const auto found = buffs.find(stat); found != buffs.end()) {
        buffs_ = found->second;
    }
    if (const auto found = entity.traits().stats.find(stat); found != entity.traits().stats.end()) {
        bounds_ = found->second;
    }
}

std::array<double, 3> StatSum::terms() const {
    StatSum all = *this;
    for (const Buff& buff : buffs_) {
        all.add(buff);
    }
    return {all.flat_, all.percent_, all.more_};
}

double StatSum::value() const {
    const auto [flat, percent, more] = terms();
    // Enough multipliers overflow to infinity, and infinity times zero is NaN.
    const double product = flat * percent * more;
    return std::clamp(std::isnan(product) ? 0 : roundToMillionths(product),
                      bounds_.min.value_or(-limits::magnitude), bounds_.max.value_or(limits::magnitude));
}

double statWithout(const World& world, EntityId entity, std::string_view stat, const IdleSlots& idle) {
    StatSum sum(world[entity], stat);
    forEachGearModifiers(world, entity, idle, [&](GearSource /*source*/, const Modifiers& modifiers) {
        if (const auto found = modifiers.find(stat); found != modifiers.end()) {
            sum.add(found->second);
        }
    });
    return sum.value();
}

std::map<std::string_view, StatSum> statsWithout(const World& world, EntityId entity, const Words& stats,
                                                 const IdleSlots& idle) {
    std::map<std::string_view, StatSum> sums;
    for (const std::string& stat : stats) {
        sums.try_emplace(stat, world[entity], stat);
    }
    forEachGearModifiers(world, entity, idle, [&](GearSource /*source*/, const Modifiers& modifiers) {
        for (const auto& [stat, modifier] : modifiers) {
            if (const auto found = sums.find(stat); found != sums.end()) {
                found->second.add(modifier);
            }
        }
    });
    return sums;
}

}  // namespace satchel::core
