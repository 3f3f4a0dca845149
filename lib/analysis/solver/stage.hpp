#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace satchel::core {

/// The proofs that a stage may record. Every stage may offer a plan, even a stage with `nothing`, because
/// SolveContext checks each plan by replaying it.
enum class AllowedProofs : std::uint8_t { nothing, lowerBound, impossibility, both };

/// The game that a stage searches.
enum class SearchedGame : std::uint8_t {
    /// The relaxation (see relaxation/relaxation.hpp). Having more copies never hurts in the relaxation, so a
    /// proof that the goal is impossible there also covers worlds with fewer copies.
    relaxed,
    real
};

/// The name and budget of one stage of the solver, and what the stage may prove. The table of stages is in
/// solver.cpp.
struct SolverStageSettings {
    std::string_view name;
    /// Each search of the stage may visit at most `SolverOptions::states / budgetDivisor` states.
    std::size_t budgetDivisor = 1;
    AllowedProofs mayProve = AllowedProofs::nothing;
    SearchedGame space = SearchedGame::real;

    bool isARelaxedProof() const {
        return space == SearchedGame::relaxed && mayProve != AllowedProofs::nothing;
    }
};

}  // namespace satchel::core
