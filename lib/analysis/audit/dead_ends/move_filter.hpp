#pragma once

#include "audit/dead_ends/abstract_world.hpp"

namespace satchel::core {

/// Tells which moves can lead from an abstract state to another. The remaining moves can be undone, or only
/// change what nothing depends on.
class MoveFilter {
public:
    MoveFilter(AbstractWorld& abstract, const Hazards& hazards, const Tracking& tracking)
        : abstract_(abstract), world_(abstract.session().world()), hazards_(hazards), tracking_(tracking) {}

    bool mayMatter(const Move& move, const Region& region) const;

private:
    bool puttingMayMatter(ItemId item, EntityId holder) const;
    bool arrangingMayMatter(const Move& move, ItemId item) const;
    bool usingMayMatter(ItemId id, EntityId target) const;
    bool isFirstOpenHolder(EntityId holder) const;

    const AbstractWorld& abstract_;
    const World& world_;
    const Hazards& hazards_;
    const Tracking& tracking_;
};

}  // namespace satchel::core
