#pragma once

#include "rules/act.hpp"
#include "saves/saved_entity.hpp"

// These functions apply one record of a save to its entity, except for the stacks. A key that the record
// lacks changes nothing.

namespace satchel::core {

/// Whether the record lists this container's stacks, or removes the container.
bool replacesContainer(const SavedEntity& saved, std::string_view name);

/// Applies the components that play added or removed, and the saved sizes of the entity's containers. Those
/// containers must be empty.
void applyDefinition(Reader& reader, Act& act, const SavedEntity& saved);
void applyState(Reader& reader, World& world, const SavedEntity& saved);
/// Call this after `applyDefinition` has run for every entity.
void applyPlace(Reader& reader, World& world, const SavedEntity& saved);

void applySelection(World& world, ContainerId container, const ContainerSpec& spec);
inline void applySelection(World& /*world*/, ContainerId /*container*/, const EquipmentSpec& /*spec*/) {}

}  // namespace satchel::core
