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
    void searchWithSmallBag(Leaving leaving, bool isGreedy);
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
