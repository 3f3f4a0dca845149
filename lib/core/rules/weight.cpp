#include "rules/weight.hpp"

#include "rules/reach.hpp"

namespace satchel::core {
namespace {

int levelsInside(const World& world, EntityId entity) {
    int deepest = 0;
    for (const ContainerId container : world[entity].containers().all) {
        for (int index = 0; world[container].holdsEntities() && index < world[container].size(); ++index) {
            const EntityId inner = world[container][index].entity;
            deepest = std::max(deepest, inner ? levelsInside(world, inner) : 0);
        }
    }
    return deepest + 1;
}

const TotalWeight* earlierWeight(const Act& act, Load load) {
    for (const auto& [noted, weight] : act.overweight) {
        if (noted == load) {
            return &weight;
        }
    }
    return nullptr;
}

}  // namespace

TotalWeight spareWeight(const Act& act, Load load) {
    const TotalWeight* earlier = earlierWeight(act, load);
    const TotalWeight limit = earlier != nullptr ? *earlier : limitOf(act.world, load);
    return std::max<TotalWeight>(limit - weightOf(act.world, load), 0);
}

void noteOverweight(Act& act, ContainerId container) {
    forEachLoadAround(act.world, container, [&](Load load) {
        const TotalWeight weight = weightOf(act.world, load);
        if (weight > limitOf(act.world, load) && earlierWeight(act, load) == nullptr) {
            act.overweight.emplace_back(load, weight);
        }
    });
}

bool wouldHoldItself(const World& world, const Stack& stack, ContainerId container) {
    if (!stack.entity) {
        return false;
    }
    if (isInPlace(world, world[container].owner, stack.entity)) {
        return true;
    }
    int levels = levelsInside(world, stack.entity);
    while ((container = outerContainer(world, container))) {
        ++levels;
    }
    if (levels > limits::nesting) {
        fail(Code::limit, "containers within containers would pass the limit of {} levels", limits::nesting);
    }
    return false;
}

}  // namespace satchel::core
