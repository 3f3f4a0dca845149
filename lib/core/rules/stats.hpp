#pragma once

#include <functional>

#include "rules/act.hpp"
#include "rules/gear.hpp"

namespace satchel::core {

inline constexpr std::string_view maxHealthStat = "maxHealth";

struct AppliedModifier {
    std::string stat;
    std::string source;
    Modifier modifier;
    std::optional<Millis> until;
};

/// Visits each slot in which something is worn: equipment slots in name order, then the slots of sections.
template <class Visit>
void forEachWornSlot(const World& world, EntityId entity, Visit visit) {
    for (const ContainerId id : world[entity].containers().worn) {
        const Container& container = world[id];
        for (int turn = 0; container.stackCount() > 0 && turn < container.size(); ++turn) {
            const int index =
                container.isEquipment() ? container.rules->slotsByName[static_cast<std::size_t>(turn)] : turn;
            if (container[index]) {
                visit(SlotRef{id, index});
            }
        }
    }
}

/// Like forEachWornSlot, but skips the idle slots.
template <class Visit>
void forEachActiveSlot(const World& world, EntityId entity, const IdleSlots& idle, Visit visit) {
    auto nextIdle = idle.begin();
    forEachWornSlot(world, entity, [&](SlotRef slot) {
        if (nextIdle != idle.end() && *nextIdle == slot) {
            ++nextIdle;
        } else {
            visit(slot);
        }
    });
}

bool isBroken(const World& world, const Stack& stack);

/// Calls `visit(modifiers)` for a worn stack's own modifiers, then each gem's, then each enchantment's.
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

/// The modifiers that a stack gives while in hand, or null if it gives none. The stack may be empty.
const Modifiers* heldModifiersOf(const World& world, const Stack& stack);

/// Accumulates a stat's value as modifiers are added. The entity's base and buffs are already included.
class StatSum {
public:
    StatSum(const Entity& entity, std::string_view stat);

    void add(const Modifier& modifier) {
        flat_ += modifier.flat;
        percent_ += modifier.percent;
        more_ *= 1 + modifier.more;
    }
    double value() const;
    /// The three numbers whose product is the value, with the buffs: the flat sum, 1 plus the percentages,
    /// and the multipliers.
    std::array<double, 3> terms() const;

private:
    double flat_;
    double percent_ = 1;
    double more_ = 1;
    /// Buffs apply after all other modifiers.
    std::span<const Buff> buffs_;
    Stat bounds_;
};

/// The entity's modifiers, sorted by stat and then by source. Modifiers of worn or held items are never
/// stored: they are read from the current definitions each time.
std::vector<AppliedModifier> modifiersOn(const World& world, EntityId entity);

double baseOfStat(const Entity& entity, std::string_view stat);
/// The stat's base as the scene gives it, before any `raise`.
double declaredBaseOf(const Entity& entity, std::string_view stat);
double statWithout(const World& world, EntityId entity, std::string_view stat, const IdleSlots& idle);
/// Like statWithout, for several stats in one pass over the gear. The keys are views into `stats`.
std::map<std::string_view, StatSum> statsWithout(const World& world, EntityId entity, const Words& stats,
                                                 const IdleSlots& idle);
double statValue(const World& world, EntityId entity, std::string_view stat);
/// Changes the stat's base permanently. Throws the error `limit` if the base would grow too large.
void raiseStat(World& world, EntityId entity, const std::string& stat, double amount);
bool hasStat(const World& world, EntityId entity, std::string_view stat);
/// The names of the entity's stats, sorted.
Words statsOf(const World& world, EntityId entity);
/// The entity's own spelling of a stat's name, which is matched ignoring case.
std::string statCalled(const World& world, EntityId entity, const std::string& name);

inline double maximumHealth(const World& world, EntityId entity) {
    return std::max(statValue(world, entity, maxHealthStat), 0.0);
}

std::optional<SlotRef> slotInHand(const World& world, EntityId entity);

}  // namespace satchel::core
