#pragma once

#include <functional>

#include "model/specs.hpp"
#include "rules/act.hpp"

// Converts between specs (entities as files describe them) and entities in a world.

namespace satchel::core {

/// Gives an entity the spec's components and containers, but not their stacks. An existing container keeps
/// its stacks and state. A container that the spec lacks must be empty. Throws DocumentError.
void define(Act& act, EntityId entity, const EntitySpec& spec);
/// Like `define`, but a carried entity keeps its `item`, so that it still matches its holder's stack.
void redefine(Act& act, EntityId entity, const EntitySpec& spec);
/// Throws if applying the spec to the entity would create a copy of a retired item. Copies listed in the
/// `entity` of the spec's own item are allowed.
void requireAllMakeable(const World& world, const Entity& entity, EntitySpec spec);

/// Called with a stack that could not be put where a file says, and the reason.
using OnMisfit = std::function<void(const Stack& stack, SourcePosition position, const std::string& why)>;

/// Puts a spec's stacks into an empty container, ignoring filters. Any entity that a stack names must already
/// be defined.
void fillContents(Act& act, ContainerId container, const ContainerSpec& spec, const OnMisfit& onMisfit);
void fillContents(Act& act, ContainerId container, const EquipmentSpec& spec, const OnMisfit& onMisfit);
/// Fills each container for which the spec lists stacks. Throws DocumentError if a stack does not fit.
void fillContents(Act& act, EntityId entity, const EntitySpec& spec);

/// Builds a blank entity from the spec. Triggers the components' `attach` hooks unless the spec has a
/// history.
void build(Act& act, EntityId entity, const EntitySpec& spec);
/// Creates one copy of an item that has `entity`, along with that entity. The caller must place the copy.
Stack instantiate(Act& act, const Stack& stack);

enum class Stacks : std::uint8_t { with, without };
/// A spec of the entity's current state, including its history.
EntitySpec specOf(const World& world, EntityId entity, Stacks stacks);
ContainerSpec specOf(const World& world, ContainerId container, Stacks stacks);
EquipmentSpec equipmentSpecOf(const World& world, ContainerId container, Stacks stacks);

ContainerId findContainer(const World& world, EntityId entity, std::string_view name);

/// Resolves a name in a scene, which is an entity's id or alias, to the id.
std::string idNamedBy(const World& world, std::string_view name);
/// The entity that an `at` names. Throws DocumentError.
EntityId requirePlace(const World& world, std::string_view id, SourcePosition position);

}  // namespace satchel::core
