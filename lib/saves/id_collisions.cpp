#include "saves/id_collisions.hpp"

#include "rules/ground.hpp"
#include "saves/save.hpp"

namespace satchel::core {
namespace {

/// No entity can have such an id.
std::string asideId(const std::string& id) {
    return id + '~';
}

}  // namespace

bool IdCollisions::isSameEntity(const SavedEntity& saved, const Entity& present) const {
    if (coverage_ != Coverage::wholeWorld || saved.isCarriedOff) {
        return false;
    }
    if (!present.isMade) {
        // Saves of the first release have no such mark, and there a name of the author's choosing means the
        // same thing.
        return saved.record[replacesKey].isTrue() || stemOf(saved.id) == saved.id;
    }
    // One that is held goes when the save refills its holder, and otherwise belongs to a newer holder.
    return !present.heldIn &&
           (!present.loot || !saved.stacks.loot || present.loot->item == saved.stacks.loot->item);
}

void IdCollisions::rename(EntityId entity, const std::string& id) {
    world_.update(entity, [&](Entity& renamed) { renamed.id = id; });
}

void IdCollisions::makeWayFor(const SavedEntity& saved) {
    const EntityId present = world_.findEntity(saved.id);
    if (present && saved.isMade() && !isSameEntity(saved, world_[present])) {
        rename(present, asideId(saved.id));
        ids_.push_back(saved.id);
    }
}

void IdCollisions::resolve() {
    for (const std::string& id : ids_) {
        const EntityId aside = world_.findEntity(asideId(id));
        const EntityId loaded = world_.findEntity(id);
        if (!aside) {
            continue;
        }
        // The scene's own files name the one, and a room's clients know the other.
        const bool keepsItsId = !loaded || !world_[aside].isMade || coverage_ != Coverage::wholeWorld;
        if (loaded) {
            rename(keepsItsId ? loaded : aside, nextEntityId(world_, stemOf(id)));
        }
        if (keepsItsId) {
            rename(aside, id);
        }
    }
}

}  // namespace satchel::core
