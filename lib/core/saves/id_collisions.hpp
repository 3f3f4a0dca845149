#pragma once

#include <functional>
#include <map>

#include "saves/apply_records.hpp"
#include "saves/saved_entity.hpp"

namespace satchel::core {

/// Numbers entities from 1 for each stem. Unlike the world's counter, it gives the same ids at every load.
class FreshIds {
public:
    /// The next free id that has the same stem as `id`, such as `pouch-2` for `pouch-1`.
    std::string next(std::string_view id, const std::function<bool(const std::string&)>& isFree);

private:
    std::map<std::string, int> lastNumbers_;
};

/// Play and the scene number their entities independently, so a saved entity may have the id of a different
/// entity in the world. This class keeps both. The world's entity has a temporary id while the save is
/// loaded, and then one of the two gets a fresh id.
class IdCollisions {
public:
    IdCollisions(World& world, Coverage coverage) : world_(world), coverage_(coverage) {}

    /// Gives a temporary id to the entity that collides with this record. Call this before anything is
    /// loaded.
    void makeWayFor(const SavedEntity& saved);
    /// Gives the colliding entities their final ids. Call this after everything is loaded.
    void resolve();

private:
    bool isSameEntity(const SavedEntity& saved, const Entity& present) const;
    void rename(EntityId entity, const std::string& id);

    World& world_;
    Coverage coverage_;
    Words ids_;
};

}  // namespace satchel::core
