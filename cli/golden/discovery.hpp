#pragma once

#include <filesystem>

#include "commands/commands.hpp"

namespace satchel::core::cli {

struct Scenario {
    std::filesystem::path path;
    /// The document as written, with its includes unresolved.
    Value document = {};
    /// Why the scenario cannot run, if that is already known.
    std::string fault = {};
};

struct Suite {
    /// In path order.
    std::vector<Scenario> scenarios;
    /// Goldens that have no scenario. They are assigned to the first shard.
    std::vector<std::filesystem::path> orphans;
    /// Whether there is a scenario in any shard, not only in this one.
    bool hasAnyScenario = false;
};

std::filesystem::path goldenOf(const std::filesystem::path& scenario);

/// Finds the scenarios under the paths that pass the filter and belong to the shard. A file that does not
/// parse counts as a scenario.
Suite discoverSuite(SceneLoader& loader, const TestOptions& options, std::size_t jobs);

}  // namespace satchel::core::cli
