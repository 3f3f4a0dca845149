#pragma once

#include "format/saved_entity.hpp"
#include "rules/act.hpp"

// Laying one record of a save on its entity, all but the stacks. A key that the record lacks changes nothing.

namespace satchel::core {

/// Whether the record gives this container's stacks, or does away with the container.
bool replacesContainer(const SavedEntity& saved, std::string_view name);

/// The components that play gave it or took from it, and the sizes of its containers, which must be empty.
void layDefinition(Reader& reader, Act& act, const SavedEntity& saved);
void layState(Reader& reader, World& world, const SavedEntity& saved);
/// Once every entity is defined.
void layPlace(Reader& reader, World& world, const SavedEntity& saved);

void layDials(World& world, ContainerId container, const ContainerSpec& spec);
inline void layDials(World& /*world*/, ContainerId /*container*/, const EquipmentSpec& /*spec*/) {}

}  // namespace satchel::core
