#pragma once

#include <functional>

#include "io/status.hpp"

namespace satchel::core::cli {

/// Calls `work` for each index below `count`, on up to `jobs` threads, and `finish` for each in order, one at
/// a time. The first exception from either stops the rest, and is thrown on.
void forEachInParallel(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish);

}  // namespace satchel::core::cli
