#include <algorithm>

#include "commands/commands.hpp"
#include "io/output.hpp"
#include "language/parser.hpp"
#include "scenario/script_run.hpp"
#include "session/name_check.hpp"
#include "verbs/table.hpp"

namespace satchel::core::cli {
namespace {

/// Gives the steps that parse, and adds a problem for each fault that shows without running them.
std::vector<std::pair<Step, SourcePosition>> parseScript(const Scene& scene, Findings& findings) {
    std::vector<std::pair<Step, SourcePosition>> steps;
    const Value written = stepsOfScript(scene.settings.script);
    for (const Value& step : written.elements()) {
        try {
            steps.emplace_back(readStep(satchelLanguage(), step), step.position());
            checkNames(scene, steps.back().first, step.position(), findings);
        } catch (const StepError& error) {
            findings.errors.push_back({step.position(), error.what()});
        }
    }
    return steps;
}

/// Entities and containers come and go, so only a run can tell which a step may name.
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

bool checkFile(SceneLoader& loader, const std::string& path) {
    Scene scene = loader.build(loader.read(path));
    Findings findings{scene.errors, std::exchange(scene.warnings, {})};
    checkNamesInDefinitions(scene, findings);
    const auto steps = parseScript(scene, findings);
    complain(loader.documents().describe(findings.warnings, "warning"));
    std::vector<Problem>& problems = findings.errors;
    Words failures;
    try {
        if (scene.errors.empty() && findMisreadings(scene).empty()) {
            Words warnings;
            Session session = openScene(loader, std::move(scene), satchelLanguage(), {}, warnings);
            complain(warnings);
            runForErrors(session, steps, problems);
        }
    } catch (const FileError& error) {
        failures.emplace_back(error.what());
    }
    complain(failures);
    complain(loader.documents().describe(problems, "error"));
    return problems.empty() && failures.empty();
}

}  // namespace

Exit checkFiles(const Words& paths) {
    SceneLoader loader = makeLoader();
    Exit exit = Exit::fine;
    for (const std::string& path : paths) {
        try {
            exit = checkFile(loader, path) ? exit : Exit::badInput;
        } catch (const FileError& error) {
            complain(error.what());
            exit = Exit::badInput;
        }
    }
    return exit;
}

}  // namespace satchel::core::cli
