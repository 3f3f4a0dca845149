#include <pybind11/stl.h>

#include "api/product.hpp"
#include "audit/audit.hpp"
#include "briefing/details.hpp"
#include "language/condition_parser.hpp"
#include "language/parser.hpp"
#include "python/guarded.hpp"
#include "serialization/json.hpp"
#include "session/opening.hpp"
#include "session/trials.hpp"
#include "solver/seeds.hpp"
#include "solver/solver.hpp"
#include "view/dump.hpp"

namespace satchel::core::python {
namespace {

using GuardedWorld = Guarded<Session>;
using Seconds = std::chrono::duration<double>;

void checkSignalsInSearch(std::size_t /*states*/, std::size_t /*depth*/) {
    checkSignals();
}

/// Returns the world and its warnings. If there is no `text`, `name` is the file to read.
std::pair<std::unique_ptr<GuardedWorld>, Words> openWorld(const std::string& name,
                                                          const std::optional<std::string>& text,
                                                          const std::string& save) {
    const py::gil_scoped_release released;
    SceneLoader loader = makeLoader();
    Words warnings;
    Session session =
        openScene(loader, text ? loader.parse(*text, name) : loader.read(name), {save}, warnings);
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
        try {
            session.run(parseTextOrJsonStep(session.language(), step),
                        isPlayers ? Role::player : Role::author);
        } catch (const StepError& error) {
            session.reject(error);
        }
        if (session.outcome().status == Status::error) {
            throw StepError(session.outcome().code, session.outcome().message);
        }
        return session.result();
    });
}

std::string solveGoal(GuardedWorld& world, const std::optional<std::string>& goal, std::size_t states,
                      std::optional<double> seconds) {
    return interruptibly(world, [&](Session& session) {
        session.requirePlayer();
        if (!goal && !session.settings().goal) {
            fail(Code::badArgument, "the scene has no `goal`; give one, as in solve(\"has key\")");
        }
        const Condition condition = goal ? parseCondition(*goal) : *session.settings().goal->form;
        session.checkNames(condition);
        return solveForThisSeed(
                   session, session.player(), condition,
                   {states, seconds ? std::optional(Seconds(*seconds)) : std::nullopt, checkSignalsInSearch})
            .toValue();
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

/// Wraps `question` as a method that takes no arguments.
template <class Question>
auto asking(Question question) {
    return [question](GuardedWorld& world) { return world.use(question); };
}

}  // namespace

void bindWorld(py::module_& module) {
    py::class_<GuardedWorld>(module, "World")
        .def_static("open", openWorld)
        .def("run", runStep)
        .def("solve", solveGoal)
        .def("audit", auditWorld)
        .def("dump", asking([](Session& session) { return toJson(dumpWorld(session.world())); }))
        .def("snapshot", asking([](Session& session) { return toJson(session.snapshot()); }))
        .def("tree", asking([](Session& session) { return session.tree(session.player()).text(); }))
        .def("details", asking([](Session& session) { return toText(detailsOf(session, session.player())); }))
        .def("actions", asking([](Session& session) { return legalActions(session, session.player()); }))
        .def("hash", asking([](Session& session) { return session.hash(); }))
        .def("clone", asking([](Session& session) {
                 return std::make_unique<GuardedWorld>(session.independentCopy());
             }));
}

}  // namespace satchel::core::python
