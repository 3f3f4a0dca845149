#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// One record of a save, with its stacks read against today's catalog.
struct SavedEntity {
    std::string id;
    Value record;
    /// None once it is known that the entity will not exist.
    EntityId entity;
    ItemId item;
    /// Only its containers, its loot and its data.
    EntitySpec stacks;
    /// Gems whose socket is no more.
    std::vector<StackRecord> loose;
    /// Where the scene has it, or else the player, should its saved place be no more.
    std::string fallbackPlace;
    /// It was a portable entity of the scene's, and whatever has its id there today is another thing.
    bool isOrphan = false;
    /// An orphan that goes on as one that play made.
    bool isCarriedOff = false;

    bool isMade() const { return isCarriedOff || record["made"].isTrue(); }
    /// It is the scene's own, and play has made it another item.
    bool isTransformed() const { return record["defined"].find("item") != nullptr; }
    /// It was a copy, or a pile, of an item that is unknown or retired.
    bool isDiscarded() const {
        return (record.find("item") != nullptr && !item) || (stacks.loot && !stacks.loot->item);
    }
};

SavedEntity readSavedEntity(Reader& reader, const Member& record);

}  // namespace satchel::core
