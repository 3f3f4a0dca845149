#pragma once

#include <optional>
#include <span>

#include "rules/placement.hpp"

namespace satchel::core {

/// The stacks that a verb means by an item or a tag.
struct Wanted {
    std::span<const ItemId> items = {};
    std::string_view tag = {};
    /// The data that a copy must have. It is keyed by item, because data omits each item's own defaults.
    const std::map<ItemId, DataId>* data = nullptr;
    /// Matches unidentified copies that have this stand-in name, which is case-folded.
    std::string_view standIn = {};
    /// Set for a player, who cannot tell what an unidentified copy is.
    bool skipsUnidentified = false;

    bool matches(const World& world, const Stack& stack) const {
        const bool hasTheData =
            data == nullptr || (data->contains(stack.item) && data->at(stack.item) == stack.data);
        return hasTheData && matches(world, stack.item, world[stack.data]);
    }
    /// Ignores the member `data`.
    bool matches(const World& world, ItemId item, const Shared<CopyData>& itsData) const;
};

/// Like World::findStack, but may skip stacks that do not match `wanted`.
template <class Test>
std::optional<int> findWantedStack(const World& world, ContainerId container, const Wanted& wanted,
                                   Test test) {
    if (wanted.items.size() != 1 || !wanted.tag.empty() || !wanted.standIn.empty()) {
        return world.findStack(container, test);
    }
    return world.findStack(
        container, [&] { return StackKey::ofItem(world[wanted.items.front()]); }, test);
}

std::int64_t countCopies(const World& world, const Containers& containers, const Wanted& wanted);

/// Like countCopies, but also counts copies in nested containers, at any depth, and in sockets.
std::int64_t countCopiesWithin(const World& world, const Containers& containers, const Wanted& wanted);

std::int64_t countCopiesByIndex(const World& world, ContainerId container, ItemId item);

inline std::int64_t countCopies(const World& world, const Containers& containers, ItemId item) {
    std::int64_t count = 0;
    for (const ContainerId container : containers) {
        if (world[container].isLong()) {
            count += countCopiesByIndex(world, container, item);
            continue;
        }
        for (const Stack& stack : world[container].slotsInUse()) {
            count += stack.item == item ? stack.count : 0;
        }
    }
    return count;
}

}  // namespace satchel::core
