#include "session/opening.hpp"

#include "schema/checks.hpp"
#include "session/name_check.hpp"

namespace satchel::core {
namespace {

void checkGoal(Session& session) {
    const auto& goal = session.settings().goal;
    // In a snapshot, play may have removed what the goal names.
    if (!goal || session.settings().isSnapshot || !session.player()) {
        return;
    }
    try {
        session.checkNames(*goal->form);
    } catch (const StepError& error) {
        failAt(goal->source.position(), "goal: {}", error.what());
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

Session openScene(SceneLoader& loader, Value document, const Language& language, const Opening& opening,
                  Words& warnings) {
    return openScene(loader, loader.build(std::move(document)), language, opening, warnings);
}

Session openScene(SceneLoader& loader, Scene scene, const Language& language, const Opening& opening,
                  Words& warnings) {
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
        Session session(std::move(scene), language);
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

Value stepsOfScript(const Value& script) {
    Value steps = script.isText() ? linesOfScript(script) : Value::list();
    for (const Value& step : script.elements()) {
        // A list's entry that holds only a comment is null in YAML.
        if (!step.isNull()) {
            steps.push(step);
        }
    }
    return steps;
}

}  // namespace satchel::core
