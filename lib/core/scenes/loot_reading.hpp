#pragma once

#include "model/catalog.hpp"
#include "schema/reader.hpp"

namespace satchel::core {

/// Reads the scene's loot tables. A table that contains itself, or whose roll could exceed a limit, is
/// reported and emptied.
void readLootTables(Reader& reader, const Value& scene, Catalog& catalog);

/// Makes a table of each recipe's rolled outputs, so that they follow the rules for loot. Requires sorted
/// recipes.
void addTablesOfRecipes(Reader& reader, Catalog& catalog);

}  // namespace satchel::core
