#include "scenario/scene_check.hpp"

#include <filesystem>
#include <utility>
#include <vector>

#include "language/parser.hpp"
#include "scenario/idle_tests.hpp"
#include "scenario/script_run.hpp"
#include "session/opening.hpp"

namespace satchel::core {
namespace {

/// Returns the steps that parse, and adds a problem for each fault that can be found without running them.
std::vector<std::pair<Step, SourcePosition>> parseScript(const Language& language, const Scene& scene,
                                                         Findings& findings) {
    std::vector<std::pair<Step, SourcePosition>> steps;
    const Value written = stepsOfScript(scene.settings.script);
    for (const Value& step : written.elements()) {
        try {
            steps.emplace_back(readStep(language, step), step.position());
            checkNames(scene, steps.back().first, step.position(), findings);
        } catch (const StepError& error) {
            findings.errors.push_back({step.position(), error.what()});
        }
    }
    return steps;
}

/// Steps create and remove entities and containers, so only running the script shows whether its names are
/// valid.
void runForErrors(Session& session, const std::vector<std::pair<Step, SourcePosition>>& steps,
                  std::vector<Problem>& problems) {
    SourcePosition begun;
    for (const auto& [step, position] : steps) {
        begun = session.timeline().isInTransaction() ? begun : position;
        if (const Outcome& outcome = session.run(step); outcome.status == Status::error) {
            problems.push_back({position, outcome.message});
        }
    }
    if (session.timeline().isInTransaction()) {
        problems.push_back({begun, unendedTransaction});
    }
}

}  // namespace

CheckReport checkScene(SceneLoader& loader, const std::filesystem::path& path,
                       std::optional<Warnings> warnings) {
    const SceneDocument document = loader.read(path);
    Scene scene = loader.build(document);
    warnings = warnings ? warnings : scene.settings.warnings;
    Findings findings{scene.errors, std::exchange(scene.warnings, {})};
    checkNamesInDefinitions(scene, findings);
    const auto steps = parseScript(loader.language(), scene, findings);
    for (const Parsed<Condition>& condition : conditionsOf(scene.settings)) {
        if (condition.form) {
            findings.conditions.emplace_back(*condition.form, condition.source.position());
        }
    }

    CheckReport report;
    Words ofLoading;
    try {
        if (scene.errors.empty() && findMisreadings(scene).empty()) {
            Session session = openScene(loader, std::move(scene), {.warnings = warnings}, ofLoading);
            findIdleTests(session.world(), document.keys, findings);
            runForErrors(session, steps, findings.errors);
        }
    } catch (const FileError& error) {
        report.errors.emplace_back(error.what());
    }
    if (warnings == Warnings::error) {
        std::ranges::move(std::exchange(findings.warnings, {}), std::back_inserter(findings.errors));
    }
    report.warnings = loader.documents().describe(findings.warnings, "warning");
    std::ranges::move(ofLoading, std::back_inserter(report.warnings));
    std::ranges::move(loader.documents().describe(findings.errors, "error"),
                      std::back_inserter(report.errors));
    return report;
}

}  // namespace satchel::core
