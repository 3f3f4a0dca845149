#pragma once

#include <map>
#include <set>

#include "model/world.hpp"

namespace satchel::core {

/// How high a stat of the player's could come to be, with all that has been found reachable.
class StatCeilings {
public:
    StatCeilings(const World& world, EntityId player);

    void allowWearing(ItemId item) { worn_.insert(item); }
    /// In hand, in a socket or used.
    void allowHaving(ItemId item) { had_.insert(item); }
    /// Some copy may have this data.
    void allowData(ItemId item, const Shared<CopyData>& data);
    const std::multimap<ItemId, Shared<CopyData>>& data() const { return data_; }
    void allowEnchanting() { isEnchanted_ = true; }
    /// One item's copy may bring its data to another.
    void allowTransforming() { isTransformed_ = true; }
    /// Any number of times.
    void allowRaising(std::string_view stat, double amount) {
        (amount > 0 ? raised_ : lowered_).insert(foldCase(stat));
    }

    /// `stat` is folded.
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
