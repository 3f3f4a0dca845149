#include "scenario/recorder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/json.hpp"
#include "base/yaml.hpp"

namespace satchel::cli {
namespace {

constexpr std::string_view jsonTrailer = "\n  ]\n}\n";

/// An author may name what a player may not, so a step that she was refused might not be refused in a replay.
bool isRefusedToAuthor(Session& session, const Step& step) {
    StepLog log;
    const Mark start = session.world().mark();
    try {
        Runner runner(session, session.world(), log, false);
        return !runner.runApart(step, {Role::author, session.player()}, Runner::Aftermath::undone)["ok"]
                    .isTrue();
    } catch (const StepError&) {
        session.world().rollBackTo(start);
        return false;
    }
}

}  // namespace

Recorder::Recorder(std::string path, SceneOptions scene, const Documents& read)
    : path_(std::move(path)), scene_(std::move(scene)) {
    requireAnotherFile(read, path_, "--record");
    restart();
}

void Recorder::restart(const Value& overlay) {
    if (path_.empty()) {
        return;
    }
    const auto fromRecording = [&](const std::string& path) {
        return std::filesystem::proximate(path, std::filesystem::absolute(path_).parent_path()).string();
    };
    Value keys = Value::map()
                     .add("include", Value::list().push(fromRecording(scene_.path)))
                     .addAll(overlay)
                     .erase("script");
    if (!scene_.save.empty() && overlay.isNull()) {
        keys.set("load", fromRecording(scene_.save));
    }
    if (!scene_.actor.empty()) {
        keys.set("player", foldCase(scene_.actor));
    }
    std::string head = isJsonPath(path_) ? "{\n" : std::string(trim(toYaml(keys)));
    for (const Member& member : isJsonPath(path_) ? keys.members() : Value::Map()) {
        head += formatted("  {}: {},\n", inQuotes(member.key), toJson(member.value));
    }
    head += isJsonPath(path_) ? "  \"script\": [" : head.ends_with('\n') ? "script:\n" : "\nscript:\n";
    replaceFile(path_, head + std::string(isJsonPath(path_) ? jsonTrailer : ""));
    file_ = openFile(path_, O_WRONLY);
    stepsEnd_ = head.size();
    hasSteps_ = false;
}

std::string Recorder::entryFor(std::string_view text, bool isFirst) const {
    if (isJsonPath(path_)) {
        return (isFirst ? "\n    " : ",\n    ") + inQuotes(text);
    }
    const bool isPlain =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789 -") == std::string_view::npos;
    return "  - " + (isPlain ? std::string(text) : inQuotes(text)) + '\n';
}

void Recorder::recordText(const Session& session, std::string_view text) {
    if (path_.empty()) {
        return;
    }
    std::string bytes = entryFor(text, !std::exchange(hasSteps_, true));
    const std::size_t start = std::exchange(stepsEnd_, stepsEnd_ + bytes.size());
    // A script may not end inside a transaction.
    bytes.append(session.timeline().isInTransaction() ? entryFor("rollback", false) : "")
        .append(isJsonPath(path_) ? jsonTrailer : "");
    ::lseek(file_.number(), static_cast<off_t>(start), SEEK_SET);
    writeAll(file_.number(), bytes, path_);
    if (::ftruncate(file_.number(), static_cast<off_t>(start + bytes.size())) != 0) {
        failOnFile(path_, "write");
    }
}

void Recorder::record(Session& session, const Step& step, Role role) {
    const Outcome& outcome = session.outcome();
    if (path_.empty() || step.verb == nullptr) {
        return;
    }
    if (role == Role::author || outcome.isDone()) {
        recordText(session, (outcome.status == Status::error ? "try " : "") + spell(step));
    } else if (outcome.status == Status::refused && isRefusedToAuthor(session, step)) {
        recordText(session, spell(step));
    }
}

}  // namespace satchel::cli
