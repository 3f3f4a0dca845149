#include "environment/task_opener.hpp"

#include "session/opening.hpp"

namespace satchel::core {
namespace {

bool readsFiles(const Value& task) {
    return task.find("include") != nullptr || task.find("sources") != nullptr;
}

}  // namespace

std::string TaskOpener::idOf(const Value& task, std::uint32_t line) const {
    const std::string& id = (task.isEmpty() && line == 1 ? base_.keys : task)["task"]["id"].text();
    return id.empty() ? std::to_string(line) : id;
}

Session TaskOpener::openBase() const {
    Words repeatedWarnings;
    return openScene(*loader_, base_, {}, repeatedWarnings);
}

SceneDocument TaskOpener::sceneOf(const Value& task) const {
    return overlayScene(base_, readsFiles(task) ? loader_->resolve(task, origin_) : SceneDocument{task});
}

Environment TaskOpener::open(const Value& task, Words& warnings) const {
    try {
        if (!task.isMap()) {
            failAt(task.position(), "a task must be a scene, which is a map, not {}", describeValue(task));
        }

        Session session = openScene(*loader_, sceneOf(task), {}, warnings);
        if (!session.settings().goal || !session.player()) {
            failAt(task.position(), "a task needs {}",
                   session.player() ? "a `goal`" : "an entity to be its player; is its base scene missing?");
        }
        session.requireEndOfTask();
        Environment environment(loader_, std::move(session), Role::player);
        environment.setLooseness(Looseness::loose, Looseness::exact);
        return environment;
    } catch (const DocumentError& error) {
        documents().rethrow(error);
    } catch (const FileError& error) {
        if (base_.keys.isNull() && task.find("items") == nullptr && !readsFiles(task)) {
            throw FileError(
                formatted("{}\nthe task defines no items; is its base scene missing?", error.what()));
        }
        throw;
    }
}

Environment TaskOpener::open(const Value& task) const {
    Words repeatedWarnings;
    return open(task, repeatedWarnings);
}

}  // namespace satchel::core
