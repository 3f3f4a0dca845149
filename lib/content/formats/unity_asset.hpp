#pragma once

#include "formats/engine_file.hpp"

namespace satchel::core {

/// The files of a Unity project, by guid.
using FilesByGuid = TextMap<std::filesystem::path>;

/// Reads the `.meta` files under a folder. Throws FileError.
FilesByGuid readUnityGuids(const std::filesystem::path& folder);

/// Whether the `.meta` file of an asset says that the asset is no ScriptableObject, as for a terrain.
bool isUnitysOwnAsset(const std::filesystem::path& asset);

/// Reads the MonoBehaviours of an asset that is saved as text, with LF for each line end.
EngineFile parseUnityAsset(std::string_view text, std::uint32_t file, const std::filesystem::path& path,
                           const FilesByGuid& files);

/// Unity writes a list of whole numbers as one run of hexadecimal digits. Returns that list if the value
/// could be such a run.
std::optional<Value> unpackUnityNumbers(const Value& value);

}  // namespace satchel::core
