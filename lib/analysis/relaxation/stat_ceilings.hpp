#pragma once

#include <map>
#include <set>

#include "model/world.hpp"

namespace satchel::core {

/// Computes an upper bound on each of the player's stats. The caller reports what is reachable through the
/// `allow` methods, and each call can only raise the bounds.
class StatCeilings {
public:
    StatCeilings(const World& world, EntityId player);

    void allowWearing(ItemId item) { worn_.insert(item); }
    /// Records that the player may get the item, and so may hold it in hand, socket it or use it.
    void allowHaving(ItemId item) { had_.insert(item); }
    /// Records that a copy of the item may have this data.
    void allowData(ItemId item, const Shared<CopyData>& data);
    const std::multimap<ItemId, Shared<CopyData>>& data() const { return data_; }
    void allowEnchanting() { isEnchanted_ = true; }
    /// Records that a copy may turn into another item and keep its data, so any item may have any recorded
    /// data.
    void allowTransforming() { isTransformed_ = true; }
    /// Records that the stat may change by this amount any number of times. Only the amount's sign matters.
    void allowRaising(std::string_view stat, double amount) {
        (amount > 0 ? raised_ : lowered_).insert(foldCase(stat));
    }

    /// Returns the upper bound on the player's stat. `stat` must be case-folded.
    double of(const std::string& stat) const;
    /// Returns the items without which the stat cannot reach `least`: the player must have worn each of them.
    /// The list may be incomplete, and is empty if many items change the stat.
    std::vector<ItemId> gearNeededFor(const std::string& stat, double least) const;

private:
    /// Lower and upper bounds on each part (`flat`, `percent` and `more`) of the modifiers to one stat.
    struct ModifierBounds {
        Modifier least;
        Modifier most;
        void include(const ModifierBounds& other);
        void add(const ModifierBounds& other, int times = 1);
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
