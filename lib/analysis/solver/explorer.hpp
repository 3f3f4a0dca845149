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

/// The goal, the moves and the limits for `explore`, which searches by the real game's rules.
struct RealSearchOptions {
    /// How the search treats a move. A `skipped` move is never tried, and a `helpful` move is always tried.
    /// An `unpromising` move is not known to help. The search tries such a move only while the path so far
    /// has fewer than `maxUnpromisingMoves` of them.
    enum class MoveRelevance : std::uint8_t { skipped, helpful, unpromising };

    std::function<bool()> isGoal;
    std::function<MoveRelevance(const Move&)> relevanceOf = [](const Move& /*move*/) {
        return MoveRelevance::helpful;
    };
    /// The extra counts, stacks and slots to try for each move. Without `variants`, the search tries only
    /// waits, the moves that the verb `actions` lists, and each choice of ingredients for a craft.
    std::optional<MoveVariants> variants = {};
    /// If true, two states count as the same state when they differ only in which slots of a bag hold the
    /// stacks. See StateKeyHasher for the exceptions.
    bool ignoresOrder = false;
    /// The greatest number of events that a single wait may span. An event is a moment at which a buff or a
    /// cooldown ends, or a tick fires.
    std::size_t maxEventsPerWait = 256;
    /// If true, the search checks whether `ignoresOrder` may make it miss a plan. It looks in each state for
    /// two stacks of one item where it may matter which is spent first, such as a damaged sword and a new
    /// one. It reports such a state by lowering `RealSearchResult::stackOrderBound`.
    bool watchesOrder = false;
    /// If true, the search skips the `isGoal` test for a new state when some move leads from the new state
    /// back to a state that the search has already seen. The audit sets this flag when its `isGoal` tests for
    /// a dead end (a state from which the game cannot be won), because a move that can be undone is not the
    /// move that lost the game.
    bool wantsNoWayBack = false;
    /// Returns true if the game is over in the world's present state. The search tries no moves from such a
    /// state.
    std::function<bool()> isOver = {};
    /// The search calls this function when an item does not fit in a container, and passes the container's
    /// owner. The function returns true if a move that the search skips, such as a drop, might have made room
    /// there. The search may then have missed a plan, and reports this by lowering
    /// `RealSearchResult::rearrangingBound`.
    std::function<bool(EntityId)> couldMakeRoomIn = {};
    /// The search ignores plans with more steps than this.
    std::size_t longest = anyLength;
    std::size_t maxUnpromisingMoves = anyLength;
};

struct RealSearchResult {
    SearchOutcome ending = SearchOutcome::gaveUp;
    Words plan = {};
    /// A lower bound on the length of any plan made of the moves that the search tries.
    std::size_t bound = 0;
    /// A lower bound on the length of any plan that the search missed by skipping a rearranging move. A
    /// rearranging move makes room in a container, or moves stacks so that a recipe takes different copies.
    /// This bound and the three bounds below are each `anyLength` if the search missed no plan of that kind.
    std::size_t rearrangingBound = anyLength;
    /// A lower bound on the length of any plan that the search missed by not trying every length of wait.
    std::size_t untriedWaitBound = anyLength;

    /// A lower bound on the length of any plan that the search missed by ignoring the order of stacks.
    std::size_t stackOrderBound = anyLength;
    /// Like `stackOrderBound`, but only for plans that depend on how the stacks of different items are
    /// interleaved. For example, a recipe that takes any two logs takes different logs from the slots "oak,
    /// pine, oak" than from the slots "oak, oak, pine".
    std::size_t interleavingBound = anyLength;
    /// True if the search stopped making a wait longer because the wait had reached `maxEventsPerWait`,
    /// although more events were still to come.
    bool hasCutWaitsShort = false;
};

/// Merges consecutive waits, so that `wait 2` followed by `wait 3` becomes `wait 5`. A search limits the
/// length of each wait, so a plan that the search finds may have several waits in a row.
Words withWaitsJoined(const Words& steps);

/// Runs a breadth-first search by the real rules. The world is left unchanged, even if the search throws
/// OutOfTime.
RealSearchResult explore(Session& session, EntityId actor, const SceneAnalysis& facts,
                         const RealSearchOptions& options, SearchBudget& budget);

}  // namespace satchel::core
