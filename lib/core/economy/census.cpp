#include "economy/census.hpp"

#include "model/specs.hpp"

namespace satchel::core {
namespace {

void countGems(const Shared<CopyData>& data, std::int64_t hosts, Census& census) {
    for (const StackRecord& gem : data.orEmpty().sockets) {
        census[gem.item] += hosts * gem.count;
        countGems(gem.data, hosts * gem.count, census);
    }
}

}  // namespace

Census takeCensus(const World& world) {
    Census census;
    const auto count = [&](const Stack& stack) {
        if (stack) {
            census[stack.item] += stack.count;
            countGems(world[stack.data], stack.count, census);
        }
    };
    for (const Shared<Container>& container : world.state().containers) {
        std::for_each(container.orEmpty().slots().begin(), container.orEmpty().slots().end(), count);
    }
    for (const Shared<Entity>& entity : world.state().entities) {
        if (entity && !entity->heldIn) {
            count(entity->loot.value_or(Stack{}));
            count(entity->item);
        }
    }
    return census;
}

void countWithGems(const StackRecord& stack, std::int64_t times, Census& census) {
    census[stack.item] += times * stack.count;
    countGems(stack.data, times * stack.count, census);
}

}  // namespace satchel::core
