#pragma once

#include "schema/reader.hpp"

namespace satchel::core {

/// One record of a save, with its stacks read against the current catalog.
struct SavedEntity {
    std::string id;
    Value record;
    /// None if the entity will not exist after the load.
    EntityId entity;
    ItemId item;
    /// Only the entity's containers, loot and copy data are filled in.
    EntitySpec stacks;
    /// Gems whose socket no longer exists.
    std::vector<StackRecord> looseGems;
    /// Stacks that were set aside, and cannot go back to the slots that they had.
    std::vector<StackRecord> returning;
    bool namesUnknownItems = false;
    /// Whether this entity is a stack in another record, whose id is `holderId`.
    bool isInAStack = false;
    std::string holderId;
    /// The place to use if the saved place no longer exists: where the scene has this entity, or else where
    /// it has the player.
    std::string fallbackPlace;
    /// The entity was one of the scene's portable entities, and any entity of that id in the current scene is
    /// unrelated.
    bool isOrphan = false;
    /// The entity is an orphan that stays in play, and is treated as if play had made it.
    bool isCarriedOff = false;
    /// Play did not make the entity, and the scene has no entity of its id.
    bool isMissingFromScene = false;
    /// The entity or its outermost holder is out of play, and there is no player to receive the contents.
    bool hasNoPlace = false;

    void forEachStack(const auto& visit) {
        stacks.forEachStack(visit);
        std::for_each(returning.begin(), returning.end(), visit);
    }

    bool isMade() const { return isCarriedOff || record["made"].isTrue(); }
    /// Whether play has turned this entity of the scene into another item.
    bool isTransformed() const { return record["defined"].find("item") != nullptr; }
    /// Whether the entity was a copy, or a pile, of an item that is now unknown or retired.
    bool isDiscarded() const {
        return (record.find("item") != nullptr && !item) || (stacks.loot && !stacks.loot->item);
    }
};

SavedEntity readSavedEntity(Reader& reader, const Member& record);

}  // namespace satchel::core
