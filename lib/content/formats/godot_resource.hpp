#pragma once

#include "formats/engine_file.hpp"

namespace satchel::core {

/// Reads a text resource of Godot 3 or 4. `project` is the folder that `res://` stands for, and `folder` is
/// the file's own. Throws DocumentError.
EngineFile parseGodotResource(std::string_view text, std::uint32_t file, const std::filesystem::path& project,
                              const std::filesystem::path& folder);

}  // namespace satchel::core
