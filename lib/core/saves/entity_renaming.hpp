#pragma once

#include <functional>

#include "model/world.hpp"
#include "saves/saved_records.hpp"

namespace satchel::core {

using Renaming = std::function<std::string(const std::string& id)>;

Value withEntityRenamedInStack(const Value& stack, const Renaming& rename);
/// The record, with new ids for the entities that it names: its place, its holder and what it holds.
Value withEntitiesRenamed(const Value& record, const Renaming& rename);

/// Replaces each alias by which the save names an entity with that entity's current id.
void followAliases(const World& scene, SavedRecords& saved);

}  // namespace satchel::core
