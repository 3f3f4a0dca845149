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
    std::vector<StackRecord> looseGems;
    /// Stacks that were set aside, and cannot go back to the slots that they had.
    std::vector<StackRecord> returning;
    bool namesUnknownItems = false;
    /// Whether a stack of another record, that of `holderId`, is this entity.
    bool isInAStack = false;
    std::string holderId;
    /// Where the scene has it, or else the player, should its saved place be no more.
    std::string fallbackPlace;
    /// It was a portable entity of the scene's, and whatever has its id there today is another thing.
    bool isOrphan = false;
    /// An orphan that goes on as one that play made.
    bool isCarriedOff = false;
    /// Play did not make it, and the scene has no entity of its id.
    bool isMissingFromScene = false;
    /// It is out of play or inside something that is, and there is no player to give its contents to.
    bool hasNoPlace = false;

    void forEachStack(const auto& visit) {
        stacks.forEachStack(visit);
        std::for_each(returning.begin(), returning.end(), visit);
    }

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
