#include "arguments/agent_commands.hpp"

#include "arguments/options.hpp"

namespace satchel::core::cli {
namespace {

void addServing(CLI::App& command, ServeOptions& options, Role usual) {
    addScene(command, options.scene);
    addText(command, "--record", options.record, "FILE", "Write the steps to this file, as a scenario");
    options.role = usual;
    if (usual == Role::author) {
        command.add_flag_callback(
            "--player", [&options] { options.role = Role::player; },
            "Allow only a player's steps, and no author verbs such as `add`");
    } else {
        command.add_flag_callback(
            "--author", [&options] { options.role = Role::author; },
            "Allow author verbs such as `add`, and offer the `dump` tool");
    }
    command.add_flag("--exact", options.isExact,
                     "Accept only the exact syntax of steps, and no looser wording");
}

Range readLength(const std::string& text) {
    const std::size_t dash = text.find('-');
    const std::int64_t least = parseDigits(text.substr(0, dash)).value_or(0);
    const std::int64_t most =
        dash == std::string::npos ? least : parseDigits(text.substr(dash + 1)).value_or(0);
    if (least < 1 || least > most || most > limits::generatedLength) {
        throw UsageError(
            formatted("--length must be LEAST-MOST or one number, from 1 to {}, such as 4-12; not {}",
                      limits::generatedLength, cite(text)));
    }
    return {static_cast<int>(least), static_cast<int>(most)};
}

double readFraction(const std::string& text) {
    const std::optional<double> fraction = parseNumber(text);
    if (!(fraction >= 0.0 && fraction <= 1.0)) {
        throw UsageError(
            formatted("--impossible must be a fraction from 0 to 1, such as 0.2, not {}", cite(text)));
    }
    return *fraction;
}

}  // namespace

Action declarePlay(CLI::App& command) {
    return withOptions(play, [&](ServeOptions& options) { addServing(command, options, Role::author); });
}

Action declareServe(CLI::App& command) {
    return withOptions(serve, [&](ServeOptions& options) { addServing(command, options, Role::author); });
}

Action declareMcp(CLI::App& command) {
    return withOptions(serveMcp, [&](ServeOptions& options) {
        addServing(command, options, Role::player);
        command.add_flag("--once", options.isOnce,
                         "Do not offer the `reset` tool, so the agent cannot start over");
    });
}

Action declareTasks(CLI::App& command) {
    return withOptions(generateTasks, [&](TasksOptions& options) {
        addText(command, "SCENE", options.scene, "",
                "A scene whose items and recipes the tasks use; without it, each task has an invented world");
        addText(command, "--tier", options.tier, "TIER",
                "`default`, or `hard` for tasks that need planning and can rank models");
        addWhole(command, "--count", options.count, 1, "How many tasks to print; by default 100");
        addWhole(command, "--seed", options.seed, 0, "The same seed gives the same tasks; by default 0");
        command
            .add_option_function<std::string>(
                "--length", [&options](const std::string& text) { options.length = readLength(text); },
                "How many steps a shortest solution has; by default 3-10, or 1-10 with SCENE, or 10-18 with "
                "--tier hard")
            ->type_name("LEAST-MOST");
        command
            .add_option_function<std::string>(
                "--impossible",
                [&options](const std::string& text) { options.impossible = readFraction(text); },
                "The share of tasks that cannot be done, from 0 to 1; by default 0")
            ->type_name("FRACTION");
    });
}

Action declareEval(CLI::App& command) {
    return withOptions(evaluateAgent, [&](EvalOptions& options) {
        addPositional(command, "TASKS", options.tasks,
                      "A file with one task on each line, or - for standard input")
            ->required();
        addText(command, "--agent", options.agent, "COMMAND",
                "random, greedy, oracle, or a shell command that answers each line of JSON with a step")
            ->required();
        addText(command, "--scene", options.scene, "BASE", "The base scene that the tasks build on");
        addText(command, "--out", options.out, "FILE",
                "Append each result to this file, and skip the tasks that already have a result in it");
        command
            .add_flag("--retry-errors", options.retriesErrors,
                      "Replay the tasks whose result in --out is agent-error")
            ->needs("--out");
        addWhole(command, "--repeats", options.repeats, 1, "Play each task this many times; by default once");
        addShard(command, options.shard, "Split the tasks into N parts, and play only part I");
        addWhole(command, "--jobs", options.jobs, 1, "How many agents play at once; by default 1");
        addTimeout(command, options.timeout, "The seconds that an agent has for a turn; by default 120");
        addFormat(command, options.format);
    });
}

}  // namespace satchel::core::cli
