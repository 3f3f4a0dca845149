#pragma once

#include <optional>

#include "rules/counting.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

// The rules that the typed API, or another verb, calls without a step. Each is in its verb's file.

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

[[nodiscard]] bool removeCopies(Act& act, const Wanted& wanted, int count, const Containers& from,
                                Extent extent);

/// Without a container: the actor's bag, which is made if there is none.
[[nodiscard]] bool resizeBag(Act& act, ContainerId container, int size);
/// Without `at`, anything but a place or a region appears where the actor is.
EntityId spawnEntity(Act& act, const std::string& id, const Value& keys, const Compiler& compiler);

/// By default in the first free slot that fits, else the first that fits.
[[nodiscard]] bool equipStack(Act& act, SlotRef from, std::optional<SlotRef> to = {});
[[nodiscard]] bool unequipStack(Act& act, SlotRef from);
[[nodiscard]] bool useStack(Act& act, SlotRef slot, EntityId target = {});
/// By default the whole stack.
[[nodiscard]] bool dropStack(Act& act, SlotRef from, std::optional<int> count = {});

}  // namespace satchel::core
