#pragma once

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::test {

struct Puzzle {
    core::Value scene;
    core::Words goals;
};

/// A scene so small that a plain search can often see all of it: four items, and a bag that is often too
/// small.
Puzzle generatePuzzle(std::uint64_t seed);

}  // namespace satchel::test
