#pragma once

#include "economy/census.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {

/// The copies in an entity's containers, at any depth, with their gems.
core::Census carriedBy(const core::World& world, const std::string& id);

/// The copies of each item in a world by the item's id, and all of its coins under "coins".
std::map<std::string, std::int64_t> copiesAndCoinsIn(const core::World& world);

/// The census, and what the patch adds to it.
core::Census withAdditions(core::Census census, const Patch& patch);

}  // namespace satchel::test
