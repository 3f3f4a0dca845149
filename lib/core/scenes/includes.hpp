#pragma once

#include <map>
#include <mutex>

#include "scenes/source_reader.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// Lays scenes over the files that they include, and over their sources. An included file is read once,
/// however many scenes and threads ask for it.
class Includes {
public:
    /// Without a source reader, a scene that has `sources` is an error.
    Includes(Documents& documents, SourceReader::Maker makeSourceReader)
        : documents_(documents),
          sourceReader_(makeSourceReader != nullptr ? makeSourceReader(documents) : nullptr) {}

    /// Throws FileError. `path` is where the scene is, or would be.
    SceneDocument resolve(const Value& scene, const std::filesystem::path& path);

private:
    friend class IncludeWalk;

    /// One file of a scene, laid over the definitions from that file's `sources`.
    struct ExpandedFile {
        Value keys;
        const SourceDefinitions* sources = nullptr;
    };

    ExpandedFile expand(const Value& file, const std::filesystem::path& path);
    ExpandedFile readOnce(const std::filesystem::path& path, const std::filesystem::path& identity);

    Documents& documents_;
    std::unique_ptr<SourceReader> sourceReader_;
    std::mutex mutex_;
    std::map<std::filesystem::path, ExpandedFile> included_;
};

/// Lays one scene over another. Throws DocumentError.
SceneDocument overlayScene(const SceneDocument& base, const SceneDocument& top);

/// The path without `..`, for messages. Returns the path unchanged if, because of a symbolic link, the
/// shorter path would name another file.
std::filesystem::path tidied(const std::filesystem::path& path);

}  // namespace satchel::core
