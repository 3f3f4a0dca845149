#include "batch/batch.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "python/binding/guarded.hpp"
#include "python/binding/task_set.hpp"

namespace satchel::core::python {
namespace {

struct PythonBatch {
    PythonBatch(std::vector<Session> tasks, std::size_t count, std::size_t threads)
        : batch(std::move(tasks), count, threads), episodes(count) {}

    Guarded<Batch> batch;
    std::size_t episodes;
    Words actionNames;
    Words observationNames;
};

std::unique_ptr<PythonBatch> makeBatch(const TaskSet& set,
                                       const std::vector<std::pair<std::string, std::uint32_t>>& tasks,
                                       std::size_t episodes, std::size_t threads) {
    if (tasks.empty() || episodes < 1 || episodes > limits::batchEpisodes || threads < 1 ||
        threads > limits::batchThreads) {
        fail(Code::badArgument, "it takes a task or more, 1 to {} environments and 1 to {} threads",
             limits::batchEpisodes, limits::batchThreads);
    }
    std::unique_ptr<PythonBatch> made;
    {
        const py::gil_scoped_release released;
        std::vector<Session> sessions;
        sessions.reserve(tasks.size());
        for (const auto& [task, line] : tasks) {
            sessions.push_back(std::move(set.open(task, line).session()));
        }
        made = std::make_unique<PythonBatch>(std::move(sessions), episodes, threads);
    }
    made->batch.use([&](const Batch& batch) {
        made->actionNames = batch.actionNames();
        made->observationNames = batch.observationNames();
    });
    return made;
}

template <class T>
std::span<T> spanOf(py::array_t<T>& array) {
    return {array.mutable_data(), static_cast<std::size_t>(array.size())};
}

/// New arrays each time, since callers keep them.
template <class Work>
py::tuple framed(PythonBatch& self, Work work) {
    const auto rows = static_cast<py::ssize_t>(self.episodes);
    py::array_t<float> observations({rows, std::ssize(self.observationNames)});
    py::array_t<bool> masks({rows, std::ssize(self.actionNames)});
    py::array_t<double> rewards(rows);
    py::array_t<bool> terminated(rows);
    py::array_t<bool> truncated(rows);
    py::array_t<bool> won(rows);
    py::array_t<std::int64_t> tasks(rows);
    const Batch::Frame frame{spanOf(observations), spanOf(masks), spanOf(rewards), spanOf(terminated),
                             spanOf(truncated),    spanOf(won),   spanOf(tasks)};
    self.batch.use([&](Batch& batch) { work(batch, frame); });
    return py::make_tuple(observations, masks, rewards, terminated, truncated, won, tasks);
}

py::tuple resetBatch(
    PythonBatch& self,
    const std::vector<std::tuple<std::size_t, std::optional<std::string>, std::optional<std::size_t>>>&
        given) {
    std::vector<Batch::Restart> restarts;
    restarts.reserve(given.size());
    for (const auto& [episode, seed, task] : given) {
        restarts.push_back({episode, seed, task});
    }
    return framed(self, [&](Batch& batch, const Batch::Frame& frame) { batch.reset(restarts, frame); });
}

py::tuple stepBatch(PythonBatch& self, const py::array_t<std::int64_t, py::array::c_style>& given) {
    // Another thread could change the array once it has been checked.
    const std::vector<std::int64_t> actions(given.data(), given.data() + given.size());
    return framed(self, [&](Batch& batch, const Batch::Frame& frame) { batch.step(actions, frame); });
}

}  // namespace

void bindBatch(py::module_& module) {
    py::class_<PythonBatch>(module, "Batch")
        .def(py::init(&makeBatch))
        .def_readonly("action_names", &PythonBatch::actionNames)
        .def_readonly("observation_names", &PythonBatch::observationNames)
        .def("reset", resetBatch)
        .def("step", stepBatch);
}

}  // namespace satchel::core::python
