#include "batch/batch.hpp"

#include <pybind11/stl.h>

#include <deque>

#include "python/guarded.hpp"
#include "python/task_set.hpp"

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

/// Views Python's arrays through the buffer protocol, so that the module does not depend on a version of
/// NumPy.
class Arrays {
public:
    template <class T>
    std::span<T> view(const py::buffer& array, std::size_t count) {
        const py::buffer_info& info = held_.emplace_back(array.request(!std::is_const_v<T>));
        if (info.itemsize != sizeof(T) || static_cast<std::size_t>(info.size) != count ||
            PyBuffer_IsContiguous(info.view(), 'C') == 0) {
            fail(Code::badArgument, "an array must have {} entries of {} bytes in a row", count, sizeof(T));
        }
        return {static_cast<T*>(info.ptr), count};
    }

    Batch::Frame frameOf(const PythonBatch& self, const std::array<py::buffer, 7>& arrays) {
        const std::size_t rows = self.episodes;
        return {view<float>(arrays[0], rows * self.observationNames.size()),
                view<bool>(arrays[1], rows * self.actionNames.size()),
                view<double>(arrays[2], rows),
                view<bool>(arrays[3], rows),
                view<bool>(arrays[4], rows),
                view<bool>(arrays[5], rows),
                view<std::int64_t>(arrays[6], rows)};
    }

private:
    std::deque<py::buffer_info> held_;
};

void resetBatch(
    PythonBatch& self,
    const std::vector<std::tuple<std::size_t, std::optional<std::string>, std::optional<std::size_t>>>& given,
    const std::array<py::buffer, 7>& outputs) {
    std::vector<Batch::Restart> restarts;
    restarts.reserve(given.size());
    for (const auto& [episode, seed, task] : given) {
        restarts.push_back({episode, seed, task});
    }
    Arrays arrays;
    const Batch::Frame frame = arrays.frameOf(self, outputs);
    self.batch.use([&](Batch& batch) { batch.reset(restarts, frame); });
}

void stepBatch(PythonBatch& self, const py::buffer& given, const std::array<py::buffer, 7>& outputs) {
    Arrays arrays;
    const std::span<const std::int64_t> indexes = arrays.view<const std::int64_t>(given, self.episodes);
    // The actions are copied, since another thread could change the array after it has been checked.
    const std::vector<std::int64_t> actions(indexes.begin(), indexes.end());
    const Batch::Frame frame = arrays.frameOf(self, outputs);
    self.batch.use([&](Batch& batch) { batch.step(actions, frame); });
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
