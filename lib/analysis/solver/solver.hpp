#pragma once

#include "base/text.hpp"
#include "base/value.hpp"
#include "language/condition.hpp"
#include "model/ids.hpp"
#include "planning/budget.hpp"
#include "relaxation/relaxation.hpp"

namespace satchel::core {

class Session;

struct Solution {
    enum class Status : std::uint8_t { found, impossible, unknown };
    /// Why the search stopped without a proof. `steps` is not a limit on a plan's length. `steps` means that
    /// the search does not cover everything that a player could do, so more states or time would not give a
    /// proof.
    enum class Limit : std::uint8_t { none, states, time, steps };

    Status status = Status::unknown;
    Words plan = {};
    /// The plan's length in turns, which is how tasks measure a plan. The length may exceed `plan.size()`. A
    /// craft takes one turn for each batch, and a walk takes one turn for each loot pile that the walk picks
    /// up.
    std::size_t steps = 0;
    /// False if the search could not tell, within its limits, whether a shorter plan exists.
    bool isProvedShortest = true;
    Limit limit = Limit::none;
    /// If the search hit a limit, this names the feature of the scene that prevented pruning, if any.
    std::string obstacle = {};
    /// For `impossible`: whether the proof would stand if the world had fewer copies of anything.
    bool holdsWithLess = false;
    /// For `impossible`: the session's seed, if the proof covers only that seed and other loot rolls might
    /// make the goal reachable. See seeds.hpp.
    std::optional<std::int64_t> seed = {};

    /// The number of states that the search visited.
    std::size_t states = 0;

    std::string_view statusName() const {
        return std::to_array<std::string_view>({"found", "impossible", "unknown"})
            .at(static_cast<std::size_t>(status));
    }
    /// Returns the solution in the form that the verb `solve` reports.
    Value toValue() const;
};

/// Searches for a shortest list of player steps after which the goal holds. It leaves the world as it was.
Solution solve(Session& session, EntityId actor, Goal goal, const SearchLimits& limits);

inline Solution solve(Session& session, EntityId actor, const Condition& goal, const SearchLimits& limits) {
    return solve(session, actor, Goal{&goal}, limits);
}

bool isReached(Session& session, EntityId actor, Goal goal);

}  // namespace satchel::core
