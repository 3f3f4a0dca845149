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
    /// Modulo 2^64, which tells any difference that a step could make.
    std::uint64_t coins = 0;
};

/// What came or went in a step, its hooks included, that the exchanges in its accounts do not explain.
std::optional<std::string> findUnaccounted(const World& world, const Holdings& before,
                                           std::span<const Account> accounts);

}  // namespace satchel::core
