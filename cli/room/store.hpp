#pragma once

#include <filesystem>

#include "base/system.hpp"
#include "io/status.hpp"
#include "room/ledger.hpp"

namespace satchel::core::cli {

/// A room's ledger on disk: one file, to which each change is added as a line. Throws FileError.
class Store {
public:
    /// Takes the folder for this process, and applies what it holds to the session's world.
    Store(const std::filesystem::path& folder, Session& session, Documents& documents,
          std::optional<Warnings> warnings);

    /// When it returns, the change is on disk.
    void commit(const Touched& touched);
    /// Replaces the lines by one.
    void compact();

private:
    std::filesystem::path path_;
    Descriptor lock_;
    Ledger ledger_;
    Descriptor file_;
    std::size_t bytes_ = 0;
    std::size_t compactAt_ = 0;
};

}  // namespace satchel::core::cli
