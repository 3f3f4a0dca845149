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
    /// Every step and condition that was checked.
    std::vector<Step> steps = {};
    std::vector<std::pair<Condition, SourcePosition>> conditions = {};
};

void checkNames(const Scene& scene, const Step& step, SourcePosition position, Findings& findings);
/// Checks the names in every hook, in the recipes' requirements and in the goal.
void checkNamesInDefinitions(const Scene& scene, Findings& findings);
/// Checks the same definitions, but reports only text that parses in no reading, given the scene's names.
std::vector<Problem> findMisreadings(const Scene& scene);

}  // namespace satchel::core
