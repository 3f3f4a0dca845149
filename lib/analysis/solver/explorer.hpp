#pragma once

#include "moves/offers.hpp"
#include "planning/budget.hpp"
#include "planning/search_tree.hpp"
#include "session/session.hpp"
#include "solver/survey.hpp"

#include <functional>
#include <limits>

namespace satchel::core {

inline constexpr std::size_t anyLength = std::numeric_limits<std::size_t>::max();

/// What a search through the real rules looks for, and with which moves.
struct Expedition {
    enum class Worth : std::uint8_t { none, helpful, idle };

    std::function<bool()> isThere;
    std::function<Worth(const Move&)> worthOf = [](const Move& /*move*/) { return Worth::helpful; };
    /// Without one, it tries what `actions` lists, each choice of ingredients, and waiting.
    std::optional<Latitude> latitude = {};
    bool ignoresOrder = false;
    /// The most timers and ticks that one wait may pass.
    std::size_t mostMoments = 256;
    /// Whether it looks out for where that may matter.
    bool watchesOrder = false;
    /// Whether a state counts as there only if no move leads from it to one that has been seen.
    bool wantsNoWayBack = false;
    /// Play ends where this holds.
    std::function<bool()> isOver = {};
    /// Whether a move that it leaves out might have made room in this entity's containers.
    std::function<bool(EntityId)> couldMakeRoomIn = {};
    std::size_t longest = anyLength;
    std::size_t mostIdle = anyLength;
};

struct Exploration {
    Ending ending = Ending::gaveUp;
    Words plan = {};
    /// No plan of its moves has fewer steps.
    std::size_t bound = 0;
    /// Nor has any that needs room made, or copies arranged for a recipe.
    std::size_t trickFrom = anyLength;
    /// Nor has any that needs a wait that it has not tried.
    std::size_t waitFrom = anyLength;

    /// Nor has any that it has missed by ignoring the order of stacks.
    std::size_t orderFrom = anyLength;
    /// Of those: any in which a recipe takes from one item's stacks on both sides of another's.
    std::size_t mixesFrom = anyLength;
    /// Whether time went on changing things after the longest wait that it tried.
    bool hasCutWaitsShort = false;
};

/// A search tries waits of a limited length, one after another.
Words withWaitsJoined(const Words& steps);

/// A breadth-first search. It leaves the world as it was, also when it throws OutOfTime.
Exploration explore(Session& session, EntityId actor, const Survey& survey, const Expedition& expedition,
                    Budget& budget);

}  // namespace satchel::core
