#include "session/opening.hpp"

#include "schema/checks.hpp"
#include "session/name_check.hpp"

namespace satchel::core {
namespace {

void checkGoal(Session& session) {
    // In a snapshot, play may have removed what the goal names.
    if (session.settings().isSnapshot || !session.player()) {
        return;
    }
    for (const Parsed<Condition>& condition : conditionsOf(session.settings())) {
        try {
            session.checkNames(*condition.form);
        } catch (const StepError& error) {
            failAt(condition.source.position(), "{}: {}",
                   condition.form == session.settings().goal->form ? "goal" : "task", error.what());
        }
    }
}

}  // namespace

void reportWarnings(const Documents& documents, std::vector<Problem> problems,
                    std::optional<Warnings> setting, Words& warnings) {
    if (setting == Warnings::error) {
        for (Problem& problem : problems) {
            problem.message += " [warnings: error]";
        }
        documents.throwIfAny(problems);
    }
    std::ranges::move(documents.describe(std::move(problems), "warning"), std::back_inserter(warnings));
}

Session openScene(SceneLoader& loader, SceneDocument document, const Opening& opening, Words& warnings) {
    return openScene(loader, loader.build(std::move(document)), opening, warnings);
}

Session openScene(SceneLoader& loader, Scene scene, const Opening& opening, Words& warnings) {
    Documents& documents = loader.documents();
    const std::optional<Warnings> setting = opening.warnings ? opening.warnings : scene.settings.warnings;
    const auto warn = [&](std::vector<Problem> problems) {
        reportWarnings(documents, std::move(problems), setting, warnings);
    };
    reportWarnings(documents, scene.warnings, scene.errors.empty() ? setting : Warnings::warn, warnings);
    const std::vector<Problem> misreadings =
        scene.settings.isSnapshot ? std::vector<Problem>() : findMisreadings(scene);
    scene.errors.insert(scene.errors.end(), misreadings.begin(), misreadings.end());
    documents.throwIfAny(scene.errors);
    try {
        Session session(std::move(scene), loader.language());
        checkGoal(session);
        if (const auto save =
                opening.save.empty() ? std::filesystem::path(session.settings().load) : opening.save;
            !save.empty()) {
            warn(session.load(documents.read(save)));
        }
        if (!opening.actor.empty()) {
            session.actAs(opening.actor);
        }
        return session;
    } catch (const DocumentError& error) {
        documents.rethrow(error);
    }
}

std::vector<Parsed<Condition>> conditionsOf(const Settings& settings) {
    std::vector<Parsed<Condition>> conditions;
    if (settings.goal) {
        conditions.push_back(*settings.goal);
    }
    if (settings.task) {
        conditions.insert(conditions.end(), settings.task->milestones.begin(),
                          settings.task->milestones.end());
    }
    if (settings.task && settings.task->fail) {
        conditions.push_back(*settings.task->fail);
    }
    return conditions;
}

Value stepsOfScript(const Value& script) {
    Value steps = script.isText() ? linesOfScript(script) : Value::list();
    for (const Value& step : script.elements()) {
        // In YAML, a list entry that holds only a comment is null.
        if (!step.isNull()) {
            steps.push(step);
        }
    }
    return steps;
}

}  // namespace satchel::core
