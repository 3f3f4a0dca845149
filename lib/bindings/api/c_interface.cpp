#include <cstring>

#include "api/world_calls.hpp"
#include "audit/audit.hpp"
#include "satchel/satchel.h"
#include "serialization/json.hpp"

struct satchel_world {
    satchel::core::Session session;
};

namespace satchel::core {
namespace {

Value failedCall(std::string_view code, std::string_view message) {
    return Value::map().add("ok", false).add("error", code).add("message", message);
}

Value answeredCall(Value answer) {
    return Value::map().add("ok", true).add("value", std::move(answer));
}

template <class Work>
Value resultOrFailure(Work work) {
    try {
        return work();
    } catch (const StepError& error) {
        return failedCall(codeName(error.code()), error.what());
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        // This is a FileError, or the standard library's own error about a path.
        return failedCall("bad-file", error.what());
    }
}

/// Returns the result of `work`, or its error, as JSON that the caller owns.
template <class Work>
char* resultForC(Work work) noexcept {
    try {
        const std::string json = toJson(resultOrFailure(work));
        return std::strcpy(new char[json.size() + 1], json.c_str());
    } catch (...) {
        return nullptr;
    }
}

template <class Pointer>
Pointer* requireArgument(Pointer* pointer, std::string_view name) {
    if (pointer == nullptr) {
        fail(Code::badArgument, "`{}` must not be null", name);
    }
    return pointer;
}

std::string textArgument(const char* text, std::string_view name) {
    if (!isUtf8(requireArgument(text, name))) {
        fail(Code::badArgument, "`{}` must be UTF-8 text", name);
    }
    return text;
}

std::chrono::duration<double> timeArgument(double seconds) {
    if (!(seconds >= 0)) {
        fail(Code::badArgument, "`seconds` must be 0 or more");
    }
    return seconds == 0 ? SolverOptions::usualTime : std::chrono::duration<double>(seconds);
}

/// `open(warnings)` returns the session of the new world.
template <class Open>
char* makeWorldForC(satchel_world** world, Open open) {
    std::unique_ptr<satchel_world> made;
    char* result = resultForC([&] {
        requireArgument(world, "world");
        Words warnings;
        made = std::make_unique<satchel_world>(satchel_world{open(warnings)});
        return Value::map().add("ok", true).add("warnings", Value::listOf(warnings));
    });
    if (world != nullptr) {
        *world = result != nullptr ? made.release() : nullptr;
    }
    return result;
}

char* stepForC(satchel_world* world, const char* step, Role role) {
    return resultForC([&] {
        Session& session = requireArgument(world, "world")->session;
        return runWrittenStep(session, textArgument(step, "step"), role);
    });
}

}  // namespace

// With C linkage, these define the functions that the header declares outside any namespace.
extern "C" {

const char* satchel_version() {
    return SATCHEL_VERSION;
}

char* satchel_load(const char* scene, const char* save, satchel_world** world) {
    return makeWorldForC(world, [&](Words& warnings) {
        const std::string path = textArgument(scene, "scene");
        return openWorld(path, std::nullopt, save == nullptr ? "" : textArgument(save, "save"), warnings);
    });
}

char* satchel_parse(const char* scene, satchel_world** world) {
    return makeWorldForC(world, [&](Words& warnings) {
        return openWorld("scene.yaml", textArgument(scene, "scene"), "", warnings);
    });
}

char* satchel_clone(const satchel_world* original, satchel_world** world) {
    return makeWorldForC(world, [&](Words& /*warnings*/) {
        return requireArgument(original, "original")->session.independentCopy();
    });
}

char* satchel_run(satchel_world* world, const char* step) {
    return stepForC(world, step, Role::author);
}

char* satchel_play(satchel_world* world, const char* step) {
    return stepForC(world, step, Role::player);
}

char* satchel_observe(satchel_world* world, const char* view) {
    return resultForC([&] {
        Session& session = requireArgument(world, "world")->session;
        return answeredCall(observeWorld(session, textArgument(view, "view")));
    });
}

char* satchel_solve(satchel_world* world, const char* goal, int max_states, double seconds) {
    return resultForC([&] {
        Session& session = requireArgument(world, "world")->session;
        if (max_states < 0) {
            fail(Code::badArgument, "`max_states` must be 0 or more");
        }
        const SolverOptions limits{
            max_states == 0 ? SolverOptions::usualStates : static_cast<std::size_t>(max_states),
            timeArgument(seconds)};
        return answeredCall(solveWrittenGoal(
            session, goal == nullptr ? std::nullopt : std::optional(textArgument(goal, "goal")), limits));
    });
}

char* satchel_audit(satchel_world* world, double seconds) {
    return resultForC([&] {
        Session& session = requireArgument(world, "world")->session;
        session.requirePlayer();
        return answeredCall(audit(session, {.time = timeArgument(seconds)}).toValue());
    });
}

void satchel_free(satchel_world* world) {
    delete world;
}

void satchel_free_text(char* text) {
    delete[] text;
}

}  // extern "C"

}  // namespace satchel::core
