#pragma once

#include "rules/stowing.hpp"

// Making, counting and destroying copies.

namespace satchel::core {

struct AddRequest {
    Stack stack;
    /// Who wears it, and at whose feet the overflow falls.
    EntityId owner;
    Containers to;
    std::optional<int> slot = {};
    Extent extent = Extent::usual;
    /// The kind of equipment slot to wear one copy in first; empty for any that fits.
    std::optional<std::string> wearIn = {};
    bool dropsOverflow = false;
};

[[nodiscard]] bool addCopies(Act& act, const AddRequest& request);
/// Throws the error `unknown-item` for a retired item.
void requireMakeable(const World& world, ItemId item);

/// The stacks that a verb means by an item or a tag.
struct Wanted {
    std::span<const ItemId> items = {};
    std::string_view tag = {};
    std::optional<DataId> data = {};
    /// Unidentified copies that go by this name, which is folded.
    std::string_view standIn = {};
    /// For a player, who cannot tell what an unidentified copy is.
    bool skipsUnidentified = false;

    bool matches(const World& world, const Stack& stack) const;
};

std::int64_t countCopies(const World& world, const Containers& containers, const Wanted& wanted);

inline std::int64_t countCopies(const World& world, const Containers& containers, ItemId item) {
    std::int64_t count = 0;
    for (const ContainerId container : containers) {
        for (const Stack& stack : world[container].slots()) {
            count += stack.item == item ? stack.count : 0;
        }
    }
    return count;
}

[[nodiscard]] bool removeCopies(Act& act, const Wanted& wanted, int count, const Containers& from,
                                Extent extent);
/// By default the whole stack.
[[nodiscard]] bool removeFromSlot(Act& act, SlotRef slot, std::optional<int> count);
[[nodiscard]] bool clearContainers(Act& act, const Containers& containers);

/// Without a container: the actor's bag, which is made if there is none.
[[nodiscard]] bool resizeBag(Act& act, ContainerId container, int size);
[[nodiscard]] bool retireItem(Act& act, ItemId item);

}  // namespace satchel::core
