#pragma once

#include "planning/small_bag.hpp"
#include "solver/case_file.hpp"

namespace satchel::core {

/// The stages that search the relaxation: they prove bounds, and find plans to follow.
class PlanningStages {
public:
    explicit PlanningStages(CaseFile& file);

    void runQuickOnes();
    void runLongOnes();

private:
    /// With this fraction of the states for each search.
    void searchForShortest(std::size_t oneIn);
    void take(const RelaxedAnswer& answer);
    void searchForAny();
    /// The relaxation takes the best stats for granted, so its plans fetch no gear unless they are made to.
    void searchWithGear();
    /// Only a search that is thorough raises the bound.
    enum class Care : std::uint8_t { thorough, dropsLate, greedy };
    void searchWithSmallBag(Leaving leaving, Care care, std::size_t oneIn);
    void offer(const Relaxation& relaxation, const RelaxedAnswer& answer);

    CaseFile& file_;
    const Relaxation cut_;
    const Tally tally_;
    bool hasTravel_;
    /// Whether a shortest plan of the relaxation is known.
    bool isSolved_ = false;
    /// Whether the search back from the goal has nothing more to tell.
    bool isCounted_ = false;
};

}  // namespace satchel::core
