#include "saves/id_collisions.hpp"

#include "rules/ground.hpp"
#include "saves/save.hpp"

namespace satchel::core {
namespace {

/// A temporary id. No valid id contains `~`, so it cannot collide.
std::string asideId(const std::string& id) {
    return id + '~';
}

}  // namespace

std::string FreshIds::next(std::string_view id, const std::function<bool(const std::string&)>& isFree) {
    const std::string stem(stemOf(id));
    std::string fresh;
    while (fresh.empty() || !isFree(fresh)) {
        const std::string suffix = '-' + std::to_string(++lastNumbers_[stem]);
        fresh = stem.substr(0, limits::idLength - suffix.size()) + suffix;
    }
    return fresh;
}

bool IdCollisions::isSameEntity(const SavedEntity& saved, const Entity& present) const {
    if (coverage_ != Coverage::wholeWorld || saved.isCarriedOff) {
        return false;
    }
    if (!present.isMade) {
        // Saves from the first release lack `replaces`. In those saves an unnumbered id, which the author
        // must have chosen, has the same meaning.
        return saved.record[replacesKey].isTrue() || stemOf(saved.id) == saved.id;
    }
    // A held entity is never the same: either the save refills its holder and so removes it, or it belongs to
    // a holder that is newer than the save.
    return !present.heldIn && (!present.loot || !saved.stacks.loot || !saved.stacks.loot->item ||
                               present.loot->item == saved.stacks.loot->item);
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
    FreshIds freshIds;
    for (const std::string& id : ids_) {
        const EntityId aside = world_.findEntity(asideId(id));
        const EntityId loaded = world_.findEntity(id);
        if (!aside) {
            continue;
        }
        // The world's entity keeps its id if the scene's files name that id, or if a room's clients may know
        // it.
        const bool keepsItsId = !loaded || !world_[aside].isMade || coverage_ != Coverage::wholeWorld;
        if (!keepsItsId) {
            // A save may leave this entity out, so the next load should give it the same id.
            rename(aside,
                   freshIds.next(id, [&](const std::string& free) { return !world_.findEntity(free); }));
            continue;
        }
        if (loaded) {
            rename(loaded, nextEntityId(world_, stemOf(id)));
        }
        rename(aside, id);
    }
}

}  // namespace satchel::core
