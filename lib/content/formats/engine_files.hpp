#pragma once

#include <deque>
#include "formats/unity_asset.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// Reads the files of Godot and Unity, each once, and follows the references between them.
class EngineFiles {
public:
    explicit EngineFiles(Documents& documents) : documents_(documents) {}

    /// The row of the result has `$file`. Throws FileError and DocumentError.
    const EngineFile& read(const std::filesystem::path& path);
    /// What the value refers to, or null if it is no reference.
    const EngineReference* referenceOf(const Value& value) const;
    /// What a path that goes on through this value looks into: the object that a reference points to, a list
    /// that Unity has packed, or else the value itself. Throws FileError and DocumentError.
    const Value& opened(const Value& value);

private:
    EngineFile parse(const std::filesystem::path& path, std::uint32_t number);
    /// The nearest folder, from this one up, that holds a project of Godot or is Unity's `Assets`. If there
    /// is none, the folder itself.
    const std::filesystem::path& rootOf(const std::filesystem::path& folder, bool isOfUnity);

    Documents& documents_;
    /// By the number that positions use for the file.
    std::map<std::uint32_t, EngineFile> files_;
    std::map<std::pair<std::string, bool>, std::filesystem::path> rootByFolder_;
    TextMap<FilesByGuid> guidsByRoot_;
    std::deque<Value> unpackedLists_;
};

}  // namespace satchel::core
