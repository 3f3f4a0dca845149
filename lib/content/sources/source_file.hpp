#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "scenes/source_reader.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// A game's file, decoded.
struct SourceFile {
    std::filesystem::path path;
    /// With LF for each line end.
    std::string text;

    bool isSheet() const;
};

/// `naming` is where the file and its encoding are named. Throws FileError and DocumentError.
SourceFile readSourceFile(Documents& documents, const std::filesystem::path& path,
                          const std::string& encoding, SourcePosition naming);

}  // namespace satchel::core
