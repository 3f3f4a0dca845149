#pragma once

#include "environment/environment.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// Whether the file is a YAML scene. Such a file is a single task: the line `{}`, with the scene as its base.
inline bool isSingleTask(const std::filesystem::path& path) {
    return isYamlPath(path);
}

/// Opens tasks. A task is a scene of its own, or is laid over a base scene. Threads may share an opener.
class TaskOpener {
public:
    /// `base` may be empty. A task's own includes are relative to `origin`.
    TaskOpener(std::shared_ptr<SceneLoader> loader, SceneDocument base, std::filesystem::path origin = {})
        : loader_(std::move(loader)), base_(std::move(base)), origin_(std::move(origin)) {}

    Documents& documents() const { return loader_->documents(); }
    const Value& base() const { return base_.keys; }
    /// Returns the task's own id, or else its line number. A first line `{}` stands for the base itself, and
    /// takes the base's id.
    std::string idOf(const Value& task, std::uint32_t line) const;

    /// Opens the base scene without a task. Throws FileError.
    Session openBase() const;
    /// Opens the task for a player whose steps are read loosely, and makes sure that the task will end.
    /// Throws FileError, and adds a line to `warnings` for each warning.
    Environment open(const Value& task, Words& warnings) const;
    Environment open(const Value& task) const;
    /// The task laid over the base, with its includes resolved. Throws FileError.
    SceneDocument sceneOf(const Value& task) const;

private:
    std::shared_ptr<SceneLoader> loader_;
    SceneDocument base_;
    std::filesystem::path origin_;
};

}  // namespace satchel::core
