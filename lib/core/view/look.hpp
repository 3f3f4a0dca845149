#pragma once

#include <functional>
#include <optional>
#include <string>

#include "model/world.hpp"

namespace satchel::core {

/// Returns the text from an entity's `list` hook, or nothing if there is no such hook or it says nothing.
using ListHook = std::function<std::optional<std::string>(EntityId)>;

/// The actor's surroundings, as far as they are in sight.
std::string describeSurroundings(const World& world, EntityId actor, const ListHook& listHook);
/// Requires an entity that the actor sees.
std::string describeThing(const World& world, EntityId actor, EntityId thing, const ListHook& listHook);

/// Describes a stack that the actor carries.
std::string describeCopy(const World& world, const Stack& stack);

}  // namespace satchel::core
