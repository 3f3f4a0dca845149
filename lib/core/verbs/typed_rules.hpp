#pragma once

#include <optional>

#include "rules/counting.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

// The rules that the typed API, or another verb, calls without a step. Each is defined in its verb's file.

struct AddRequest {
    Stack stack;
    /// The entity that wears the copy, and at whose feet any overflow falls.
    EntityId owner;
    Containers to;
    std::optional<int> slot = {};
    Extent extent = Extent::usual;
    /// If set, one copy is first worn in an equipment slot of this kind. An empty string means any slot that
    /// fits.
    std::optional<std::string> wearIn = {};
    bool dropsOverflow = false;
};

[[nodiscard]] bool addCopies(Act& act, const AddRequest& request);

[[nodiscard]] bool removeCopies(Act& act, const Wanted& wanted, int count, const Containers& from,
                                Extent extent);

/// Without a container, resizes the actor's bag, creating the bag if there is none.
[[nodiscard]] bool resizeBag(Act& act, ContainerId container, int size);
/// If the keys have no `at`, any entity except a place or a region appears where the actor is.
EntityId spawnEntity(Act& act, const std::string& id, const Value& keys, const Compiler& compiler);

/// Without `to`, uses the first free slot that fits, or else the first slot that fits.
[[nodiscard]] bool equipStack(Act& act, SlotRef from, std::optional<SlotRef> to = {});
[[nodiscard]] bool unequipStack(Act& act, SlotRef from);
[[nodiscard]] bool useStack(Act& act, SlotRef slot, EntityId target = {});
/// Without `count`, drops the whole stack.
[[nodiscard]] bool dropStack(Act& act, SlotRef from, std::optional<int> count = {});

}  // namespace satchel::core
