#pragma once

#include "verifier/laws.hpp"

namespace satchel::core {

/// Whether two counts from a game are equal, apart from the rounding of fractions.
inline bool isSameCount(double one, double other) {
    constexpr double tolerance = 1e-6;
    return one - other < tolerance && other - one < tolerance;
}

/// Returns a breach if the step has made or destroyed copies or coins that it should not have.
std::optional<Breach> findImbalance(const AnsweredStep& answered);

}  // namespace satchel::core
