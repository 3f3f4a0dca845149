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

/// The states that play can get to, and the steps between them. Play stops at the scene's goal.
struct PlainMap {
    struct State {
        core::Words plan;
        bool isGoal = false;
        bool isExpanded = false;
        std::vector<std::size_t> next = {};
    };

    std::vector<State> states;
    /// Steps that end as an earlier state of their play was, but with more coins. Empty if none were seen.
    core::Words playThatPays;

    bool isComplete() const;
    bool reachesTheGoal() const;
    /// The states from which every play is known, and none reaches the goal.
    std::vector<std::size_t> deadEnds() const;
};

/// Expands up to so many states, the nearest first.
PlainMap mapPlainly(core::Session& session, std::size_t mostStates);

}  // namespace satchel::test
