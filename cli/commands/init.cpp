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

}  // namespace

Exit initProject(const std::string& folder) {
    const std::filesystem::path root(folder);
    const std::filesystem::path game = (root / "game.yaml").lexically_normal();
    const std::filesystem::path scenario = (root / "golden" / "healing.yaml").lexically_normal();
    for (const std::filesystem::path& path : {game, scenario, goldenOf(scenario)}) {
        if (std::filesystem::exists(std::filesystem::symlink_status(path))) {
            throw UsageError(formatted("{} exists already, and init overwrites nothing; name another folder",
                                       path.string()));
        }
    }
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
    print(formatted("wrote {}\nwrote {}\nwrote {}\nnext: satchel test {}\n", game.string(), scenario.string(),
                    goldenOf(scenario).string(), asShellWord(scenario.parent_path().string())));
    return Exit::fine;
}

}  // namespace satchel::core::cli
