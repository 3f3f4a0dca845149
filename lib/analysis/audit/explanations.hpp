#pragma once

#include "audit/provenance.hpp"
#include "relaxation/relaxation.hpp"

#include <map>
#include <set>

namespace satchel::core {

/// Explains why something that is proved unreachable is so, in words that tell a designer what to fix.
class Explanations {
public:
    /// `world` is the real world, not the generous copy. The sets hold the items and places that are proved
    /// out of reach.
    Explanations(const World& world, EntityId player, const Relaxation& relaxation,
                 const std::set<ItemId>& unobtainable, const std::set<EntityId>& unreachable,
                 const Words& given);

    std::string whyUnobtainable(ItemId item) const;
    std::string whyUncraftable(const Recipe& recipe) const;
    std::string whyUnwearable(ItemId item) const;
    std::string whyUnreachable(EntityId place) const;
    std::string whyImpossible(const Condition& goal) const;

private:
    bool isReachable(QuantityKind kind, EntityId entity, ItemId item = {}) const {
        return reachable_.contains({kind, entity, item});
    }
    std::string describe(const Source& source, ItemId item) const;
    /// Returns a clause that starts with a comma, or an empty string if the entity can be reached and opened.
    std::string obstacleTo(EntityId entity, bool isEmptied) const;
    std::string whyLocked(EntityId entity) const;
    std::string whyUnsold(EntityId shop, ItemId item) const;

    const World& world_;
    EntityId player_;
    const std::set<ItemId>& unobtainable_;
    const std::set<EntityId>& unreachable_;
    Provenance provenance_;
    bool hasMonsters_;
    std::set<std::tuple<QuantityKind, EntityId, ItemId>> reachable_;
    std::multimap<std::string, ItemId> teachers_;
    /// For each place, the places that have an exit to it, each with the exit's door.
    std::multimap<EntityId, std::pair<EntityId, EntityId>> entrances_;
};

}  // namespace satchel::core
