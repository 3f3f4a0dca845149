#include <pybind11/stl.h>

#include "api/world_calls.hpp"
#include "audit/audit.hpp"
#include "python/guarded.hpp"
#include "serialization/json.hpp"

namespace satchel::core::python {
namespace {

using GuardedWorld = Guarded<Session>;
using Seconds = std::chrono::duration<double>;

/// Returns the world and its warnings. If there is no `text`, `name` is the file to read.
std::pair<std::unique_ptr<GuardedWorld>, Words> openGuardedWorld(const std::string& name,
                                                                 const std::optional<std::string>& text,
                                                                 const std::string& save) {
    const py::gil_scoped_release released;
    Words warnings;
    Session session = openWorld(name, text, save, warnings);
    session.onSearchProgress = checkSignalsInSearch;
    return {std::make_unique<GuardedWorld>(std::move(session)), warnings};
}

/// An interrupt leaves the world as it was.
template <class Work>
std::string interruptibly(GuardedWorld& world, Work work) {
    return world.use([&](Session& session) {
        const Mark start = session.world().mark();
        try {
            return toJson(work(session));
        } catch (const py::error_already_set&) {
            session.world().rollBackTo(start);
            throw;
        }
    });
}

std::string runStep(GuardedWorld& world, const std::string& step, bool isPlayers) {
    return interruptibly(world, [&](Session& session) {
        Value result = runWrittenStep(session, step, isPlayers ? Role::player : Role::author);
        if (session.outcome().status == Status::error) {
            throw StepError(session.outcome().code, session.outcome().message);
        }
        return result;
    });
}

std::string solveGoal(GuardedWorld& world, const std::optional<std::string>& goal, std::size_t states,
                      std::optional<double> seconds) {
    return interruptibly(world, [&](Session& session) {
        return solveWrittenGoal(
            session, goal,
            {states, seconds ? std::optional(Seconds(*seconds)) : std::nullopt, checkSignalsInSearch});
    });
}

std::string auditWorld(GuardedWorld& world, double seconds) {
    return interruptibly(world, [&](Session& session) {
        session.requirePlayer();
        return audit(session, {.time = Seconds(seconds),
                               .onProgress = [](std::string_view /*stage*/) { checkSignals(); }})
            .toValue();
    });
}

std::string observe(GuardedWorld& world, const std::string& view) {
    return world.use([&](Session& session) { return toJson(observeWorld(session, view)); });
}

std::unique_ptr<GuardedWorld> cloneWorld(GuardedWorld& world) {
    return world.use(
        [](Session& session) { return std::make_unique<GuardedWorld>(session.independentCopy()); });
}

}  // namespace

void bindWorld(py::module_& module) {
    py::class_<GuardedWorld>(module, "World")
        .def_static("open", openGuardedWorld)
        .def("run", runStep)
        .def("solve", solveGoal)
        .def("audit", auditWorld)
        .def("observe", observe)
        .def("clone", cloneWorld);
}

}  // namespace satchel::core::python
