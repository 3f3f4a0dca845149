#pragma once

#include "scenes/source_reader.hpp"

namespace satchel::core {

/// A reader of sheets, rows of JSON or YAML, data packs and RPG Maker's files. It reads each `sources` list
/// once, however many scenes have that list.
std::unique_ptr<SourceReader> makeGameFileReader(Documents& documents);

}  // namespace satchel::core
