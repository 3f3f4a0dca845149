#pragma once

#include "audit/provenance.hpp"
#include "relaxation/relaxation.hpp"

#include <map>
#include <set>

namespace satchel::core {

/// Says why something that is proved to be out of reach is so, in words that tell a designer what to mend.
class Explanations {
public:
    /// `world` is the scene's own. The sets are what has been proved of items and places.
    Explanations(const World& world, EntityId player, const Relaxation& relaxation,
                 const std::set<ItemId>& unobtainable, const std::set<EntityId>& unreachable,
                 const Words& given);

    std::string whyUnobtainable(ItemId item) const;
    std::string whyUncraftable(const Recipe& recipe) const;
    std::string whyUnwearable(ItemId item) const;
    std::string whyUnreachable(EntityId place) const;
    std::string whyImpossible(const Condition& goal) const;

private:
    bool isReachable(Quantity::Kind kind, EntityId entity, ItemId item = {}) const {
        return reachable_.contains({kind, entity, item});
    }
    std::string describe(const Source& source, ItemId item) const;
    /// A clause that starts with a comma, or nothing if the entity can be reached and opened.
    std::string obstacleTo(EntityId entity, bool isEmptied) const;
    std::string whyLocked(EntityId entity) const;
    std::string whyUnsold(EntityId shop, ItemId item) const;

    const World& world_;
    EntityId player_;
    const std::set<ItemId>& unobtainable_;
    const std::set<EntityId>& unreachable_;
    std::vector<std::vector<Source>> sources_;
    std::set<std::tuple<Quantity::Kind, EntityId, ItemId>> reachable_;
    std::multimap<std::string, ItemId> teachers_;
    /// For each place: those that have an exit to it, with the door.
    std::multimap<EntityId, std::pair<EntityId, EntityId>> entrances_;
};

}  // namespace satchel::core
