#include <thread>

#include "api/product.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "golden/discovery.hpp"
#include "golden/junit.hpp"
#include "golden/parallel.hpp"
#include "golden/scenario_test.hpp"
#include "io/changed_files.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"

namespace satchel::core::cli {
namespace {

Printable reportOf(const TestResult& result) {
    if (result.failure.empty()) {
        return result.note.empty() ? "" : formatted("{} {}\n", result.note, result.name);
    }
    Printable text = paint("FAIL", Colour::red) + formatted(" {}: {}\n", result.name, result.failure);
    for (const std::string_view line : splitAt(result.details, '\n')) {
        const Colour colour = line.starts_with('-')   ? Colour::red
                              : line.starts_with('+') ? Colour::green
                                                      : Colour::cyan;
        text += (line.find_first_of("-+@") == 0 ? paint(line, colour) : Printable(line)) + "\n";
    }
    return text;
}

}  // namespace

Exit testGoldens(const TestOptions& options) {
    if (!options.junit.empty()) {
        requireWritable(options.junit);
    }
    const std::size_t jobs =
        options.jobs > 0 ? options.jobs : std::max(1U, std::thread::hardware_concurrency());
    SceneLoader loader = makeLoader();
    const Suite suite = discoverSuite(loader, options, jobs);

    for (const Scenario& scenario : suite.scenarios) {
        loader.documents().registerFile(goldenOf(scenario.path));
    }
    requireAnotherFile(loader.documents(), options.junit, "--junit");

    ChangedFiles changed;
    Progress progress;
    std::set<std::string> warned;
    const auto show = [&](const TestResult& result) {
        for (const std::string& warning : result.warnings) {
            if (warned.insert(warning).second) {
                progress.clear();
                complain(warning);
            }
        }
        if (const Printable report = reportOf(result); !report.empty()) {
            progress.clear();
            print(report);
        }
    };
    std::vector<TestResult> results(suite.scenarios.size());
    forEachInParallel(
        results.size(), jobs,
        [&](std::size_t index) {
            results[index] = testScenario(loader, suite.scenarios[index], options);
            if (!results[index].note.empty()) {
                changed.noteWritten(goldenOf(suite.scenarios[index].path));
            }
        },
        [&](std::size_t index) {
            show(results[index]);
            progress.showBar(index + 1, results.size());
        });
    progress.clear();

    for (const std::filesystem::path& orphan : suite.orphans) {
        if (options.prunes) {
            std::filesystem::remove(orphan);
            changed.noteDeleted(orphan);
            show({.name = orphan.generic_string(), .note = "deleted"});
        } else {
            show(results.emplace_back(
                TestResult{.name = orphan.generic_string(),
                           .failure = "no scenario goes with this golden; --prune deletes it"}));
        }
    }
    if (!suite.hasAnyScenario) {
        complain("satchel: found no scenario: a YAML or JSON scene with a `script`, that passes --filter");
    }
    if (!options.junit.empty()) {
        // Only now is every include known.
        requireAnotherFile(loader.documents(), options.junit, "--junit");
        replaceFile(options.junit, junitReport(results));
        changed.noteWritten(options.junit);
    }
    const auto failed = std::count_if(results.begin(), results.end(),
                                      [](const TestResult& result) { return !result.failure.empty(); });
    print(formatted("{} passed, {} failed\n", std::ssize(results) - failed, failed));
    return failed > 0 || !suite.hasAnyScenario ? Exit::checkFailed : Exit::fine;
}

}  // namespace satchel::core::cli
