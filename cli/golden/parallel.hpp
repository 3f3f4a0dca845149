#pragma once

#include <functional>

#include "io/status.hpp"

namespace satchel::core::cli {

/// Calls `work` for each index below `count`, on up to `jobs` threads. Calls `finish` for each index in
/// order, one at a time. The first exception from either stops the remaining calls, and is rethrown.
void forEachInParallel(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish);

}  // namespace satchel::core::cli
