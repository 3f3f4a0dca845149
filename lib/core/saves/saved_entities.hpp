#pragma once

#include <map>
#include <set>
#include <span>

#include "model/world.hpp"
#include "saves/saved_entity.hpp"
#include "saves/saved_records.hpp"

namespace satchel::core {

/// All the records of a save, read against the current scene, with the holder of each.
class SavedEntities {
public:
    /// Throws DocumentError.
    SavedEntities(Reader& reader, const World& world, const SavedRecords& records);

    std::span<SavedEntity> all() { return entities_; }
    std::span<const SavedEntity> all() const { return entities_; }
    /// Null if the save has no record of this id.
    const SavedEntity* find(const std::string& id) const;

    /// Sets `hasNoPlace`, for a world without a player. Call this after `entity` is set in each record that
    /// the scene knows.
    void markThoseWithNoPlace();

private:
    void findHolders();
    void findOrphans(const World& world);

    std::vector<SavedEntity> entities_;
    std::map<std::string, std::size_t> indexById_;
    std::set<std::string> holdersWithContents_;
};

}  // namespace satchel::core
