#pragma once

#include "base/value.hpp"

namespace satchel::test {

/// A tiny game with a goal, in which play can often be mapped completely. It has a few of the things that
/// real games get wrong: full bags, weight, wallets, sockets, bought containers, hooks, loot, one-way exits,
/// stacks to sort, and items with the same name. Nothing in it gives something for nothing on purpose.
core::Value generateGame(std::uint64_t seed);

}  // namespace satchel::test
