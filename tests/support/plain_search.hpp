#pragma once

#include <functional>

#include "session/session.hpp"

// A search that shares nothing with the solver: it sends text, made from the verbs' usage alone.

namespace satchel::test {

enum class Reach : std::uint8_t {
    /// A slot of another's container is named only to take or buy from it.
    ownSlots,
    anySlot
};

/// Every step that a player might send now, with every count and slot; most are refused.
core::Words everyStep(const core::World& world, core::EntityId player, Reach reach);

/// Calls `visit(steps, plan)` in each state, the nearest first, up to so many. Gives whether that was all of
/// them. It leaves the world as it was.
bool searchPlainly(core::Session& session, Reach reach, std::size_t mostStates,
                   const std::function<void(std::size_t, const core::Words&)>& visit);

}  // namespace satchel::test
