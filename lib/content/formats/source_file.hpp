#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "formats/engine_files.hpp"
#include "formats/sheet.hpp"
#include "scenes/source_reader.hpp"

namespace satchel::core {

enum class FileKind : std::uint8_t { unknown, textSheet, workbook, document, godotResource, unityAsset };

/// Goes by the extension.
FileKind kindOfFile(const std::filesystem::path& path);
inline bool isSheetFile(FileKind kind) {
    return kind == FileKind::textSheet || kind == FileKind::workbook;
}
inline bool isEngineFile(FileKind kind) {
    return kind == FileKind::godotResource || kind == FileKind::unityAsset;
}

/// A game's file, as a source or the command line names it.
struct SourceFile {
    std::filesystem::path path;
    std::string encoding = "UTF-8";
    /// Where the file and its encoding are named.
    SourcePosition naming = {};

    FileKind kind() const { return kindOfFile(path); }
    /// Throws DocumentError unless there is such a file, of a kind that a source can be.
    void requireReadable() const;
};

/// Opens a game's files. Workbooks and engines' files are read only once. The functions throw FileError and
/// DocumentError.
class GameFiles {
public:
    explicit GameFiles(Documents& registry) : documents(registry), engine(registry) {}

    Sheets sheetsOf(const SourceFile& file);
    /// Reads JSON or YAML.
    Value documentOf(const SourceFile& file);

    Documents& documents;
    EngineFiles engine;

private:
    std::string textOf(const SourceFile& file, std::string bytes);

    TextMap<Sheets> workbooks_;
};

}  // namespace satchel::core
