#include "arguments/command_line.hpp"

#include <filesystem>

#include "arguments/command_table.hpp"
#include "base/errors.hpp"
#include "io/output.hpp"
#include "systems/program_start.hpp"

namespace satchel::core::cli {
namespace {

const CommandRow& requireCommand(const std::string& name) {
    Words names;
    for (const CommandRow& row : commandRows()) {
        if (row.name == name || (row.name == "dump" && name == "dumpState")) {
            return row;
        }
        names.emplace_back(row.name);
    }
    const std::string hint = std::filesystem::is_regular_file(name)
                                 ? "; did you mean `satchel run " + name + "`?"
                                 : didYouMean(name, names);
    throw UsageError(
        formatted("unknown command {}{}", cite(name), hint.empty() ? "; `satchel help` lists them" : hint));
}

Exit dispatch(Words arguments) {
    if (arguments.empty()) {
        complain(overview());
        return Exit::badInput;
    }
    if (arguments.front() == "--version" || arguments.front() == "--help" || arguments.front() == "-h") {
        print(arguments.front() == "--version" ? "satchel " SATCHEL_VERSION "\n" : overview());
        return Exit::fine;
    }
    const CommandRow& row = requireCommand(arguments.front());
    for (const std::string& argument : arguments) {
        // CLI11 would take the next argument as the value of `--option=`.
        if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
            throw UsageError(formatted("{} needs a value", cite(argument)));
        }
    }
    Action action;
    const std::unique_ptr<CLI::App> command = makeCommand(row, action);
    try {
        command->parse(Words(arguments.rbegin(), arguments.rend() - 1));
    } catch (const CLI::CallForHelp&) {
        print(command->help());
        return Exit::fine;
    } catch (const CLI::ParseError& error) {
        throw UsageError(formatted("{}; see `satchel help {}`", error.what(), row.name));
    }
    return action();
}

}  // namespace

int runCommandLine(int argc, const char* const* argv) {
    try {
        return static_cast<int>(dispatch(startProgram(argc, argv)));
    } catch (const FileError& error) {
        complain(error.what());
    } catch (const std::bad_alloc&) {
        complain("satchel: error: out of memory");
    } catch (const std::exception& error) {
        complain(formatted("satchel: error: {}", error.what()));
    }
    return static_cast<int>(Exit::badInput);
}

}  // namespace satchel::core::cli
