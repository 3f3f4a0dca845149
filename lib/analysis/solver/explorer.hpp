#pragma once

#include "moves/offers.hpp"
#include "planning/budget.hpp"
#include "planning/search_tree.hpp"
#include "session/session.hpp"
#include "solver/scene_facts.hpp"

#include <functional>
#include <limits>

namespace satchel::core {

inline constexpr std::size_t anyLength = std::numeric_limits<std::size_t>::max();

/// What a search through the real rules looks for, and with which moves.
struct ExploreOptions {
    enum class MoveRelevance : std::uint8_t { none, helpful, idle };

    std::function<bool()> isGoal;
    std::function<MoveRelevance(const Move&)> relevanceOf = [](const Move& /*move*/) {
        return MoveRelevance::helpful;
    };
    /// The extra counts, stacks and slots to try. If this is absent, the search tries the moves that
    /// `actions` lists, each choice of ingredients, and waiting.
    std::optional<MoveVariants> variants = {};
    bool ignoresOrder = false;
    /// The most timers and ticks that one wait may pass.
    std::size_t maxEventsPerWait = 256;
    /// Whether the search records, in `stackOrderBound`, where ignoring the order of stacks may lose a plan.
    bool watchesOrder = false;
    /// Whether a state counts as a goal only if no move leads from it back to a state that has been seen.
    bool wantsNoWayBack = false;
    /// The search does not expand a state in which this holds.
    std::function<bool()> isOver = {};
    /// Whether a move that the search leaves out might have made room in this entity's containers.
    std::function<bool(EntityId)> couldMakeRoomIn = {};
    std::size_t longest = anyLength;
    std::size_t maxIdleMoves = anyLength;
};

struct ExploreResult {
    SearchOutcome ending = SearchOutcome::gaveUp;
    Words plan = {};
    /// A lower bound on the length of any plan made of the moves that the search tries.
    std::size_t bound = 0;
    /// A lower bound on the length of plans that the search missed because they make room, or arrange copies
    /// for a recipe.
    std::size_t rearrangingBound = anyLength;
    /// A lower bound on the length of plans that need a wait which the search did not try.
    std::size_t untriedWaitBound = anyLength;

    /// A lower bound on the length of plans that the search missed by ignoring the order of stacks.
    std::size_t stackOrderBound = anyLength;
    /// Like `stackOrderBound`, but only for plans in which a recipe takes from stacks of one item that lie on
    /// both sides of another item's stack.
    std::size_t interleavingBound = anyLength;
    /// Whether time went on changing the world after the longest wait that the search tried.
    bool hasCutWaitsShort = false;
};

/// Merges consecutive waits. A search limits the length of each wait, so its plan may have several in a row.
Words withWaitsJoined(const Words& steps);

/// Runs a breadth-first search by the real rules. It leaves the world as it was, even when it throws
/// OutOfTime.
ExploreResult explore(Session& session, EntityId actor, const SceneFacts& facts,
                      const ExploreOptions& options, Budget& budget);

}  // namespace satchel::core
