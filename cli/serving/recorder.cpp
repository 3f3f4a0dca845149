#include "serving/recorder.hpp"

#include "base/system.hpp"
#include "io/output.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"

namespace satchel::core::cli {
namespace {

constexpr std::string_view jsonTrailer = "\n  ]\n}\n";

/// Returns how the step would end now in a replay, which runs in the author's role.
Status statusForAuthor(Session& session, const Step& step) {
    StepLog log;
    const Mark start = session.world().mark();
    try {
        Runner runner(session, session.world(), log, false);
        const Value result =
            runner.runApart(step, {Role::author, session.player()}, Runner::Aftermath::undone);
        return result["ok"].isTrue() ? Status::done : Status::refused;
    } catch (const StepError&) {
        session.world().rollBackTo(start);
        return Status::error;
    }
}

/// Whether a player's step would end the same way when replayed as an author's. An author may name things
/// that a player may not, and is told when a name is wrong. If that would change the outcome of a step that
/// changed nothing, the step is left out of the recording.
bool replaysAlike(Session& session, const Step& step) {
    const Status status = session.outcome().status;
    const bool isQuestion = step.verb->audience == Audience::question && !step.verb->traits.passesTime;
    if (status == Status::done && !isQuestion) {
        return true;
    }
    return status != Status::error && statusForAuthor(session, step) == status;
}

}  // namespace

Recorder::Recorder(std::string path, SceneOptions scene, const Environment& environment)
    : path_(std::move(path)), scene_(std::move(scene)) {
    requireAnotherFile(environment.documents(), path_, "--record");
    if (!scene_.actor.empty()) {
        // The actor may have been given by name, and the recording needs the id.
        scene_.actor = environment.session().playerId();
    }
    if (!path_.empty()) {
        isStream_ = isStream(path_);
        restart();
        changed_.noteWritten(path_);
    }
}

Recorder::~Recorder() {
    try {
        if (isStream_) {
            writeAll(file_.number(), closing_, path_);
        }
    } catch (const FileError& error) {
        complain(error.what());
    }
}

std::string Recorder::headFor(const Value& overlay) const {
    const auto fromRecording = [&](const std::string& path) {
        // A stream may be saved anywhere, so its paths are absolute.
        return isStream_ ? std::filesystem::absolute(path).generic_string()
                         : std::filesystem::proximate(path, std::filesystem::absolute(path_).parent_path())
                               .generic_string();
    };
    Value keys = Value::map()
                     .add("include", Value::list().push(fromRecording(scene_.path)))
                     .addAll(overlay)
                     .erase("script");
    if (!scene_.save.empty() && overlay.isNull()) {
        keys.set("load", fromRecording(scene_.save));
    }
    if (scene_.seed && overlay.find("seed") == nullptr) {
        keys.set("seed", *scene_.seed);
    }
    if (!scene_.actor.empty()) {
        keys.set("player", scene_.actor);
    }
    if (!isJsonPath(path_)) {
        return toYaml(keys) + "script:\n";
    }
    std::string head = "{\n";
    for (const Member& member : keys.members()) {
        head += formatted("  {}: {},\n", inQuotes(member.key), toJson(member.value));
    }
    return head + "  \"script\": [";
}

void Recorder::restart(const Value& overlay) {
    if (path_.empty()) {
        return;
    }
    const std::string head = headFor(overlay);
    const std::string closing(isJsonPath(path_) ? jsonTrailer : "");
    if (!isStream_) {
        file_ = Descriptor();
        replaceFile(path_, head + closing);
        file_ = openFile(path_, Access::write);
    } else if (file_.number() < 0) {
        file_ = openStream(path_);
        writeAll(file_.number(), head, path_);
    } else {
        // What was written to a stream cannot be taken back, so the new scenario follows as another document.
        writeAll(file_.number(), closing_ + (isJsonPath(path_) ? "" : "---\n") + head, path_);
    }
    closing_ = closing;
    stepsEnd_ = head.size();
    hasSteps_ = false;
}

std::string Recorder::entryFor(std::string_view text, bool isFirst) const {
    if (isJsonPath(path_)) {
        return (isFirst ? "\n    " : ",\n    ") + inQuotes(text);
    }
    const bool isPlain =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789 -") == std::string_view::npos;
    return "  - " + (isPlain ? std::string(text) + '\n' : toYaml(text));
}

void Recorder::extendFile(const std::string& entry, const std::string& closing) {
    const auto endWith = [&](const std::string& bytes) {
        seekTo(file_.number(), stepsEnd_);
        writeAll(file_.number(), bytes, path_);
        truncateAt(file_.number(), stepsEnd_ + bytes.size(), path_);
    };
    try {
        endWith(entry + closing);
    } catch (const FileError&) {
        // Restore the previous ending. Even on a full disk, the steps so far still fit.
        endWith(closing_);
        throw;
    }
    stepsEnd_ += entry.size();
}

void Recorder::recordText(const Session& session, std::string_view text) {
    if (path_.empty()) {
        return;
    }
    const std::string entry = entryFor(text, !std::exchange(hasSteps_, true));
    // A script may not end inside a transaction.
    std::string closing = session.timeline().isInTransaction() ? entryFor("rollback", false) : "";
    closing += isJsonPath(path_) ? jsonTrailer : "";
    if (isStream_) {
        writeAll(file_.number(), entry, path_);
    } else {
        extendFile(entry, closing);
    }
    closing_ = std::move(closing);
}

void Recorder::record(Environment& environment) {
    if (const std::optional<Value>& episode = environment.lastRequest().episode) {
        restart(*episode);
    }
    Session& session = environment.session();
    const Step& step = environment.lastRequest().step;
    const Outcome& outcome = session.outcome();
    if (path_.empty()) {
        return;
    }
    if (step.verb != nullptr && (environment.lastRole() == Role::author || replaysAlike(session, step))) {
        recordText(session, (outcome.status == Status::error ? "try " : "") + spell(step));
    } else if (!outcome.isDone() && session.timeline().isInTransaction()) {
        // The step is left out of the recording, but it has still undone the transaction.
        recordText(session, "refuse aborted");
    }
}

}  // namespace satchel::core::cli
