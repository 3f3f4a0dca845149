#pragma once

#include <optional>
#include <span>

#include "economy/census.hpp"
#include "rules/outcome.hpp"

namespace satchel::core {

/// The copies and the coins in a world.
struct Holdings {
    explicit Holdings(const World& world);

    Census copies;
    /// The total modulo 2^64, which is enough to detect any change that one step can make.
    std::uint64_t coins = 0;
};

/// Describes any copies or coins that a step or its hooks created or destroyed, and that the exchanges in
/// `accounts` do not explain.
std::optional<std::string> findUnaccounted(const World& world, const Holdings& before,
                                           std::span<const Account> accounts);

}  // namespace satchel::core
