#pragma once

#include "environment/environment.hpp"
#include "schema/documents.hpp"

namespace satchel::core {

/// Whether it is a YAML scene, which is one task: the line `{}` over itself as the base.
inline bool isSingleTask(const std::filesystem::path& path) {
    return isYamlPath(path);
}

/// Opens tasks, each a scene of its own or one that is laid over a base. Threads may share one.
class TaskOpener {
public:
    /// `base` may be empty. A task's own includes are relative to `origin`.
    TaskOpener(std::shared_ptr<SceneLoader> loader, SceneDocument base, std::filesystem::path origin = {})
        : loader_(std::move(loader)), base_(std::move(base)), origin_(std::move(origin)) {}

    Documents& documents() const { return loader_->documents(); }
    const Value& base() const { return base_.keys; }
    /// Its own, or else the number of its line. A first line `{}` is the base itself, and has that one's.
    std::string idOf(const Value& task, std::uint32_t line) const;

    /// The base by itself. Throws FileError.
    Session openBase() const;
    /// For a player whose steps are read loosely, in a task that is sure to end. Throws FileError, and adds a
    /// line for each warning.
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
