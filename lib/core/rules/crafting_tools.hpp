#pragma once

#include "rules/act.hpp"

// The tools of a recipe: the inputs that are needed once and kept, and that may wear.

namespace satchel::core {

/// A stack that a crafter has at hand.
struct CraftingSupply {
    SlotRef slot;
    /// Whether the recipe may spend its copies. It may not if the stack is outside the `craft` order (as
    /// equipment always is), if a filter holds it back, or if its contents would be lost.
    bool maySpend = false;
};

/// Copies that serve as a tool.
struct ToolInUse {
    SlotRef slot;
    int count = 0;
    double wear = 0;
};

struct ToolChoice {
    std::vector<ToolInUse> tools;
    /// For each tool of the recipe, how many copies are missing.
    std::vector<int> lacking;
    /// The items that can take over from a tool that would break before the last batch.
    std::vector<ItemId> spares;

    bool isComplete() const {
        return std::ranges::all_of(lacking, [](int count) { return count == 0; });
    }
    int copiesKeptIn(SlotRef slot) const;
};

/// Chooses the copies that serve as the exchange's tools, so that enough others are left to spend on
/// `batches` batches whenever that is possible. It takes the preferred items first, then the most worn
/// copies, and then the earlier stacks.
ToolChoice chooseTools(const World& world, const Exchange& exchange, int batches,
                       std::vector<CraftingSupply> supplies, std::span<const ItemId> preferred);

/// Takes one batch's wear off each tool. A copy that then differs from the rest of its stack needs room of
/// its own.
[[nodiscard]] bool wearDown(Act& act, std::span<const ToolInUse> tools);

}  // namespace satchel::core
