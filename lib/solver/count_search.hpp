#pragma once

#include "solver/budget.hpp"
#include "solver/survey.hpp"

namespace satchel::core {

/// What counting alone can tell. It pretends that every copy in the world is in one endless bag, and that
/// every recipe is open. No real plan is shorter than its shortest, and if it has none, there is none.
struct Estimate {
    bool isImpossible = false;
    std::size_t leastSteps = 0;
    /// Steps that reach the goal's counts in that endless bag.
    Words plan = {};
};

Estimate estimateByCounting(const World& world, const Survey& survey, const Condition& goal, Budget& budget);

}  // namespace satchel::core
