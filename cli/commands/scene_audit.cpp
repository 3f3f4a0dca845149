#include "commands/scene_audit.hpp"

#include "api/product.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"

namespace satchel::core::cli {

SceneAudit::SceneAudit(const AuditCommandOptions& options)
    : loader_(makeLoader()),
      document_(withSeed(loader_.read(options.scene.path), options.scene.seed)),
      session_(openWithWarnings(loader_, document_, options.scene)) {
    requireWritableOutput(loader_.documents(), options.junit, "--junit");
    requireWritableOutput(loader_.documents(), options.output, "--output");
    scriptExit_ = runOwnScript(session_, loader_.documents());
    if (scriptExit_ == Exit::badInput) {
        throw UsageError("the audit starts where the scene's script ends, and that has an error");
    }
    session_.requirePlayer();
    if (session_.settings().goal) {
        checkGoal();
    }
    Progress progress;
    AuditOptions chosen{.only = options.only,
                        .depth = options.depth,
                        .onProgress = [&](std::string_view stage) { progress.show(stage); }};
    chosen.time = options.timeout ? std::chrono::duration<double>(*options.timeout) : chosen.time;
    report_ = audit(session_, chosen);
    for (const std::string_view key : {"items", "recipes", "entities"}) {
        for (const Member& member : document_.keys[key].members()) {
            positions_.emplace(std::pair(key, std::string_view(member.key)), member.keyPosition());
        }
    }
}

std::string SceneAudit::placeOf(const Definition& definition) const {
    const auto& [key, id] = definition;
    const auto found = positions_.find({key, id});
    if (key.empty() || (!id.empty() && found == positions_.end())) {
        return "";
    }
    const SourcePosition position = id.empty() ? document_.keys[key].position() : found->second;
    return position.line == 0
               ? ""
               : formatted("{}:{}", loader_.documents().fileOf(position).lexically_normal().generic_string(),
                           position.line);
}

std::string SceneAudit::titleOf(const Finding& finding) const {
    const bool isOfItem =
        finding.kind == FindingKind::unobtainable || finding.kind == FindingKind::unwearable;
    const ItemId item = isOfItem ? session_.world().catalog().findItemById(finding.subject) : ItemId();
    const std::string& name = item ? session_.world()[item].displayName : finding.subject;
    return withoutStyle(name) == withoutStyle(finding.subject) ? finding.subject
                                                               : formatted("{} ({})", finding.subject, name);
}

void SceneAudit::checkGoal() {
    try {
        session_.checkNames(*session_.settings().goal->form);
    } catch (const StepError& error) {
        loader_.documents().rethrow(
            DocumentError(document_.keys["goal"].position(), formatted("goal: {}", error.what())));
    }
}

}  // namespace satchel::core::cli
