#include "arguments/agent_commands.hpp"

#include "arguments/options.hpp"

namespace satchel::core::cli {
namespace {

void addServing(CLI::App& command, ServeOptions& options, Role usual) {
    addScene(command, options.scene);
    addText(command, "--record", options.record, "FILE", "Keep the steps as a scenario");
    options.role = usual;
    if (usual == Role::author) {
        command.add_flag_callback(
            "--player", [&options] { options.role = Role::player; }, "Take every step as a player's");
    } else {
        command.add_flag_callback(
            "--author", [&options] { options.role = Role::author; },
            "Allow author verbs, and add the tool dump");
    }
    command.add_flag("--exact", options.isExact, "Read each step only as it is written");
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
        command.add_flag("--once", options.isOnce, "Leave out the tool reset");
    });
}

Action declareTasks(CLI::App& command) {
    return withOptions(generateTasks, [&](TasksOptions& options) {
        addText(command, "SCENE", options.scene, "",
                "Make crafting and trading tasks over its catalog; without it, invent worlds");
        addText(command, "--tier", options.tier, "TIER",
                "default, or hard: tasks that need planning, for ranking models");
        addWhole(command, "--count", options.count, 1, "By default 100");
        addWhole(command, "--seed", options.seed, 0, "The same seed gives the same tasks; by default 0");
        command
            .add_option_function<std::string>(
                "--length", [&options](const std::string& text) { options.length = readLength(text); },
                "The steps of the best play; by default 3-10, 1-10 with SCENE, and 10-18 if hard")
            ->type_name("LEAST-MOST");
        command
            .add_option_function<std::string>(
                "--impossible",
                [&options](const std::string& text) { options.impossible = readFraction(text); },
                "The share that cannot be done; by default 0")
            ->type_name("FRACTION");
    });
}

Action declareEval(CLI::App& command) {
    return withOptions(evaluateAgent, [&](EvalOptions& options) {
        command.add_option("TASKS", options.tasks, "A scene on each line, or - for standard input")
            ->required()
            ->type_name("");
        addText(command, "--agent", options.agent, "COMMAND",
                "random, greedy, oracle, or a shell command that answers each line of JSON with a step");
        command.get_option("--agent")->required();
        addText(command, "--scene", options.scene, "BASE", "The scene that each task is laid over");
        addText(command, "--out", options.out, "FILE",
                "Add a line for each task, and skip those that this agent has played");
        command
            .add_flag("--retry-errors", options.retriesErrors,
                      "Play again those there that ended as agent-error")
            ->needs("--out");
        addWhole(command, "--repeats", options.repeats, 1, "Play each task this many times; by default once");
        addShard(command, options.shard, "Only the Ith of every N tasks");
        addWhole(command, "--jobs", options.jobs, 1, "Agents at once; by default 1");
        addTimeout(command, options.timeout, "The seconds that an agent has for a turn; by default 120");
        addFormat(command, options.format);
    });
}

}  // namespace satchel::core::cli
