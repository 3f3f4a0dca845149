#pragma once

#include <filesystem>
#include "schema/documents.hpp"

namespace satchel::core {

/// The equipment slots of an RPG Maker project: one for each of its equipment types, which count from 1.
class RpgMakerSlots {
public:
    /// Reads the `System.json` in that folder, if there is one. Throws FileError and DocumentError.
    RpgMakerSlots(Documents& documents, const std::filesystem::path& folder);

    /// The slots that `System.json` lists, or none if that file is missing.
    const Words& listed() const { return listed_; }
    /// The slot for an equipment type, or empty if the project has no such type. Throws DocumentError.
    std::string slotOf(const Value& type) const;

private:
    Words listed_;
};

}  // namespace satchel::core
