#pragma once

#include <filesystem>

#include "commands/commands.hpp"

namespace satchel::core::cli {

struct Scenario {
    std::filesystem::path path;
    /// As written, without its includes.
    Value document = {};
    /// Why it cannot run, if that is known already.
    std::string fault = {};
};

struct Suite {
    /// In path order.
    std::vector<Scenario> scenarios;
    /// Goldens that have no scenario. They fall to the first shard.
    std::vector<std::filesystem::path> orphans;
    /// In this shard or in another.
    bool hasAnyScenario = false;
};

std::filesystem::path goldenOf(const std::filesystem::path& scenario);

/// What is under the paths, and passes the filter and the shard. A file that does not parse counts as a
/// scenario.
Suite discoverSuite(SceneLoader& loader, const TestOptions& options, std::size_t jobs);

}  // namespace satchel::core::cli
