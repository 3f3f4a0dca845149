#pragma once

#include "environment/environment.hpp"
#include "environment/task_opener.hpp"
#include "io/status.hpp"
#include "session/opening.hpp"

namespace satchel::core::cli {

/// The scene that a command works on, and how it is to be opened.
struct SceneOptions {
    std::string path;
    std::string save = {};
    std::string actor = {};
    std::optional<std::int64_t> seed = {};
    std::optional<Warnings> warnings = {};
};

/// The scene, with this seed in place of its own.
SceneDocument withSeed(SceneDocument document, std::optional<std::int64_t> seed);

/// Warnings go to standard error. Throws FileError.
Session openWithWarnings(SceneLoader& loader, SceneDocument document, const SceneOptions& options);

enum class Episodes : std::uint8_t { one, many };

/// The same, from its file. With many episodes, requests may load others of the scene.
Environment openEnvironment(const SceneOptions& options, Role role = Role::author,
                            Episodes episodes = Episodes::one);

/// For tasks over the scene at this path, which may be empty.
TaskOpener openerFor(const std::string& base, const std::string& taskFile = {});

/// Throws UsageError if `output` is a file that has been read or is some other scene, unless it is the one
/// that it is meant to replace.
void requireAnotherFile(const Documents& read, const std::string& output, std::string_view option,
                        const std::string& replaced = {});

/// Runs the scene's own script without printing it, for commands that start where it ends.
Exit runOwnScript(Session& session, Documents& documents);

}  // namespace satchel::core::cli
