#include "golden/scenario_test.hpp"

#include <chrono>

#include "api/product.hpp"
#include "base/system.hpp"
#include "golden/unified_diff.hpp"
#include "scenario/script_run.hpp"

namespace satchel::core::cli {
namespace {

/// A checkout on Windows may have turned each LF into CRLF.
std::string withoutCarriageReturns(std::string text) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] != '\r' || text[index + 1] != '\n') {
            text[kept++] = text[index];
        }
    }
    text.resize(kept);
    return text;
}

void compareWithGolden(SceneLoader& loader, const Scenario& scenario, const TestOptions& options,
                       TestResult& result) {
    if (!scenario.fault.empty()) {
        throw FileError(scenario.fault);
    }
    Performance performance = performScenario(
        loader, withSeed(loader.resolve(scenario.document, scenario.path), options.seed), options.warnings);
    result.warnings = std::move(performance.warnings);
    if (performance.exit != Exit::fine) {
        constexpr std::size_t mostShown = 20;
        performance.errors.resize(std::min(performance.errors.size(), mostShown));
        result.failure = performance.exit == Exit::badInput ? "its script has an error" : "an expect failed";
        result.details = joinWith(performance.errors, "\n");
        return;
    }
    const std::filesystem::path path = goldenOf(scenario.path);
    const bool exists = std::filesystem::exists(path);
    const std::string golden =
        exists ? withoutCarriageReturns(readFile(path, std::numeric_limits<std::size_t>::max() / 2)) : "";
    if (exists && golden == performance.text) {
        return;
    }
    if (options.updates) {
        replaceFile(path, performance.text);
        result.note = exists ? "updated the golden of" : "wrote the golden of";
    } else if (exists) {
        result.failure = "its output differs from its golden; if that is meant, --update rewrites it";
        result.details = unifiedDiff(golden, performance.text, path.generic_string() + " (golden)",
                                     scenario.path.generic_string() + " (now)");
    } else {
        result.failure = formatted("there is no {}; --update writes it", path.generic_string());
    }
}

}  // namespace

Performance performScenario(SceneLoader& loader, SceneDocument document, std::optional<Warnings> warnings) {
    Performance performance;
    Session session = openScene(loader, std::move(document), {.warnings = warnings}, performance.warnings);
    Presentation presentation;
    presentation.parts = session.settings().show.value_or(presentation.parts);
    Transcript transcript(presentation, performance.text);
    ScriptRun run(session, loader.documents(), transcript,
                  {.report = [&](const std::string& line) { performance.errors.push_back(line); }});
    run.runScript(session.settings().script);
    performance.exit = exitFor(run.finish());
    return performance;
}

TestResult testScenario(SceneLoader& loader, const Scenario& scenario, const TestOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{scenario.path.generic_string()};
    try {
        compareWithGolden(loader, scenario, options, result);
    } catch (const std::exception& error) {
        result.failure = "it could not be run";
        result.details = error.what();
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

}  // namespace satchel::core::cli
