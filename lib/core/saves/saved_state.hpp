#pragma once

#include "rules/act.hpp"
#include "saves/saved_entity.hpp"

// Applying one record of a save to its entity, all but the stacks. A key that the record lacks changes
// nothing.

namespace satchel::core {

/// Whether the record gives this container's stacks, or does away with the container.
bool replacesContainer(const SavedEntity& saved, std::string_view name);

/// The components that play gave it or took from it, and the sizes of its containers, which must be empty.
void applyDefinition(Reader& reader, Act& act, const SavedEntity& saved);
void applyState(Reader& reader, World& world, const SavedEntity& saved);
/// Once every entity is defined.
void applyPlace(Reader& reader, World& world, const SavedEntity& saved);

void applySelection(World& world, ContainerId container, const ContainerSpec& spec);
inline void applySelection(World& /*world*/, ContainerId /*container*/, const EquipmentSpec& /*spec*/) {}

}  // namespace satchel::core
