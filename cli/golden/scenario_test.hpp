#pragma once

#include "commands/commands.hpp"
#include "golden/discovery.hpp"

namespace satchel::core::cli {

/// What `run` prints for a scenario.
struct Performance {
    std::string text;
    Exit exit = Exit::fine;
    Words errors;
    Words warnings;
};

/// Requires a document whose includes are resolved. Throws FileError.
Performance performScenario(SceneLoader& loader, SceneDocument document,
                            std::optional<Warnings> warnings = {});

struct TestResult {
    std::string name;
    /// Empty if the scenario passed.
    std::string failure = {};
    /// The errors or a diff, with no line break after the last line.
    std::string details = {};
    /// What was done to the scenario's golden.
    std::string note = {};
    Words warnings = {};
    double seconds = 0;
    bool isSkipped = false;
};

TestResult testScenario(SceneLoader& loader, const Scenario& scenario, const TestOptions& options);

}  // namespace satchel::core::cli
