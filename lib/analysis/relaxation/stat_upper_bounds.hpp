#pragma once

#include <map>
#include <set>

#include "model/world.hpp"

namespace satchel::core {

/// Computes an upper bound on each of the player's stats. The caller uses the `allow...` methods to report
/// what can happen in play, such as which items the player can wear. A call of such a method never lowers a
/// bound.
class StatUpperBounds {
public:
    StatUpperBounds(const World& world, EntityId player);

    void allowWearing(ItemId item) { worn_.insert(item); }
    /// Records that the player may get the item, and so may hold it in hand, socket it or use it.
    void allowHaving(ItemId item) { had_.insert(item); }
    /// Records that a copy of the item may have this per-copy data, such as enchantments or gems.
    void allowData(ItemId item, const Shared<CopyData>& data);
    const std::multimap<ItemId, Shared<CopyData>>& data() const { return data_; }
    void allowEnchanting() { isEnchanted_ = true; }
    /// Records that a copy may turn into another item and keep its per-copy data. From then on, data that
    /// `allowData` records for one item is assumed to be possible for every item.
    void allowTransforming() { isTransformed_ = true; }
    /// Records that the stat's base value may change by `amount` any number of times. The change is therefore
    /// unlimited, and only the sign of `amount` matters.
    void allowRaising(std::string_view stat, double amount) {
        (amount > 0 ? raised_ : lowered_).insert(foldCase(stat));
    }

    /// Returns the upper bound on the player's stat. `stat` must be case-folded.
    double of(const std::string& stat) const;
    /// Returns a lower bound on the damage of one hit by the player. The bound is 0 if anything can lower the
    /// `damage` stat.
    double leastDamage() const;
    /// Returns items that the player must wear for the stat to reach `least`. An item is listed if the stat's
    /// upper bound would be below `least` without that item. The list may miss some such items, and is empty
    /// if so many items raise the stat that testing each one would be slow.
    std::vector<ItemId> gearNeededFor(const std::string& stat, double least) const;

private:
    /// Bounds on the combined modifiers to one stat. For `flat` and `percent`, `least` and `most` bound the
    /// sum. The `more` modifiers multiply instead: `1 + most.more` bounds the absolute value of their
    /// product, and `least.more` is only the smallest single one.
    struct ModifierBounds {
        Modifier least;
        Modifier most;
        /// The smallest `flat` part of any single modifier. It is absent if the stat has no modifier.
        std::optional<double> leastSingleFlat = {};
        void include(const ModifierBounds& other);
        void add(const ModifierBounds& other, int times = 1);
        void includeSingleFlat(const ModifierBounds& other);
    };

    static ModifierBounds boundsOf(const Modifiers& modifiers, const std::string& stat);
    ModifierBounds boundsOfCopies(ItemId item, const Modifiers& usual, const std::string& stat) const;
    ModifierBounds boundsOfGear(const std::string& stat) const;
    ModifierBounds boundsOfTheRest(const std::string& stat) const;

    const World& world_;
    EntityId player_;
    std::set<ItemId> worn_;
    std::set<ItemId> had_;
    std::multimap<ItemId, Shared<CopyData>> data_;
    std::set<std::string> raised_;
    std::set<std::string> lowered_;
    bool isEnchanted_ = false;
    bool isTransformed_ = false;
};

}  // namespace satchel::core
