#include "planning/landmarks.hpp"
#include "planning/cheapest_achievers.hpp"

#include <algorithm>

namespace satchel::core {

void addLandmarks(Relaxation& relaxation, SearchBudget& budget) {
    constexpr std::size_t mostWork = 20'000'000;
    CheapestAchievers achievers(relaxation);
    const std::vector<Amount> start = relaxation.start();
    std::vector<QuantityId> candidates = achievers.onCheapestWay(start);
    std::erase_if(candidates, [&](QuantityId id) {
        return !relaxation[id].isFact() || relaxation[id].kind == QuantityKind::at || id == relaxation.goal;
    });
    candidates.resize(std::min(candidates.size(), mostWork / (relaxation.actions.size() + 1)));
    std::erase_if(candidates, [&](QuantityId id) {
        budget.checkTime();
        achievers.find(start, CheapestAchievers::CostAggregation::costliest, id);
        return achievers.costOf(relaxation.goal).has_value();
    });
    for (RelaxedAction& action : relaxation.actions) {
        if (std::ranges::find(action.gains, relaxation.goal, &Gain::quantity) != action.gains.end()) {
            for (const QuantityId id : candidates) {
                action.needs.push_back({id});
            }
        }
    }
}

}  // namespace satchel::core
