#pragma once

#include <span>

#include "rules/act.hpp"

// The `take` hooks, which guard every way of getting a stack out of a holder except `buy`.

namespace satchel::core {

/// Whether the stack or the owner of the container has a `take` hook.
inline bool hasTakeHook(const World& world, const Stack& stack, ContainerId origin) {
    return world[world[origin].owner].traits().hasHook(Hook::take) ||
           (stack.entity && world[stack.entity].traits().hasHook(Hook::take));
}

/// Triggers the `take` hooks for a stack that has left `origin`. `receiver` now has the stack, and is null if
/// the stack was dropped or spent. Returns whether the stack is an entity whose own hook was triggered.
bool noteTaking(Act& act, const Stack& stack, ContainerId origin, EntityId receiver,
                std::span<const Portion> copies);
/// Like the overload above, for a stack that is now all in one spot, or nowhere.
bool noteTaking(Act& act, const Stack& stack, ContainerId origin, Spot destination);

}  // namespace satchel::core
