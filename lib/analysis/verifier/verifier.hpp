#pragma once

#include "verifier/verification.hpp"

namespace satchel::core {

struct VerifyRequest {
    static constexpr std::size_t usualSteps = 10'000;
    static constexpr GameLink::Seconds usualTimeout{30};

    std::size_t steps = usualSteps;
    std::uint64_t seed = 1;
    /// If set, these steps are played in place of random ones.
    std::optional<GameScript> script = {};
    CompareMode comparison = CompareMode::none;
    /// Patterns for the findings to pass, such as `duplicated *`.
    Words accepted = {};
    /// For one reply.
    GameLink::Seconds timeout = usualTimeout;
    std::function<void(std::size_t steps)> onStep = [](std::size_t /*steps*/) {};
    std::function<void(const std::string& title, std::size_t length)> onShrinking =
        [](const std::string& /*title*/, std::size_t /*length*/) {};
};

/// Whether the pattern can match the title of some finding.
bool isPatternForAFinding(std::string_view pattern);

/// Plays the game behind the link, and checks that it keeps the laws of every inventory. Requires a layout
/// with a container, and a catalog with an item that is not retired.
Verification verify(const Session& scene, const GameLayout& layout, GameLink& link,
                    const VerifyRequest& request);

}  // namespace satchel::core
