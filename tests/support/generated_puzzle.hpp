#pragma once

#include "base/value.hpp"

namespace satchel::test {

/// A scene with a goal that is so small that a plain search can often see all of it: four items, and a bag
/// that is often too small.
core::Value generatePuzzle(std::uint64_t seed);

}  // namespace satchel::test
