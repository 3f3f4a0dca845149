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

/// What a stack can be looked up by. Stacks that differ may share a key, so whoever looks must test them.
struct StackKey {
    std::uint64_t hash = 0;

    /// Any name that the stack might answer to, folded.
    static StackKey ofName(std::string_view folded) { return {TextHash{}(folded)}; }
    static StackKey ofItem(const ItemDef& item) { return ofName(foldCase(item.id)); }
    static StackKey ofEntity(EntityId entity) { return {entity.index()}; }
    /// A stack of the same kind that is not full.
    static StackKey ofRoomFor(const Stack& stack) {
        return {(std::uint64_t{stack.item.index()} + 1) << 32U | stack.data.index()};
    }

    bool operator==(const StackKey&) const = default;
    std::strong_ordering operator<=>(const StackKey& other) const { return hash <=> other.hash; }
};

/// Adds the key of each name that the stack might answer to. Some may be added twice.
void addNameKeys(const World& world, const Stack& stack, std::vector<StackKey>& keys);

/// Finds the stacks of one long container without looking at the others, and knows what the entities in it
/// hold in weight. Like EntityIndex, it catches up only when asked.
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
