#pragma once

#include <set>

#include "rules/move.hpp"
#include "search/survey.hpp"

namespace satchel::core {

/// The moves that can help towards a monotone goal, as long as room is never lacking.
class Relevance {
public:
    Relevance(const World& world, const Survey& survey);

    /// False where some wearable stack might have to be parted, which takes `put`.
    bool isSound() const { return isSound_; }
    bool helps(const World& world, const Move& move) const;

private:
    std::set<ItemId> items_;
    std::set<RecipeId> recipes_;
    bool gearMatters_;
    bool isSound_ = true;
};

}  // namespace satchel::core
