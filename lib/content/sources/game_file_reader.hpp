#pragma once

#include "scenes/source_reader.hpp"

namespace satchel::core {

/// A reader of sheets, JSON, YAML, data packs and the files of Godot, Unity and RPG Maker. It reads each
/// `sources` list once, however many scenes in one folder have that list.
std::unique_ptr<SourceReader> makeGameFileReader(Documents& documents);

}  // namespace satchel::core
