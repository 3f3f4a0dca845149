#pragma once

#include "base/text.hpp"
#include "base/value.hpp"
#include "language/condition.hpp"
#include "model/ids.hpp"
#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

class Session;

/// The solver's answer: a plan, a proof that no plan exists, or the reason why the solver has neither.
struct Solution {
    enum class Status : std::uint8_t { found, impossible, unknown };
    /// The reason why the search stopped without a proof. `states` and `time` mean that the search reached
    /// that limit. `untriedSteps` means that the search does not try every step that a player could take, so
    /// more states or time would not give a proof.
    enum class StopReason : std::uint8_t { none, states, time, untriedSteps };

    Status status = Status::unknown;
    Words plan = {};
    /// The plan's length in turns, which is the length that the solver minimizes. Most steps take one turn,
    /// but a craft takes one turn for each batch, and a walk takes one turn for each loot pile that it picks
    /// up. The length can therefore exceed `plan.size()`.
    std::size_t steps = 0;
    /// False if the search could not tell, within its limits, whether a shorter plan exists.
    bool isProvedShortest = true;
    StopReason limit = StopReason::none;
    /// Text for the user that names the feature of the scene which kept the solver from pruning moves or from
    /// giving a proof. Empty if the solver gave a proof, or if no particular feature is to blame.
    std::string obstacle = {};
    /// True if the status is `impossible` and the proof also covers every world that differs from this world
    /// only by having fewer copies of items.
    bool holdsWithLess = false;
    /// The session's random seed. It is set only if the status is `impossible` and the loot rolls of another
    /// seed might make the goal reachable. See seeds.hpp.
    std::optional<std::int64_t> seed = {};

    /// The number of states that all the stages visited, as SearchBudget counts them.
    std::size_t states = 0;

    std::string_view statusName() const {
        return std::to_array<std::string_view>({"found", "impossible", "unknown"})
            .at(static_cast<std::size_t>(status));
    }
    /// Returns the solution in the form that the verb `solve` reports.
    Value toValue() const;
};

/// Searches for a shortest list of player steps after which the goal holds. The world is left unchanged.
Solution solve(Session& session, EntityId actor, SearchGoal goal, const SolverOptions& limits);

inline Solution solve(Session& session, EntityId actor, const Condition& goal, const SolverOptions& limits) {
    return solve(session, actor, SearchGoal{&goal}, limits);
}

bool isReached(Session& session, EntityId actor, SearchGoal goal);

}  // namespace satchel::core
