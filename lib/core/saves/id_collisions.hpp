#pragma once

#include <functional>
#include <map>

#include "saves/apply_records.hpp"
#include "saves/saved_entity.hpp"

namespace satchel::core {

/// Numbers entities from 1 for each stem. Unlike the world's counter, it gives the same ids at every load.
class FreshIds {
public:
    /// The next free id with the stem of this one: `pouch-2` for `pouch-1`.
    std::string next(std::string_view id, const std::function<bool(const std::string&)>& isFree);

private:
    std::map<std::string, int> lastNumbers_;
};

/// Play and the scene number their entities apart, so a save may bring one whose id another has. This keeps
/// both: the world's goes by another id while the save is loaded, and then one of the two gets a fresh one.
class IdCollisions {
public:
    IdCollisions(World& world, Coverage coverage) : world_(world), coverage_(coverage) {}

    /// Call it before anything is loaded.
    void makeWayFor(const SavedEntity& saved);
    /// Call it last.
    void resolve();

private:
    bool isSameEntity(const SavedEntity& saved, const Entity& present) const;
    void rename(EntityId entity, const std::string& id);

    World& world_;
    Coverage coverage_;
    Words ids_;
};

}  // namespace satchel::core
