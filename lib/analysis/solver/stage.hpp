#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace satchel::core {

/// The proofs that a stage may record. Every stage may offer a plan, because each plan is replayed first.
enum class MayProve : std::uint8_t { nothing, lowerBound, impossibility, both };

/// The game that a stage searches.
enum class SearchSpace : std::uint8_t {
    /// The relaxation (see relaxation/relaxation.hpp). A goal that is impossible in it would also be
    /// impossible if the world had fewer copies of any item.
    relaxed,
    real
};

/// The name and budget of one stage of the solver, and what the stage may prove. The table of stages is in
/// solver.cpp.
struct StageSettings {
    std::string_view name;
    /// Each search of the stage may visit at most `SearchLimits::states / budgetDivisor` states.
    std::size_t budgetDivisor = 1;
    MayProve mayProve = MayProve::nothing;
    SearchSpace space = SearchSpace::real;
};

}  // namespace satchel::core
