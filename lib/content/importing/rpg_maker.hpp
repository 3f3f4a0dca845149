#pragma once

#include "importing/sample.hpp"

namespace satchel::core {

/// Whether the sample is a whole file of the items, weapons or armors of RPG Maker MV or MZ.
bool isRpgMakerTable(const SourceFile& file, const Sample& sample);

}  // namespace satchel::core
