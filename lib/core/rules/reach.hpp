#pragma once

#include "rules/act.hpp"

// What an actor can see and reach.

namespace satchel::core {

enum class Sense : std::uint8_t { sight, touch };

/// The entity itself or, if it is carried, the entity on the ground that ultimately holds it.
EntityId outermostHolder(const World& world, EntityId entity);
/// Returns a null id for the unnamed place.
inline EntityId placeOf(const World& world, EntityId entity) {
    return world[outermostHolder(world, entity)].at;
}
/// The place from which the entity can be reached: a place itself, or else the place that it is in.
inline EntityId standpointFor(const World& world, EntityId entity) {
    const EntityId outer = outermostHolder(world, entity);
    return world[outer].traits().place ? outer : world[outer].at;
}
/// Whether `inner` is `outer`, or inside it at any depth.
bool isWithin(const World& world, EntityId inner, EntityId outer);

/// Whether `place` is `outer`, or lies in it at any depth.
bool isInPlace(const World& world, EntityId place, EntityId outer);

bool perceives(const World& world, EntityId actor, EntityId entity, Sense sense);
/// What keeps the actor from a container's stacks: none, not-here, not-yours, locked or closed.
Code barrierTo(const World& world, EntityId actor, ContainerId container, Sense sense);

/// Like barrierTo, for any bag that `owner` has or might have.
Code barrierToBagsOf(const World& world, EntityId actor, EntityId owner, Sense sense);
/// Lists, sorted by id, everything that the actor sees except the actor and the actor's place. With
/// IndexKind::holders, things without a container may be left out.
void listThingsInView(const World& world, EntityId actor, std::vector<EntityId>& things,
                      IndexKind byPlace = IndexKind::place);

/// Whether the place has so many holders that an index lookup is faster than a linear search.
bool isCrowded(const World& world, EntityId place);
/// The things in view that are open for trade, sorted by id.
std::vector<EntityId> shopsInView(const World& world, EntityId actor);

/// Appends the entities that `holder` holds, at any depth.
void listEntitiesWithin(const World& world, EntityId holder, std::vector<EntityId>& entities);

inline bool isAboutAccess(Code code) {
    return code == Code::notHere || code == Code::notYours || code == Code::locked || code == Code::closed;
}

// The `mayReach` checks always pass when the act is not bound.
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

/// `name` is case-folded. It names either an exit or the place to which an exit leads.
const Exit* findExit(const World& world, EntityId place, std::string_view name);

}  // namespace satchel::core
