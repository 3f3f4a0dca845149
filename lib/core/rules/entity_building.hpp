#pragma once

#include <functional>

#include "model/specs.hpp"
#include "rules/act.hpp"

// Between entities as files give them and entities in a world.

namespace satchel::core {

/// Gives an entity the spec's components and containers, without their stacks. A container that it already
/// has keeps its stacks and state; one that the spec lacks must be empty. Throws DocumentError.
void define(Act& act, EntityId entity, const EntitySpec& spec);
/// As `define`, but a carried entity stays the stack that its holder has.
void redefine(Act& act, EntityId entity, const EntitySpec& spec);
/// Fails if giving the entity these keys would make a copy of a retired item. Those in the `entity` of its
/// own item are allowed.
void requireAllMakeable(const World& world, const Entity& entity, EntitySpec spec);

/// Called with what could not be put where a file says, and why.
using OnMisfit = std::function<void(const Stack& stack, SourcePosition position, const std::string& why)>;

/// Puts a spec's stacks into an empty container, ignoring filters. Entities that they name must be defined.
void fillContents(Act& act, ContainerId container, const ContainerSpec& spec, const OnMisfit& onMisfit);
void fillContents(Act& act, ContainerId container, const EquipmentSpec& spec, const OnMisfit& onMisfit);
/// Fills each container that the spec gives stacks for; a misfit is a DocumentError.
void fillContents(Act& act, EntityId entity, const EntitySpec& spec);

/// Makes a blank entity what the spec says, and sets off its components' `attach` hooks unless it has a
/// history.
void build(Act& act, EntityId entity, const EntitySpec& spec);
/// Makes one copy of an item that has `entity`; the caller puts it somewhere.
Stack instantiate(Act& act, const Stack& stack);

enum class Stacks : std::uint8_t { with, without };
/// The entity as it stands, with its history.
EntitySpec specOf(const World& world, EntityId entity, Stacks stacks);
ContainerSpec specOf(const World& world, ContainerId container, Stacks stacks);
EquipmentSpec equipmentSpecOf(const World& world, ContainerId container, Stacks stacks);

ContainerId findContainer(const World& world, EntityId entity, std::string_view name);

/// The id that a scene means by an entity's id or alias.
std::string idNamedBy(const World& world, std::string_view name);
/// The entity that an `at` names. Throws DocumentError.
EntityId requirePlace(const World& world, std::string_view id, SourcePosition position);

}  // namespace satchel::core
