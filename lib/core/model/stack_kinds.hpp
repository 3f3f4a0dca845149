#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <span>

#include "model/world.hpp"

namespace satchel::core {

/// A set of stacks, in which stacks with the same item, data and entity count as one member.
class KindSet {
public:
    bool contains(const Stack& stack) const {
        const Key key = keyOf(stack);
        return std::find(first_.data(), first_.data() + count_, key) != first_.data() + count_ ||
               (later_ && later_->contains(key));
    }

    void insert(const Stack& stack) {
        if (count_ < first_.size()) {
            first_.at(count_++) = keyOf(stack);
        } else {
            (later_ ? *later_ : later_.emplace()).insert(keyOf(stack));
        }
    }

private:
    using Key = std::pair<std::uint64_t, std::uint32_t>;

    static Key keyOf(const Stack& stack) {
        return {std::uint64_t{stack.item.index()} << 32U | stack.data.index(), stack.entity.index()};
    }

    // Most bags hold only a few kinds, for which a linear search is faster than a set.
    std::array<Key, 16> first_;
    std::size_t count_ = 0;
    std::optional<std::set<Key>> later_;
};

/// Calls `visit(slot, stack)` for the first stack of each item and data in these containers.
template <class Visit>
void forEachKindOfStack(const World& world, std::span<const ContainerId> containers, Visit visit) {
    KindSet seen;
    for (const ContainerId container : containers) {
        world.forEachStack(container, [&](int index, const Stack& stack) {
            if (!seen.contains(stack)) {
                seen.insert(stack);
                visit(SlotRef{container, index}, stack);
            }
        });
    }
}

}  // namespace satchel::core
