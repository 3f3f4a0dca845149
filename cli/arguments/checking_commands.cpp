#include "arguments/checking_commands.hpp"

#include "arguments/options.hpp"
#include "balance/balance_tables.hpp"

namespace satchel::core::cli {
namespace {

std::set<FindingKind> readKinds(const std::string& list) {
    std::set<FindingKind> kinds;
    for (const std::string_view name : list.empty() ? std::vector<std::string_view>(1) : splitAt(list, ',')) {
        const auto found = std::ranges::find(findingKindNames, foldCase(trim(name)));
        if (found == findingKindNames.end()) {
            throw UsageError(formatted(
                "--only lists {}; not {}",
                joinWith(Words(findingKindNames.begin(), findingKindNames.end()), ", "), cite(name)));
        }
        kinds.insert(static_cast<FindingKind>(found - findingKindNames.begin()));
    }
    return kinds;
}

void addAuditing(CLI::App& command, AuditCommandOptions& options) {
    addScene(command, options.scene);
    const auto read = [&options](const std::string& list) { options.only = readKinds(list); };
    command.add_option_function<std::string>("--only", read, "The kinds of finding to look for")
        ->type_name("KIND,...");
    addWhole(command, "--depth", options.depth, 1,
             "Look only for dead ends that a player can reach in at most N steps");
    addTimeout(
        command, options.timeout,
        formatted("Stop after this many seconds, and report the remaining checks as undecided; by default {}",
                  SolverOptions::usualTime.count()));
}

CompareMode readCompareMode(const std::string& text) {
    if (text != "counts" && text != "slots") {
        throw UsageError(formatted("--compare takes counts or slots, not {}", cite(text)));
    }
    return text == "counts" ? CompareMode::counts : CompareMode::slots;
}

}  // namespace

Action declareSolve(CLI::App& command) {
    return withOptions(solveScene, [&](SolveOptions& options) {
        addScene(command, options.scene);
        addText(command, "--goal", options.goal, "CONDITION",
                "The goal to reach; by default the scene's goal");
        addWhole(command, "--max-states", options.maxStates, 1,
                 formatted("Give up after this many states; by default {}", SolverOptions::usualStates));
        addTimeout(
            command, options.timeout,
            formatted("Give up after this many seconds; by default {}, or no limit if --max-states is given",
                      SolverOptions::usualTime.count()));
        addFormat(command, options.format);
    });
}

Action declareAudit(CLI::App& command) {
    return withOptions(auditScene, [&](AuditCommandOptions& options) {
        addAuditing(command, options);
        addFormat(command, options.format);
        addText(command, "--junit", options.junit, "FILE", "Write a JUnit report");
    });
}

Action declareBalance(CLI::App& command) {
    return withOptions(printBalance, [&](BalanceOptions& options) {
        addScene(command, options.scene);
        const auto readTable = [&options](const std::string& text) {
            options.only = foldCase(text);
            if (!contains(BalanceTables::names, options.only)) {
                throw UsageError(formatted("--only takes items, recipes or loot, not {}", cite(text)));
            }
        };
        command.add_option_function<std::string>("--only", readTable, "Print only this table")
            ->type_name("items|recipes|loot");
        const auto readFormatOrCsv = [&options](const std::string& text) {
            options.format = foldCase(text) == "csv"
                                 ? std::nullopt
                                 : std::optional(formatCalled(text, "text, json, jsonl, yaml or csv"));
        };
        command
            .add_option_function<std::string>(
                "--format", readFormatOrCsv,
                "text (the default), json, jsonl, yaml, or csv, which needs --only")
            ->type_name("FORMAT");
    });
}

Action declareReport(CLI::App& command) {
    return withOptions(writeReport, [&](AuditCommandOptions& options) {
        addAuditing(command, options);
        addText(command, "-o,--output", options.output, "FILE", "The page to write")->required();
        addText(command, "--since", options.since, "SCENE",
                "Also show what has changed since this earlier version of the scene");
        addText(command, "--results", options.results, "FILE",
                "Show the games in this file from `eval --out`; SCENE is then the task file");
        addText(command, "--scene", options.base, "BASE", "The base scene that the tasks build on");
        command.get_option("--scene")->needs("--results");
        command.get_option("--results")
            ->excludes("--since", "--only", "--depth", "--timeout", "--load", "--as", "--seed", "--warnings");
    });
}

Action declareFuzz(CLI::App& command) {
    return withOptions(fuzzScene, [&](FuzzOptions& options) {
        addSceneWithoutSeed(command, options.scene);
        addWhole(command, "--seed", options.seed, 0, "The same seed plays the same steps; by default 1");
        addWhole(command, "--steps", options.steps, 1, "How many random steps to play; by default 10000");
        addRepeated(command, "--invariant", options.invariants, "CONDITION",
                    "A condition that must hold after every step; may be repeated");
    });
}

Action declareVerify(CLI::App& command) {
    return withOptions(verifyGame, [&](VerifyOptions& options) {
        VerifyRequest& request = options.request;
        addPositional(command, "SCENE", options.scene.path,
                      "A scene with the game's items, recipes, prices and containers")
            ->required();
        CLI::Option* script =
            addPositional(command, "SCRIPT", options.script,
                          "A file of steps to play instead of random steps, such as a finding's script");
        addText(command, "--game", options.game, "COMMAND",
                "The shell command that starts the game's adapter")
            ->required();
        addWhole(command, "--steps", request.steps, 1,
                 formatted("How many random steps to play; by default {}", VerifyRequest::usualSteps))
            ->excludes(script);
        addWhole(command, "--seed", request.seed, 0, "The same seed plays the same steps; by default 1");
        const auto compare = [&request](const std::string& text) {
            request.comparison = readCompareMode(text);
        };
        command
            .add_option_function<std::string>("--compare", compare,
                                              "Also compare each step's result with Satchel's")
            ->type_name("counts|slots");
        addRepeated(
            command, "--accept", request.accepted, "FINDING",
            R"(Do not fail on a known finding, such as "lost transfer" or "differs *"; may be repeated)");
        command.add_flag(
            "--tcp", options.usesTcp,
            "Talk to the game over TCP; it must connect to the port in SATCHEL_PORT on 127.0.0.1");
        addTimeout(command, options.timeout,
                   formatted("The seconds that the game has for one reply; by default {}",
                             VerifyRequest::usualTimeout.count()));
        addWarnings(command, options.scene.warnings);
        addFormat(command, options.format);
        addText(command, "--junit", options.junit, "FILE", "Write a JUnit report");
    });
}

}  // namespace satchel::core::cli
