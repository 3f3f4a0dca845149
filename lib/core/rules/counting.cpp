#include "rules/counting.hpp"

#include "model/display_names.hpp"

namespace satchel::core {

namespace {

std::int64_t countGemsIn(const World& world, const Shared<CopyData>& data, const Wanted& wanted) {
    std::int64_t count = 0;
    for (const StackRecord& gem : data.orEmpty().sockets) {
        count += (wanted.matches(world, gem.item, gem.data) ? 1 : 0) + countGemsIn(world, gem.data, wanted);
    }
    return count;
}

}  // namespace

bool Wanted::matches(const World& world, ItemId item, const Shared<CopyData>& itsData) const {
    if (isUnidentified(world[item], itsData)) {
        if (!standIn.empty() && foldCase(world[item].standIn) == standIn) {
            return true;
        }
        if (skipsUnidentified) {
            return false;
        }
    }
    return tag.empty() ? contains(items, item) : world[item].hasTag(tag);
}

std::int64_t countCopiesByIndex(const World& world, ContainerId container, ItemId item) {
    std::int64_t count = 0;
    world.findStack(
        container, [&] { return StackKey::ofItem(world[item]); },
        [&](int /*index*/, const Stack& stack) {
            count += stack.item == item ? stack.count : 0;
            return false;
        });
    return count;
}

std::int64_t countCopiesWithin(const World& world, const Containers& containers, const Wanted& wanted) {
    std::int64_t count = countCopies(world, containers, wanted);
    for (const ContainerId container : containers) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            count += stack.count * countGemsIn(world, world[stack.data], wanted);
            count += stack.entity
                         ? countCopiesWithin(world, Containers(world[stack.entity].containers().all), wanted)
                         : 0;
        });
    }
    return count;
}

std::int64_t countCopies(const World& world, const Containers& containers, const Wanted& wanted) {
    if (wanted.items.size() == 1 && wanted.data == nullptr && wanted.standIn.empty() &&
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
