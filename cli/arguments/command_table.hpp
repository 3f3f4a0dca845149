#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <span>

#include "io/status.hpp"

namespace satchel::core::cli {

using Action = std::function<Exit()>;

struct CommandRow {
    /// The heading under which `--help` lists the command.
    std::string_view group;
    std::string_view name;
    std::string_view summary;
    std::string_view example;
    /// Declares the command's arguments, and returns the action that runs the command once they are parsed.
    Action (*declare)(CLI::App& command);
};

std::span<const CommandRow> commandRows();

/// Makes the parser for a single command, named `satchel NAME`.
std::unique_ptr<CLI::App> makeCommand(const CommandRow& row, Action& action);
std::string overview();

}  // namespace satchel::core::cli
