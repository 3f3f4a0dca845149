#pragma once

#include <filesystem>
#include "schema/documents.hpp"
#include "sources/pack_filter.hpp"

namespace satchel::core {

/// A folder whose `data` lies over the pack's own.
struct PackOverlay {
    std::string directory;
    /// A list, of which all must hold.
    Value conditions;
};

/// What a `pack.mcmeta` says about which files count.
struct PackMetadata {
    PackFilter filter;
    /// Those for the pack's own format. A later one lies over an earlier.
    std::vector<PackOverlay> overlays;
};

/// A pack need not have the file. Throws FileError and DocumentError.
PackMetadata readPackMetadata(Documents& documents, const std::filesystem::path& folder);

}  // namespace satchel::core
