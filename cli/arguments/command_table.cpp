#include "arguments/command_table.hpp"

#include "api/product.hpp"
#include "arguments/agent_commands.hpp"
#include "arguments/checking_commands.hpp"
#include "arguments/completion.hpp"
#include "arguments/options.hpp"
#include "base/numbers.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "verbs/table.hpp"

namespace satchel::core::cli {
namespace {

std::vector<ShownPart> readShown(const std::string& list) {
    std::vector<ShownPart> parts;
    for (const std::string_view name : splitAt(list, ',')) {
        const auto found = std::find(shownPartNames.begin(), shownPartNames.end(), foldCase(trim(name)));
        if (found == shownPartNames.end()) {
            throw UsageError(formatted("--show lists steps, state or tree, not {}", cite(name)));
        }
        parts.push_back(static_cast<ShownPart>(found - shownPartNames.begin()));
    }
    return parts;
}

Action declareRunOf(CLI::App& command, std::optional<ShownPart> only) {
    return withOptions(runScenario, [&](RunOptions& options) {
        addScene(command, options.scene);
        addPositional(command, "SCRIPT", options.script,
                      "A file of more steps, as lines or as a YAML or JSON list; or - for standard input");
        addRepeated(command, "-e", options.steps, "STEP", "One more step; may be repeated");
        addText(command, "--save", options.save, "SAVE", "Write a save at the end");
        addText(command, "--snapshot", options.snapshot, "FILE", "Write a snapshot at the end");
        addFormat(command, options.format);
        command.add_flag("--strict", options.isStrict,
                         "Exit with 1 if a step is refused, unless `expect refused` comes next");
        command.add_flag("--explain", options.explains,
                         "In text output, say why each refused step was refused");
        if (only == ShownPart::tree) {
            command.add_flag("--details", options.showsDetails,
                             "Also show the task, what items do, the recipes and every action");
        }
        if (only) {
            options.show = {*only};
            options.isBare = true;
            return;
        }
        const auto read = [&options](const std::string& list) { options.show = readShown(list); };
        command
            .add_option_function<std::string>("--show", read,
                                              "Print only these parts, out of steps,state,tree")
            ->type_name("PARTS");
    });
}

Action declareDo(CLI::App& command) {
    return withOptions(doSteps, [&](DoOptions& options) {
        addPositional(command, "SNAPSHOT", options.scene.path, "A file that `run --snapshot` wrote")
            ->required();
        // The words are taken as extras, since CLI11 would split a word in square brackets, such as a JSON
        // list.
        command.allow_extras()->final_callback([&] {
            options.words = command.remaining();
            if (!options.words.empty() && options.words.front() == "--") {
                options.words.erase(options.words.begin());
            }
        });
        addRepeated(command, "-e", options.steps, "STEP",
                    "Give several steps this way, instead of one after SNAPSHOT; if one fails, none is kept");
        addText(command, "--as", options.scene.actor, "ENTITY",
                "Who takes the steps; by default the scene's player");
        addSeed(command, options.scene.seed);
        addWarnings(command, options.scene.warnings);
        addFormat(command, options.format);
    });
}

Action declareCheck(CLI::App& command) {
    return withOptions(checkFiles, [&](CheckOptions& options) {
        addPositional(command, "FILE", options.paths, "Scenes, scenarios or snapshots")->required();
        addWarnings(command, options.warnings);
    });
}

Action declareDiff(CLI::App& command) {
    return withOptions(diffStates, [&](DiffOptions& options) {
        addPositional(command, "A", options.before, "A scene, a snapshot or a JSON dump")->required();
        addPositional(command, "B", options.after, "The scene, snapshot or dump to compare A with")
            ->required();
        CLI::Option* definitions =
            command.add_flag("--definitions", options.comparesDefinitions,
                             "Compare what the scenes define, instead of their states");
        command
            .add_flag("--balance", options.comparesBalance, "Compare costs, margins and the worth of loot")
            ->excludes(definitions);
        addSeed(command, options.seed);
        addWarnings(command, options.warnings);
        addFormat(command, options.format);
    });
}

Action declareTest(CLI::App& command) {
    return withOptions(testGoldens, [&](TestOptions& options) {
        addPositional(command, "PATH", options.paths, "Folders or scenarios; by default the folder `golden`");
        command.add_flag("--update", options.updates, "Write the goldens that are missing or differ");
        command.add_flag("--prune", options.prunes, "Delete the goldens that have no scenario");
        addText(command, "--filter", options.filter, "GLOB",
                "Run only the scenarios whose path or name matches");
        addWhole(command, "--jobs", options.jobs, 1, "How many threads to use; by default one for each core");
        addShard(command, options.shard, "Split the scenarios into N parts, and run only part I");
        addText(command, "--junit", options.junit, "FILE", "Write a JUnit report");
        addSeed(command, options.seed);
        addWarnings(command, options.warnings);
    });
}

Action declareRoom(CLI::App& command) {
    return withOptions(hostRoom, [&](RoomOptions& options) {
        addPositional(command, "SCENE", options.scene.path,
                      "The scene to host; everyone who joins starts as a copy of its player")
            ->required(supportsRooms());
        addText(command, "--socket", options.socket, "PATH", "The Unix socket to listen on")
            ->required(supportsRooms());
        addText(command, "--saves", options.saves, "DIR",
                "Save the world and its players in this folder, and resume from it");
        addSeed(command, options.scene.seed);
        addWarnings(command, options.scene.warnings);
    });
}

Action declareJoin(CLI::App& command) {
    const auto words = std::make_shared<std::pair<std::string, std::string>>();
    addPositional(command, "SOCKET", words->first, "The room's socket")->required(supportsRooms());
    addPositional(command, "NAME", words->second, "Your name in the room, which must be a valid id")
        ->required(supportsRooms());
    return [words] { return joinRoom(words->first, words->second); };
}

Action declareInit(CLI::App& command) {
    return withOptions(initProject, [&](InitOptions& options) {
        addPositional(command, "DIR", options.folder,
                      "The folder to write to; by default the current folder");
        const auto choose = [&options](const std::string& language) { options.adapter = language; };
        command
            .add_option_function<std::string>(
                "--adapter", choose,
                "Write only an adapter for `verify`, in gdscript, csharp, lua, javascript or python")
            ->type_name("LANGUAGE");
    });
}

Action declareImport(CLI::App& command) {
    return withOptions(importScene, [&](ImportOptions& options) {
        addPositional(command, "FILE", options.paths,
                      "Sheets, JSON or YAML rows, data packs or RPG Maker projects")
            ->required();
        addText(command, "-o,--output", options.output, "SCENE",
                "The scene file to write; by default standard output");
        addText(command, "--encoding", options.encoding, "NAME",
                "The encoding of the files, such as windows-1252; by default UTF-8");
    });
}

Exit printHelp(const std::string& topic) {
    const std::string name = foldCase(topic);
    std::string text = topic.empty()         ? overview()
                       : name == "verbs"     ? listVerbs(satchelLanguage(), false)
                       : name == "reference" ? verbReference()
                                             : "";
    Words topics = {"verbs", "reference"};
    for (const CommandRow& row : commandRows()) {
        Action unused;
        text += row.name == name ? makeCommand(row, unused)->help() : "";
        topics.emplace_back(row.name);
    }
    for (const Verb& verb : satchelLanguage().verbs()) {
        text += &verb == satchelLanguage().find(name)
                    ? (text.empty() ? "" : "\nAs a verb: ") + explainVerb(verb)
                    : "";
        topics.emplace_back(verb.name);
    }
    if (text.empty()) {
        throw UsageError(
            formatted("there is no command or verb {}{}", cite(topic), didYouMean(name, topics)));
    }
    print(text);
    return Exit::fine;
}

Action declareHelp(CLI::App& command) {
    return withOptions(printHelp, [&](std::string& topic) {
        addPositional(command, "TOPIC", topic,
                      "A command or a verb; `verbs` lists the verbs, and `reference` lists the verbs and "
                      "the error codes");
    });
}

Action declareCompletion(CLI::App& command) {
    return withOptions(printCompletion, [&](std::string& shell) {
        addPositional(command, "SHELL", shell, "bash or zsh")->required();
    });
}

constexpr std::string_view starting = "Start";
constexpr std::string_view scripting = "Run scenarios";
constexpr std::string_view checking = "Check a game";
constexpr std::string_view agents = "Serve and score agents";
constexpr std::string_view sharing = "Share a world";
constexpr std::string_view helping = "Get help";

constexpr auto allCommands = std::to_array<CommandRow>({
    {starting, "init", "Write a starter scene, a scenario and its expected output", "init my-game",
     declareInit},
    {starting, "import", "Write a scene that reads a game's own item files",
     "import Items.csv Recipes.csv -o game.yaml", declareImport},
    {starting, "play", "Type steps at a prompt", "play game.yaml --record golden/tried.yaml", declarePlay},
    {scripting, "run", "Run a scenario, and print its steps, the state and the AI tree",
     R"(run game.yaml -e "add potion 3")", [](CLI::App& command) { return declareRunOf(command, {}); }},
    {scripting, "dump", "Run a scenario, and print only the state; also called dumpState",
     "dump game.yaml --format json",
     [](CLI::App& command) { return declareRunOf(command, ShownPart::state); }},
    {scripting, "tree", "Run a scenario, and print only the AI tree", R"(tree game.yaml -e "add potion 3")",
     [](CLI::App& command) { return declareRunOf(command, ShownPart::tree); }},
    {scripting, "do", "Apply a step to a snapshot, and write the file back", "do world.json add potion 3",
     declareDo},
    {scripting, "diff", "Compare the states, the definitions or the balance of two worlds",
     "diff game.yaml world.json", declareDiff},
    {checking, "check", "Report every problem in scenes, their scripts and their hooks",
     "check game.yaml golden/*.yaml", declareCheck},
    {checking, "test", "Compare what scenarios print with their golden files", "test golden --update",
     declareTest},
    {checking, "audit", "Find unobtainable items, endless profit loops, and dead ends", "audit game.yaml",
     declareAudit},
    {checking, "balance", "Print what items cost, what recipes earn, and what kills are worth",
     "balance game.yaml --only recipes", declareBalance},
    {checking, "report", "Write a web page of the audit's findings and the items, for designers",
     "report game.yaml -o report.html", declareReport},
    {checking, "verify", "Find items that the game's own code duplicates or loses",
     R"(verify game.yaml --game "python3 adapter.py")", declareVerify},
    {checking, "solve", "Print a shortest script that reaches a goal", R"(solve game.yaml --goal "has key")",
     declareSolve},
    {checking, "fuzz", "Play random steps, and print a short script that breaks an invariant",
     R"(fuzz game.yaml --invariant "count gold <= 10")", declareFuzz},
    {agents, "tasks", "Generate tasks for agents, each with a proved answer",
     "tasks --count 100 --length 4-12 > tasks.jsonl", declareTasks},
    {agents, "eval", "Have an agent play tasks, and print its score",
     R"(eval tasks.jsonl --agent "python3 agent.py" --out results.jsonl)", declareEval},
    {agents, "serve", "Read steps from standard input, and answer each with a line of JSON",
     "serve game.yaml --player", declareServe},
    {agents, "mcp", "Serve the Model Context Protocol on standard input and output", "mcp game.yaml",
     declareMcp},
    {sharing, "room", "Let several players share one world",
     "room game.yaml --socket room.sock --saves saves", declareRoom},
    {sharing, "join", "Play in a room, on standard input and output", "join room.sock ana", declareJoin},
    {helping, "help", "Explain a command or a verb", "help add", declareHelp},
    {helping, "schema", "Print the JSON Schema of a scene, for editors", "schema > satchel.schema.json",
     [](CLI::App& /*command*/) { return Action(printSchema); }},
    {helping, "completion", "Print a shell's completion script", "completion bash", declareCompletion},
});

}  // namespace

std::span<const CommandRow> commandRows() {
    return allCommands;
}

std::unique_ptr<CLI::App> makeCommand(const CommandRow& row, Action& action) {
    auto command = std::make_unique<CLI::App>(std::string(row.summary), formatted("satchel {}", row.name));
    // On Windows, CLI11 would otherwise take a path that starts with / for an option.
    command->allow_windows_style_options(false);
    command->footer(formatted("Example: satchel {}", row.example));
    action = row.declare(*command);
    return command;
}

std::string overview() {
    std::string text =
        "Satchel runs a game's inventory rules with no game attached.\n\nUsage: satchel COMMAND "
        "[ARGUMENTS]\n";
    std::string_view group;
    for (const CommandRow& row : commandRows()) {
        text += std::exchange(group, row.group) == row.group ? "" : formatted("\n{}:\n", row.group);
        text += formatted("  {:<12}{}\n", row.name, row.summary);
    }
    return text +
           "\n`satchel help COMMAND` shows its options. `satchel help verbs` lists what a script can do.\n"
           "Example: satchel init my-game && satchel run my-game/golden/healing.yaml\n";
}

}  // namespace satchel::core::cli
