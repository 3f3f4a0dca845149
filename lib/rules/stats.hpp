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

/// Each slot in which something is worn: those of equipment by name, and then those of sections.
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

/// Modifiers are never stored for what is worn or in hand: they come from today's definitions each time.
/// Sorted by stat, then by source.
std::vector<AppliedModifier> modifiersOn(const World& world, EntityId entity);

double baseOfStat(const Entity& entity, std::string_view stat);
/// As the scene gives it, before any `raise`.
double declaredBaseOf(const Entity& entity, std::string_view stat);
double statWithout(const World& world, EntityId entity, std::string_view stat, const IdleSlots& idle);
double statValue(const World& world, EntityId entity, std::string_view stat);
/// Changes its base for good. Throws the error `limit`.
void raiseStat(World& world, EntityId entity, const std::string& stat, double amount);
bool hasStat(const World& world, EntityId entity, std::string_view stat);
/// Those that it has, sorted.
Words statsOf(const World& world, EntityId entity);
/// The stat as the entity spells it.
std::string statCalled(const World& world, EntityId entity, const std::string& name);

inline double maximumHealth(const World& world, EntityId entity) {
    return std::max(statValue(world, entity, maxHealthStat), 0.0);
}

bool isBroken(const World& world, const Stack& stack);
std::optional<SlotRef> slotInHand(const World& world, EntityId entity);

}  // namespace satchel::core
