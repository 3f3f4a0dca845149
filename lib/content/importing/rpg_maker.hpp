#pragma once

#include "importing/sample.hpp"

namespace satchel::core {

/// Whether the sample is a whole file of the items, weapons or armors of RPG Maker MV or MZ.
bool isRpgMakerTable(const SourceFile& file, const Sample& sample);

/// The files of items, then of enemies and events, if the folder is a project of RPG Maker or its data
/// folder. A name may have a wildcard.
std::vector<std::filesystem::path> rpgMakerFilesIn(const std::filesystem::path& project);

}  // namespace satchel::core
