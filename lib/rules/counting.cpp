#include "rules/counting.hpp"

#include "model/display_names.hpp"

namespace satchel::core {

bool Wanted::matches(const World& world, const Stack& stack) const {
    if (data && *data != stack.data) {
        return false;
    }
    if (isUnidentified(world, stack)) {
        if (!standIn.empty() && foldCase(world[stack.item].standIn) == standIn) {
            return true;
        }
        if (skipsUnidentified) {
            return false;
        }
    }
    return tag.empty() ? contains(items, stack.item) : world[stack.item].hasTag(tag);
}

std::int64_t countCopies(const World& world, const Containers& containers, const Wanted& wanted) {
    if (wanted.items.size() == 1 && !wanted.data && wanted.standIn.empty() &&
        world[wanted.items.front()].standIn.empty()) {
        return countCopies(world, containers, wanted.items.front());
    }
    std::int64_t count = 0;
    for (const ContainerId container : containers) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            count += wanted.matches(world, stack) ? stack.count : 0;
        });
    }
    return count;
}

}  // namespace satchel::core
