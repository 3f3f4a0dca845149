#pragma once

#include <filesystem>

#include "base/system.hpp"
#include "io/status.hpp"
#include "room/ledger.hpp"

namespace satchel::core::cli {

/// A room's ledger on disk: one file, to which each change is added as a line. Throws FileError.
class Store {
public:
    /// Locks the folder for this process, and applies the stored ledger to the session's world.
    Store(const std::filesystem::path& folder, Session& session, Documents& documents,
          std::optional<Warnings> warnings);

    /// The change is on disk by the time this returns.
    void commit(const Touched& touched);

private:
    /// Replaces all the file's lines with a single line.
    void compact();

    std::filesystem::path path_;
    Descriptor lock_;
    Ledger ledger_;
    Descriptor file_;
    std::size_t bytes_ = 0;
    std::size_t compactAt_ = 0;
};

}  // namespace satchel::core::cli
