#pragma once

#include <vector>

#include "language/condition.hpp"
#include "language/step.hpp"
#include "scenes/scene.hpp"

namespace satchel::core {

// Finds what is wrong with the names in steps, without running them.

struct Findings {
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
    /// All that were looked at.
    std::vector<Step> steps = {};
    std::vector<std::pair<Condition, SourcePosition>> conditions = {};
};

void checkNames(const Scene& scene, const Step& step, SourcePosition position, Findings& findings);
/// In every hook, in the recipes' requirements and in the goal.
void checkNamesInDefinitions(const Scene& scene, Findings& findings);
/// Of the same, only what parses in no reading that the scene has the names for.
std::vector<Problem> findMisreadings(const Scene& scene);

}  // namespace satchel::core
