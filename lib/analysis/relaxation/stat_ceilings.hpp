#pragma once

#include <map>
#include <set>

#include "model/world.hpp"

namespace satchel::core {

/// Computes an upper bound on each of the player's stats, given everything that has been found reachable.
class StatCeilings {
public:
    StatCeilings(const World& world, EntityId player);

    void allowWearing(ItemId item) { worn_.insert(item); }
    /// Allows the item to be held, socketed or used.
    void allowHaving(ItemId item) { had_.insert(item); }
    /// Allows a copy of the item to have this data.
    void allowData(ItemId item, const Shared<CopyData>& data);
    const std::multimap<ItemId, Shared<CopyData>>& data() const { return data_; }
    void allowEnchanting() { isEnchanted_ = true; }
    /// Allows a copy to keep its data when it turns into another item.
    void allowTransforming() { isTransformed_ = true; }
    /// Allows the stat to change by this amount any number of times.
    void allowRaising(std::string_view stat, double amount) {
        (amount > 0 ? raised_ : lowered_).insert(foldCase(stat));
    }

    /// Returns the upper bound. `stat` must be case-folded.
    double of(const std::string& stat) const;

private:
    /// The least and the most of each part of a stat.
    struct Bounds {
        Modifier least;
        Modifier most;
        void include(const Bounds& other);
        void add(const Bounds& other, int times = 1);
    };

    static Bounds boundsOf(const Modifiers& modifiers, const std::string& stat);
    Bounds boundsOfCopies(ItemId item, const Modifiers& usual, const std::string& stat) const;
    Bounds boundsOfGear(const std::string& stat) const;
    Bounds boundsOfTheRest(const std::string& stat) const;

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
