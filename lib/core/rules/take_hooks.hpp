#pragma once

#include <span>

#include "rules/act.hpp"

// The `take` hooks, which guard every way out of a holder but `buy`.

namespace satchel::core {

/// Whether the stack or the owner of the container has a `take` hook.
inline bool hasTakeHook(const World& world, const Stack& stack, ContainerId origin) {
    return world[world[origin].owner].traits().hasHook(Hook::take) ||
           (stack.entity && world[stack.entity].traits().hasHook(Hook::take));
}

/// Sets off the `take` hooks of a stack that has left `origin`. `receiver` has the stack now; there is none
/// if it was dropped or spent. Gives whether the stack is an entity whose own hook was set off.
bool noteTaking(Act& act, const Stack& stack, ContainerId origin, EntityId receiver,
                std::span<const Portion> copies);
/// The same for a stack that is now all in one spot, or nowhere.
bool noteTaking(Act& act, const Stack& stack, ContainerId origin, Spot destination);

}  // namespace satchel::core
