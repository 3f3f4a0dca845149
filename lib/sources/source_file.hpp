#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "schema/documents.hpp"

namespace satchel::core {

/// What reading a scene's sources has found wrong, short of what stops it.
struct SourceFaults {
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
};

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
