#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "base/errors.hpp"

namespace satchel::core::python {

namespace py = pybind11;

/// Long work that runs without the GIL calls this. Throws the pending KeyboardInterrupt, if there is one.
inline void checkSignals() {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
    }
}

inline void checkSignalsInSearch(std::size_t /*states*/, std::size_t /*depth*/) {
    checkSignals();
}

/// A value that Python's threads use one at a time, under a mutex and with the GIL released.
template <class T>
class Guarded {
public:
    template <class... Args>
    explicit Guarded(Args&&... args) : value_(std::forward<Args>(args)...) {}

    /// `work` must not touch a Python object.
    template <class Work>
    auto use(Work work) {
        // A signal handler or an agent can call back in while this thread already holds the mutex.
        if (user_ == std::this_thread::get_id()) {
            fail(Code::notAllowed, "it is in the middle of another call");
        }
        const py::gil_scoped_release released;
        const Turn turn(*this);
        return work(value_);
    }

private:
    class Turn {
    public:
        explicit Turn(Guarded& guarded) : lock_(guarded.mutex_), user_(guarded.user_) {
            user_ = std::this_thread::get_id();
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { user_ = std::thread::id(); }

    private:
        std::scoped_lock<std::mutex> lock_;
        std::atomic<std::thread::id>& user_;
    };

    T value_;
    std::mutex mutex_;
    std::atomic<std::thread::id> user_;
};

// Each function below adds its classes to the module. Documents go in and out as JSON text.
void bindWorld(py::module_& module);
void bindTasks(py::module_& module);
void bindBatch(py::module_& module);

}  // namespace satchel::core::python
