#pragma once

#include <filesystem>
#include "games/pack_filter.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// A folder whose `data` lies over the pack's own.
struct PackOverlay {
    std::string directory;
    /// A list of conditions that must all hold.
    Value conditions;
};

/// What a `pack.mcmeta` says about which files are in effect.
struct PackMetadata {
    PackFilter filter;
    /// The overlays that apply to the pack's own format. A later overlay lies over an earlier one.
    std::vector<PackOverlay> overlays;
};

/// A pack need not have a `pack.mcmeta`. Throws FileError and DocumentError.
PackMetadata readPackMetadata(Documents& documents, const std::filesystem::path& folder);

}  // namespace satchel::core
