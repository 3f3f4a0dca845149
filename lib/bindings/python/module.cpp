#include "planning/budget.hpp"
#include "python/guarded.hpp"

namespace satchel::core::python {
namespace {

void raise(std::string_view code, std::string_view message) {
    const py::object error = py::module_::import("satchel._errors").attr("Error");
    // A file's name may be any bytes.
    const py::object text = py::bytes(message.data(), message.size()).attr("decode")("utf-8", "replace");
    PyErr_SetObject(error.ptr(), error(code, text).ptr());
}

void translate(
    std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): as pybind11 has it.
    try {
        if (thrown) {
            std::rethrow_exception(thrown);
        }
    } catch (const StepError& error) {
        raise(codeName(error.code()), error.what());
    } catch (const FileError& error) {
        raise("bad-file", error.what());
    }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
    module.attr("version") = SATCHEL_VERSION;
    module.attr("usual_states") = SolverOptions::usualStates;
    module.attr("usual_seconds") = SolverOptions::usualTime.count();
    py::register_local_exception_translator(translate);
    bindWorld(module);
    bindTasks(module);
    bindBatch(module);
}

}  // namespace satchel::core::python
