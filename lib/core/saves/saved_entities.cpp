#include "saves/saved_entities.hpp"

#include "rules/reach.hpp"
#include "saves/save.hpp"

namespace satchel::core {

SavedEntities::SavedEntities(Reader& reader, const World& world, const SavedRecords& records) {
    for (const Member& record : records.entities) {
        reader.within(record.key, [&] {
            if (!indexById_.emplace(record.key, entities_.size()).second) {
                failAt(record.keyPosition(), "is in the save twice");
            }
            entities_.push_back(readSavedEntity(reader, record));
            const EntityId guide =
                world.findEntity(world.findEntity(record.key) ? record.key : records.player);
            const EntityId place = guide ? placeOf(world, guide) : EntityId();
            entities_.back().fallbackPlace = place ? world[place].id : "";
        });
    }
    reader.throwFirstError();
    findHolders();
    findOrphans(world);
}

const SavedEntity* SavedEntities::find(const std::string& id) const {
    const auto found = indexById_.find(id);
    return found != indexById_.end() ? &entities_[found->second] : nullptr;
}

void SavedEntities::findHolders() {
    for (SavedEntity& holder : entities_) {
        holder.forEachStack([&](StackRecord& stack) {
            if (const auto held = indexById_.find(stack.entity); held != indexById_.end()) {
                entities_[held->second].isInAStack = true;
                entities_[held->second].holderId = holder.id;
            }
            if (stack.item || !stack.entity.empty()) {
                holdersWithContents_.insert(holder.id);
            }
            // A stack of an unknown item is not loaded, so it must not claim its entity.
            stack.entity = stack.item ? stack.entity : "";
        });
    }
}

/// Finds the entities that play has carried or transformed, and that the scene has since removed or made
/// fixed.
void SavedEntities::findOrphans(const World& world) {
    for (SavedEntity& saved : entities_) {
        const EntityId namesake = world.findEntity(saved.id);
        const bool isHeld = saved.record["heldBy"].isText();
        if (saved.isMade() || (namesake && (world[namesake].item || saved.record[wasFixedKey].isTrue()))) {
            continue;
        }
        saved.isMissingFromScene = !namesake;
        saved.isOrphan = isHeld || saved.isTransformed();
        // An entity that never left an unsaved holder follows the scene's edit of that holder.
        const bool isInPlay = saved.isInAStack || saved.record.find("spawn") != nullptr;
        // As a plain copy, an item with `entity` would be given its starting contents again.
        saved.isCarriedOff = isHeld && isInPlay && saved.item && world[saved.item].entity;
    }
}

void SavedEntities::markThoseWithNoPlace() {
    for (SavedEntity& saved : entities_) {
        const SavedEntity* outermost = &saved;
        for (int level = 0; level <= limits::nesting && outermost->isInAStack; ++level) {
            outermost = find(outermost->holderId);
        }
        const bool willExist = outermost->entity || (outermost->isMade() && !outermost->isDiscarded());
        const bool isEmpty = !holdersWithContents_.contains(outermost->id) && outermost->looseGems.empty();
        saved.hasNoPlace = !willExist && !(outermost->isDiscarded() && isEmpty);
    }
}

}  // namespace satchel::core
