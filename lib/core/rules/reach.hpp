#pragma once

#include "rules/act.hpp"

// What an actor can see and reach.

namespace satchel::core {

enum class Sense : std::uint8_t { sight, touch };

/// The entity itself or, if it is carried, the one on the ground that has it.
EntityId outermostHolder(const World& world, EntityId entity);
/// None for the unnamed place.
inline EntityId placeOf(const World& world, EntityId entity) {
    return world[outermostHolder(world, entity)].at;
}
/// Whether `inner` is `outer`, or inside it at any depth.
bool isWithin(const World& world, EntityId inner, EntityId outer);

/// Whether `place` is `outer`, or lies in it at any depth.
bool isInPlace(const World& world, EntityId place, EntityId outer);

bool perceives(const World& world, EntityId actor, EntityId entity, Sense sense);
/// What keeps the actor from a container's stacks: none, not-here, not-yours, locked or closed.
Code barrierTo(const World& world, EntityId actor, ContainerId container, Sense sense);

/// The same for any bag that this entity has or might have.
Code barrierToBagsOf(const World& world, EntityId actor, EntityId owner, Sense sense);
/// Everything that the actor sees but itself and its place, by id.
/// With the index of holders, it may leave out what has no container.
void listThingsInView(const World& world, EntityId actor, std::vector<EntityId>& things,
                      IndexKind byPlace = IndexKind::place);

/// Whether so many holders lie in the place that an index finds one sooner than a search.
bool isCrowded(const World& world, EntityId place);
/// The things in view that are open for trade, by id.
std::vector<EntityId> shopsInView(const World& world, EntityId actor);

/// Adds the entities that this one holds, at any depth.
void listEntitiesWithin(const World& world, EntityId holder, std::vector<EntityId>& entities);

inline bool isAboutAccess(Code code) {
    return code == Code::notHere || code == Code::notYours || code == Code::locked || code == Code::closed;
}

// These pass when the act is not bound.
[[nodiscard]] bool mayReach(Act& act, EntityId entity, Sense sense = Sense::touch);
[[nodiscard]] bool mayReach(Act& act, ContainerId container, Sense sense = Sense::touch);
[[nodiscard]] bool mayReachBagsOf(Act& act, EntityId owner, Sense sense);
[[nodiscard]] bool holderAllows(Act& act, ContainerId container, bool Holder::*flag);

inline bool isFreeToUse(const Act& act, ContainerId container) {
    return !act.isBound || act.isActor(act.world[container].owner);
}

[[nodiscard]] inline bool mayTakeFrom(Act& act, ContainerId container) {
    return isFreeToUse(act, container) || holderAllows(act, container, &Holder::canTakeFrom);
}

[[nodiscard]] inline bool mayPutInto(Act& act, ContainerId container) {
    return isFreeToUse(act, container) || holderAllows(act, container, &Holder::canPutInto);
}

[[nodiscard]] bool refuseLocked(Act& act, EntityId entity);

/// `name` is folded: an exit's, or that of the place to which it leads.
const Exit* findExit(const World& world, EntityId place, std::string_view name);

}  // namespace satchel::core
