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
struct ExploreOptions {
    /// How the search treats a move. The search skips a `none` move and always tries a `helpful` move. An
    /// `idle` move is not known to help. The search tries an `idle` move only if the path so far has fewer
    /// than `maxIdleMoves` idle moves.
    enum class MoveRelevance : std::uint8_t { none, helpful, idle };

    std::function<bool()> isGoal;
    std::function<MoveRelevance(const Move&)> relevanceOf = [](const Move& /*move*/) {
        return MoveRelevance::helpful;
    };
    /// The extra counts, stacks and slots to try for each move. If this is absent, the search tries only the
    /// moves that the verb `actions` lists, each choice of ingredients, and waiting.
    std::optional<MoveVariants> variants = {};
    bool ignoresOrder = false;
    /// The greatest number of events that a single wait may span. An event is a moment at which a timer ends
    /// or a tick fires.
    std::size_t maxEventsPerWait = 256;
    /// Whether the search records, in `stackOrderBound`, where ignoring the order of stacks may lose a plan.
    bool watchesOrder = false;
    /// Whether a state counts as a goal only if no move leads from it back to a state that has been seen.
    bool wantsNoWayBack = false;
    /// Tests whether the game is over in the world's present state. The search does not expand such a state.
    std::function<bool()> isOver = {};
    /// Tests whether a move that the search skips might have made room in the given entity's containers. The
    /// search calls this function when an item does not fit in one of those containers. A true result lowers
    /// `ExploreResult::rearrangingBound`.
    std::function<bool(EntityId)> couldMakeRoomIn = {};
    std::size_t longest = anyLength;
    std::size_t maxIdleMoves = anyLength;
};

struct ExploreResult {
    SearchOutcome ending = SearchOutcome::gaveUp;
    Words plan = {};
    /// A lower bound on the length of any plan made of the moves that the search tries.
    std::size_t bound = 0;
    /// A lower bound on the length of the plans that need a preparatory move which the search skipped. A
    /// preparatory move makes room, or rearranges stacks so that a recipe takes different copies. This bound
    /// and the three bounds below are each `anyLength` if the search missed no plan of that kind.
    std::size_t rearrangingBound = anyLength;
    /// A lower bound on the length of plans that need a wait which the search did not try.
    std::size_t untriedWaitBound = anyLength;

    /// A lower bound on the length of plans that the search missed by ignoring the order of stacks.
    std::size_t stackOrderBound = anyLength;
    /// Like `stackOrderBound`, but only for plans in which a recipe's choice of copies depends on how the
    /// stacks of different items are interleaved, as in the slot order oak, pine, oak.
    std::size_t interleavingBound = anyLength;
    /// Whether the search stopped extending a wait at `maxEventsPerWait`, although more timers or ticks were
    /// due.
    bool hasCutWaitsShort = false;
};

/// Merges consecutive waits. A search limits the length of each wait, so its plan may have several in a row.
Words withWaitsJoined(const Words& steps);

/// Runs a breadth-first search by the real rules. It leaves the world as it was, even when it throws
/// OutOfTime.
ExploreResult explore(Session& session, EntityId actor, const SceneFacts& facts,
                      const ExploreOptions& options, Budget& budget);

}  // namespace satchel::core
