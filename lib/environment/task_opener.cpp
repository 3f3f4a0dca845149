#include "environment/task_opener.hpp"

#include "session/opening.hpp"
#include "verbs/table.hpp"

namespace satchel::core {

std::string idOfTask(const Value& task, std::uint32_t line) {
    const std::string& id = task["task"]["id"].text();
    return id.empty() ? std::to_string(line) : id;
}

Session TaskOpener::openBase() const {
    Words repeatedWarnings;
    return openScene(*loader_, base_, satchelLanguage(), {}, repeatedWarnings);
}

Environment TaskOpener::open(const Value& task, Words& warnings) const {
    try {
        if (!task.isMap()) {
            failAt(task.position(), "a task must be a scene, which is a map, not {}", describeValue(task));
        }
        const bool readsFiles = task.find("include") != nullptr || task.find("sources") != nullptr;
        const Value own = readsFiles ? loader_->resolve(task, origin_) : task;
        Session session = openScene(*loader_, overlayScene(base_, own), satchelLanguage(), {}, warnings);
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
    }
}

Environment TaskOpener::open(const Value& task) const {
    Words repeatedWarnings;
    return open(task, repeatedWarnings);
}

}  // namespace satchel::core
