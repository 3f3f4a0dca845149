#pragma once

#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "model/container.hpp"
#include "model/id_set.hpp"
#include "model/item.hpp"

namespace satchel::core {

class World;

/// A key for looking up stacks. Different stacks may share a key, so the caller must test each stack found.
struct StackKey {
    std::uint64_t hash = 0;

    /// The key for a case-folded name that a stack might answer to.
    static StackKey ofName(std::string_view folded) { return {TextHash{}(folded)}; }
    static StackKey ofItem(const ItemDef& item) { return ofName(foldCase(item.id)); }
    static StackKey ofEntity(EntityId entity) { return {entity.index()}; }
    /// The key for the stacks of the same kind as `stack` that are not full.
    static StackKey ofRoomFor(const Stack& stack) {
        return {(std::uint64_t{stack.item.index()} + 1) << 32U | stack.data.index()};
    }

    bool operator==(const StackKey&) const = default;
    std::strong_ordering operator<=>(const StackKey& other) const { return hash <=> other.hash; }
};

/// Adds the key of each name that the stack might answer to. Some may be added twice.
void addNameKeys(const World& world, const Stack& stack, std::vector<StackKey>& keys);

/// Finds stacks in one long container without scanning it, and tracks the weight that the entities in the
/// container hold. Like EntityIndex, it is updated only when queried.
class StackIndex {
public:
    void invalidate(int slot) { stale_.insert(SlotNumber(static_cast<std::size_t>(slot))); }
    void invalidate(EntityId held);
    void catchUp(const World& world, ContainerId container);

    /// The first slot from `first` on whose stack has the key.
    std::optional<int> findFrom(int first, StackKey key) const;
    TotalWeight heldWeight() const { return heldWeight_; }

private:
    using SlotNumber = Id<SlotRef>;

    struct Listing {
        std::vector<StackKey> keys;
        TotalWeight heldWeight = 0;
    };

    static Listing listingOf(const World& world, SlotRef slot);

    bool isBuilt_ = false;
    IdSet<SlotNumber> stale_;
    /// By slot.
    std::vector<Listing> listed_;
    std::set<std::pair<StackKey, int>> entries_;
    TotalWeight heldWeight_ = 0;
};

}  // namespace satchel::core
