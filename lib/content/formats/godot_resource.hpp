#pragma once

#include "formats/engine_file.hpp"

namespace satchel::core {

/// The file that a path in one of Godot's files names. `project` is the folder that `res://` stands for, and
/// `folder` is the one with the file in which the path is written.
std::filesystem::path resolveGodotPath(const std::string& written, const std::filesystem::path& project,
                                       const std::filesystem::path& folder);

/// Reads a text resource of Godot 3 or 4. The folders are as for `resolveGodotPath`. Throws DocumentError.
EngineFile parseGodotResource(std::string_view text, std::uint32_t file, const std::filesystem::path& project,
                              const std::filesystem::path& folder);

}  // namespace satchel::core
