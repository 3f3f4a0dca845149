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
    /// Why it stopped short of a proof. `steps`: it has tried all that it can, but a player could send
    /// others.
    enum class Limit : std::uint8_t { none, states, time, steps };

    Status status = Status::unknown;
    Words plan = {};
    /// The plan's length as a task counts it, in which a craft counts each batch, and a walk each pile.
    std::size_t steps = 0;
    /// False for a plan of which the search could not tell, within its limits, whether a shorter one exists.
    bool isProvedShortest = true;
    Limit limit = Limit::none;
    /// At a limit: what in the scene kept it from pruning, if anything did.
    std::string obstacle = {};
    /// For `impossible`: whether the proof would stand if the world had fewer copies of anything.
    bool holdsWithLess = false;

    /// Those that it has spent.
    std::size_t states = 0;

    std::string_view statusName() const {
        return std::to_array<std::string_view>({"found", "impossible", "unknown"})
            .at(static_cast<std::size_t>(status));
    }
    /// As the verb gives it.
    Value toValue() const;
};

/// A shortest list of player steps after which the goal holds. It leaves the world as it was.
Solution solve(Session& session, EntityId actor, Goal goal, const SearchLimits& limits);

inline Solution solve(Session& session, EntityId actor, const Condition& goal, const SearchLimits& limits) {
    return solve(session, actor, Goal{&goal}, limits);
}

bool isReached(Session& session, EntityId actor, Goal goal);

}  // namespace satchel::core
