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

Recorder::Recorder(std::string path, SceneOptions scene) : path_(std::move(path)), scene_(std::move(scene)) {
    if (!path_.empty()) {
        requireAnotherFile(path_, scene_.path, "--record");
        requireAnotherFile(path_, scene_.save, "--record");
        restart();
    }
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
    hasSteps_ = false;
}

void Recorder::append(std::string_view bytes) {
    const std::string_view trailer = isJsonPath(path_) ? jsonTrailer : "";
    ::lseek(file_.number(), -static_cast<off_t>(trailer.size()), SEEK_END);
    writeAll(file_.number(), std::string(bytes).append(trailer), path_);
}

void Recorder::recordText(std::string_view text) {
    if (path_.empty()) {
        return;
    }
    const bool isFirst = !std::exchange(hasSteps_, true);
    const bool isPlain = std::all_of(text.begin(), text.end(), [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == ' ' || letter == '-';
    });
    append(isJsonPath(path_) ? (isFirst ? "\n    " : ",\n    ") + inQuotes(text)
                             : "  - " + (isPlain ? std::string(text) : inQuotes(text)) + '\n');
}

void Recorder::record(Session& session, const Step& step, Role role) {
    const Outcome& outcome = session.outcome();
    if (path_.empty() || step.verb == nullptr) {
        return;
    }
    if (role == Role::author || outcome.isDone()) {
        recordText((outcome.status == Status::error ? "try " : "") + spell(step));
    } else if (outcome.status == Status::refused && isRefusedToAuthor(session, step)) {
        recordText(spell(step));
    }
}

}  // namespace satchel::cli
