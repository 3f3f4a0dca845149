#pragma once

#include <functional>
#include <optional>

#include "session/session.hpp"

namespace satchel::core {

struct FuzzRequest {
    std::uint64_t seed = 1;
    std::size_t steps = 10'000;
    std::vector<Condition> invariants = {};
    /// Called now and then with the steps played so far.
    std::function<void(std::size_t)> onProgress = {};
};

struct FuzzFailure {
    std::string what;
    /// As few steps as it could find that break it, and then, for a user's invariant, its `expect`.
    Words script;
};

/// Plays random player steps in episodes that each start from this session's state.
std::optional<FuzzFailure> fuzz(const Session& start, const FuzzRequest& request);

}  // namespace satchel::core
