#pragma once

#include <CLI/CLI.hpp>

#include "arguments/command_table.hpp"
#include "base/numbers.hpp"
#include "commands/commands.hpp"

namespace satchel::core::cli {

// The kinds of option that several commands have. A bad value throws UsageError.

/// Parses the number itself, since CLI11 would read -1 as the largest number, and 010 as 8.
template <class Target>
CLI::Option* addWhole(CLI::App& command, const std::string& name, Target& target, std::int64_t least,
                      const std::string& help) {
    const auto read = [&target, name, least](const std::string& text) {
        const std::optional<std::int64_t> number = parseDigits(text);
        if (!number || *number < least) {
            throw UsageError(formatted("{} must be a whole number from {}, of at most 18 digits, not {}",
                                       name, least, cite(text)));
        }
        target = static_cast<std::size_t>(*number);
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("N");
}

template <class Target>
CLI::Option* addPositional(CLI::App& command, const std::string& name, Target& target,
                           const std::string& help) {
    return command.add_option(name, target, help)->type_name("");
}

/// Adds an option that may be repeated, with one value each time.
void addRepeated(CLI::App& command, const std::string& name, Words& values, const std::string& placeholder,
                 const std::string& help);
CLI::Option* addText(CLI::App& command, const std::string& name, std::string& text,
                     const std::string& placeholder, const std::string& help);
/// `choices` lists the formats in the message for a bad one.
Format formatCalled(const std::string& text, std::string_view choices);
void addFormat(CLI::App& command, Format& format);
void addTimeout(CLI::App& command, std::optional<double>& seconds, const std::string& help);
void addSeed(CLI::App& command, std::optional<std::int64_t>& seed);
void addWarnings(CLI::App& command, std::optional<Warnings>& warnings);
void addShard(CLI::App& command, Shard& shard, const std::string& help);
void addSceneWithoutSeed(CLI::App& command, SceneOptions& scene);
void addScene(CLI::App& command, SceneOptions& scene);

/// Lets `declare` bind a new set of options to the parser, and returns an action that runs with them.
template <class Options, class Declare>
Action withOptions(Exit (*run)(const Options&), Declare declare) {
    const auto options = std::make_shared<Options>();
    declare(*options);
    return [run, options] { return run(*options); };
}

}  // namespace satchel::core::cli
