#include "model/stack_index.hpp"

#include "model/display_names.hpp"

namespace satchel::core {

void addNameKeys(const World& world, const Stack& stack, std::vector<StackKey>& keys) {
    const auto add = [&](std::string_view name) { keys.push_back(StackKey::ofName(foldCase(name))); };
    const ItemDef& item = world.catalog()[stack.item];
    add(item.id);
    add(item.displayName);
    std::ranges::for_each(item.aliases, add);
    if (!item.standIn.empty()) {
        add(item.standIn);
    }
    if (world.exists(stack.entity)) {
        add(world[stack.entity].id);
        std::ranges::for_each(world.aliasesOfEntity(world[stack.entity].id), add);
        add(nameOf(world, stack));
    }
}

StackIndex::Listing StackIndex::listingOf(const World& world, SlotRef slot) {
    Listing listing;
    const Stack& stack = world[slot];
    if (!stack) {
        return listing;
    }
    addNameKeys(world, stack, listing.keys);
    if (stack.entity) {
        listing.keys.push_back(StackKey::ofEntity(stack.entity));
        listing.heldWeight = world.exists(stack.entity) ? world.weightHeldBy(stack.entity) : 0;
    } else if (stack.count < world.bulkIn(world[slot.container], stack.item).maxStack) {
        listing.keys.push_back(StackKey::ofRoomFor(stack));
    }
    return listing;
}

void StackIndex::invalidate(EntityId held) {
    const StackKey key = StackKey::ofEntity(held);
    for (auto slot = findFrom(0, key); slot; slot = findFrom(*slot + 1, key)) {
        invalidate(*slot);
    }
}

void StackIndex::catchUp(const World& world, ContainerId container) {
    if (!std::exchange(isBuilt_, true)) {
        world.forEachStack(container, [&](int slot, const Stack& /*stack*/) { invalidate(slot); });
    }
    while (!stale_.empty()) {
        const std::size_t index = stale_.take().index();
        const int slot = static_cast<int>(index);
        listed_.resize(std::max(listed_.size(), index + 1));
        Listing listing = listingOf(world, {container, slot});
        if (listing.keys != listed_[index].keys) {
            for (const StackKey key : listed_[index].keys) {
                entries_.erase({key, slot});
            }
            for (const StackKey key : listing.keys) {
                entries_.emplace(key, slot);
            }
        }
        heldWeight_ += listing.heldWeight - listed_[index].heldWeight;
        listed_[index] = std::move(listing);
    }
}

std::optional<int> StackIndex::findFrom(int first, StackKey key) const {
    const auto found = entries_.lower_bound({key, first});
    return found != entries_.end() && found->first == key ? std::optional(found->second) : std::nullopt;
}

}  // namespace satchel::core
