#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace satchel::core {

/// The proofs that a stage may record. Every stage may offer a plan, because each plan is replayed first.
enum class MayProve : std::uint8_t { nothing, lowerBound, impossibility, both };

/// The game that a stage searches.
enum class SearchSpace : std::uint8_t {
    /// A goal that is impossible here would also be impossible if the world had fewer copies of any item.
    relaxed,
    real
};

/// The terms on which one stage of the solver runs. The table of stages is in solver.cpp.
struct StageTerms {
    std::string_view name;
    /// Each search of the stage may visit the limit of states divided by this number.
    std::size_t budgetDivisor = 1;
    MayProve mayProve = MayProve::nothing;
    SearchSpace space = SearchSpace::real;
};

}  // namespace satchel::core
