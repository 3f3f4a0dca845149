#pragma once

#include <vector>

#include "format/scene.hpp"
#include "script/step.hpp"

namespace satchel::core {

// Finds the items and recipes that steps name and the catalog lacks, without running them.

void checkNames(const Catalog& catalog, const Step& step, SourcePosition position,
                std::vector<Problem>& problems);
/// In every hook, in the recipes' requirements and in the goal.
void checkNamesInDefinitions(const Scene& scene, std::vector<Problem>& problems);

}  // namespace satchel::core
