#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "session/session.hpp"

namespace satchel::core {

struct SearchLimits {
    std::size_t states = 500'000;
    std::optional<std::chrono::duration<double>> time = {};
    /// Called now and then with the states seen so far and the length of the plans being tried.
    std::function<void(std::size_t, std::size_t)> onProgress = {};
    /// Tests turn it off, to check the pruning against a search that has none.
    bool prunes = true;
};

struct Solution {
    enum class Status : std::uint8_t { found, impossible, unknown };

    Status status = Status::unknown;
    Words plan = {};
    /// False for a plan of which the search could not tell, within its limits, whether a shorter one exists.
    bool isProvedShortest = true;

    std::string_view statusName() const {
        return std::to_array<std::string_view>({"found", "impossible", "unknown"})
            .at(static_cast<std::size_t>(status));
    }
};

/// A shortest list of player steps after which the goal holds. It leaves the world as it was.
Solution solve(Session& session, EntityId actor, Condition goal, const SearchLimits& limits);

}  // namespace satchel::core
