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
    /// The shortest script that shrinking found to reproduce the failure. For a user's invariant, it ends
    /// with the `expect` that fails.
    Words script;
};

/// Plays random player steps in episodes that each start from this session's state.
std::optional<FuzzFailure> fuzz(const Session& start, const FuzzRequest& request);

}  // namespace satchel::core
