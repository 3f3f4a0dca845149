#include "api/product.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "golden/scenario_test.hpp"
#include "io/changed_files.hpp"
#include "io/output.hpp"

namespace satchel::core::cli {
namespace {

constexpr std::string_view starterGame =
    R"(# Your game's items and entities. Each scenario in golden/ includes this file.
items:
  potion:
    displayName: Potion of healing
    maxStack: 5
    use:
      effects: [{type: heal, amount: 25}]
      consume: true
      cooldownSeconds: 2
  boots:
    displayName: Swift boots
    equip: {slot: feet, modifiers: {speed: {percent: 0.2}}}
entities:
  hero:
    character: {bagSlots: 4}
    health: {current: 50, maximum: 100}
    stats: {speed: 6}
)";

constexpr std::string_view starterScenario =
    R"(# A scenario. `satchel test` compares what it prints with healing.golden.
include: [../game.yaml]
script: |
  add potion 4
  add boots
  wear boots
  use potion
  use potion
  expect refused cooldown
)";

struct StarterAdapter {
    std::string_view language;
    std::string_view file;
    /// The options of `verify` that run the adapter from its folder.
    std::string_view options;
    std::string_view text;
};

constexpr auto starterAdapters = std::to_array<StarterAdapter>({
    {
        "gdscript",
        "adapter.gd",
        R"(--tcp --game "godot3-server --path . -s adapter.gd")",
#include "adapter.gd.inc"
    },
    {
        "csharp",
        "Adapter.cs",
        R"(--game "mcs -r:System.Runtime.Serialization Adapter.cs && mono Adapter.exe")",
#include "Adapter.cs.inc"
    },
    {
        "lua",
        "adapter.lua",
        R"(--game "luajit adapter.lua")",
#include "adapter.lua.inc"
    },
    {
        "javascript",
        "adapter.js",
        R"(--game "node adapter.js")",
#include "adapter.js.inc"
    },
    {
        "python",
        "adapter.py",
        R"(--game "python3 adapter.py")",
#include "adapter.py.inc"
    },
});

std::string asShellWord(const std::string& text) {
    if (text.find_first_of(" \t\n\"'`\\$&|;<>()[]{}*?!#~") == std::string::npos) {
        return text;
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

void requireAbsent(const std::filesystem::path& path) {
    if (std::filesystem::exists(std::filesystem::symlink_status(path))) {
        throw UsageError(formatted("{} exists already, and init overwrites nothing; name another folder",
                                   path.generic_string()));
    }
}

Exit writeAdapter(const std::filesystem::path& folder, const std::string& language) {
    const auto adapter = std::ranges::find(starterAdapters, foldCase(language), &StarterAdapter::language);
    if (adapter == starterAdapters.end()) {
        Words languages;
        for (const StarterAdapter& known : starterAdapters) {
            languages.emplace_back(known.language);
        }
        throw UsageError(
            formatted("--adapter takes {}, not {}", listInProse(languages, "or"), cite(language)));
    }
    const std::filesystem::path path = (folder / adapter->file).lexically_normal();
    requireAbsent(path);
    makeFolders(folder);
    replaceFile(path, adapter->text);
    print(formatted("wrote {}\nnext: {}satchel verify game.yaml {}\n", path.generic_string(),
                    path.has_parent_path()
                        ? formatted("cd {} && ", asShellWord(path.parent_path().generic_string()))
                        : "",
                    adapter->options));
    return Exit::fine;
}

}  // namespace

Exit initProject(const InitOptions& options) {
    const std::filesystem::path root(options.folder);
    if (options.adapter) {
        return writeAdapter(root, *options.adapter);
    }
    const std::filesystem::path game = (root / "game.yaml").lexically_normal();
    const std::filesystem::path scenario = (root / "golden" / "healing.yaml").lexically_normal();
    std::ranges::for_each(std::array{game, scenario, goldenOf(scenario)}, requireAbsent);
    makeFolders(scenario.parent_path());
    ChangedFiles changed;
    const auto write = [&](const std::filesystem::path& path, std::string_view text) {
        replaceFile(path, text);
        changed.noteWritten(path);
    };
    write(game, starterGame);
    write(scenario, starterScenario);
    SceneLoader loader = makeLoader();
    write(goldenOf(scenario), performScenario(loader, loader.read(scenario)).text);
    print(formatted("wrote {}\nwrote {}\nwrote {}\nnext: satchel test {}\n", game.generic_string(),
                    scenario.generic_string(), goldenOf(scenario).generic_string(),
                    asShellWord(scenario.parent_path().generic_string())));
    return Exit::fine;
}

}  // namespace satchel::core::cli
