#pragma once

#include "audit/loops/market.hpp"

namespace satchel::core {

/// An area is a set of places between which a player can go back and forth, once every door is open. A loop
/// must stay within one area.
class Areas {
public:
    explicit Areas(const Session& session);

    /// Each area is named by one of its places. The unnamed place is an area too, with a null id.
    EntityId areaOf(EntityId place) const { return place ? areas_.at(place) : place; }
    /// The places in which the deal can be made. Returns nullopt if it can be made anywhere.
    std::optional<std::vector<EntityId>> placesFor(const Deal& deal) const;
    /// The exits of a shortest way, each with its name. It is empty if there is no way by exits.
    std::vector<std::pair<std::string, Exit>> wayBetween(EntityId from, EntityId to) const;

private:
    std::vector<EntityId> placesOf(EntityId entity) const;
    std::optional<std::vector<EntityId>> placesFor(const Clause& clause) const;

    const World& world_;
    EntityId player_;
    std::vector<EntityId> places_;
    std::map<EntityId, EntityId> areas_;
    std::multimap<EntityId, EntityId> placesByDoor_;
    /// The entities that a hook teleports.
    std::set<EntityId> moved_;
};

}  // namespace satchel::core
