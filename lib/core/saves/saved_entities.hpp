#pragma once

#include <map>
#include <set>
#include <span>

#include "model/world.hpp"
#include "saves/saved_entity.hpp"
#include "saves/saved_records.hpp"

namespace satchel::core {

/// All the records of a save, read against today's scene, and which of them holds which.
class SavedEntities {
public:
    /// Throws DocumentError.
    SavedEntities(Reader& reader, const World& world, const SavedRecords& records);

    std::span<SavedEntity> all() { return entities_; }
    std::span<const SavedEntity> all() const { return entities_; }
    /// Null if the save has no record of this id.
    const SavedEntity* find(const std::string& id) const;

    /// For a world without a player. Call it once each record that the scene knows has its `entity`.
    void markThoseWithNoPlace();

private:
    void findHolders();
    void findOrphans(const World& world);

    std::vector<SavedEntity> entities_;
    std::map<std::string, std::size_t> indexById_;
    std::set<std::string> holdersWithContents_;
};

}  // namespace satchel::core
