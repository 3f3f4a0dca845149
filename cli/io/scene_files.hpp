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

/// Returns the scene with its seed replaced by `seed`, if a seed is given.
SceneDocument withSeed(SceneDocument document, std::optional<std::int64_t> seed);

/// Warnings go to standard error. Throws FileError.
Session openWithWarnings(SceneLoader& loader, SceneDocument document, const SceneOptions& options);

enum class Episodes : std::uint8_t { one, many };

/// Opens the scene from its file, as `openWithWarnings` does. With `Episodes::many`, requests may start new
/// episodes of the scene.
Environment openEnvironment(const SceneOptions& options, Role role = Role::author,
                            Episodes episodes = Episodes::one);

/// Returns an opener for tasks that build on the scene at `base`, which may be empty.
TaskOpener openerFor(const std::string& base, const std::string& taskFile = {});

/// Throws UsageError if `output` would overwrite a file that has been read, or any other scene. The exception
/// is `replaced`, the file that the output is meant to replace.
void requireAnotherFile(const Documents& read, const std::string& output, std::string_view option,
                        const std::string& replaced = {});

/// Works like `requireAnotherFile`, and also throws FileError if `output` cannot be written. An empty
/// `output` passes.
void requireWritableOutput(const Documents& read, const std::string& output, std::string_view option);

/// Runs the scene's own script without printing it, for commands that start where it ends.
Exit runOwnScript(Session& session, Documents& documents);
/// Runs that script before a search, because `run` would replay the search's steps after it. Returns false if
/// the script has an error. Throws StepError if the scene has no player.
bool runOwnScriptForAPlayer(Environment& environment);

}  // namespace satchel::core::cli
