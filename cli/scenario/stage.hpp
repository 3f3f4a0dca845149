#pragma once

#include "io/status.hpp"
#include "session/opening.hpp"

namespace satchel::core::cli {

/// The scene that a command works on, and how it is to be opened.
struct SceneOptions {
    std::string path;
    std::string save = {};
    std::string actor = {};
};

SceneLoader makeLoader();
/// Warnings go to standard error. Throws FileError.
Session openWithWarnings(SceneLoader& loader, Value document, const SceneOptions& options);

/// A scene that is open. Throws FileError.
struct Stage {
    explicit Stage(const SceneOptions& options)
        : session(openWithWarnings(loader, loader.read(options.path), options)) {}

    SceneLoader loader = makeLoader();
    Session session;
};

/// Throws UsageError if `output` is a file that has been read, other than the one that it is meant to
/// replace.
void requireAnotherFile(const Documents& read, const std::string& output, std::string_view option,
                        const std::string& replaced = {});

}  // namespace satchel::core::cli
