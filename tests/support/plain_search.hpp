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

struct PlainResult {
    /// A shortest one.
    std::optional<core::Words> plan;
    std::size_t steps = 0;
    /// Whether it has seen every state.
    bool isComplete = false;
};

/// Looks at states by their distance until `isThere()`, or it has seen so many. It leaves the world as it
/// was.
PlainResult searchPlainly(core::Session& session, Reach reach, std::size_t mostStates,
                          const std::function<bool()>& isThere);

}  // namespace satchel::test
