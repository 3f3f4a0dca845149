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

const TotalWeight* earlierWeight(const Act& act, ContainerId container) {
    for (const auto& [noted, weight] : act.overweight) {
        if (noted == container) {
            return &weight;
        }
    }
    return nullptr;
}

}  // namespace

TotalWeight spareWeight(const Act& act, ContainerId container) {
    const TotalWeight* earlier = earlierWeight(act, container);
    const TotalWeight limit = earlier != nullptr ? *earlier : act.world[container].rules->maxWeight;
    return std::max<TotalWeight>(limit - act.world.weightOf(container), 0);
}

void noteOverweight(Act& act, ContainerId container) {
    for (; container; container = outerContainer(act.world, container)) {
        const TotalWeight weight = act.world.weightOf(container);
        if (weight > act.world[container].rules->maxWeight && earlierWeight(act, container) == nullptr) {
            act.overweight.emplace_back(container, weight);
        }
    }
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
