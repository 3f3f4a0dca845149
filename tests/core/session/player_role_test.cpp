#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* secretScene = R"(
items:
  nut: {maxStack: 5, tags: [food]}
  gem: {maxStack: 5}
  sack: {entity: {holder: {}}}
  cap: {equip: {slot: head}}
  bane: {unidentified: Murky vial, maxStack: 5}
  boon: {unidentified: Murky vial, maxStack: 5, description: Good for you., rarity: rare}
recipes:
  polish: {inputs: [{item: gem}], outputs: [nut]}
  distil: {inputs: [{item: boon, count: 9}], outputs: [nut]}
entities:
  hall: {place: {exits: {north: {to: vault, door: gate}}}}
  vault: {place: {}}
  gate: {lock: {accepts: key}, at: hall}
  hero: {character: {}, at: hall, inventory: {contents: [nut, cap]}}
  chest: {container: {}, lock: {accepts: key}, at: hall}
  box: {container: {}, at: hall, inventory: {grid: {}}}
  tray: {supporter: {}, at: hall}
  guard: {character: {}, health: 9, at: hall}
  shelf: {supporter: {}, at: vault}
  lever:
    at: hall
    container: {}
    hooks: {open: [add gem to chest, add gem to guard, add gem to shelf, as shelf say psst]}
)";

std::vector<std::string> pryingSteps() {
    std::vector<std::string> steps;
    for (const std::string holder : {"chest", "box", "guard", "shelf", "sack-1", "ghost", "guard.pocket"}) {
        for (const std::string& step : {"look " + holder,
                                        "inspect " + holder,
                                        "inspect " + holder + ":0",
                                        "inspect " + holder + ":s1",
                                        "count gem in " + holder,
                                        "count tag=food in " + holder,
                                        "take gem from " + holder,
                                        "take " + holder,
                                        "take " + holder + ":0",
                                        "take " + holder + ":99",
                                        "put nut in " + holder,
                                        "transfer nut to " + holder,
                                        "move 0 to " + holder + ":0",
                                        "move " + holder + ":0 to 9",
                                        "split " + holder + ":0 1",
                                        "sort " + holder,
                                        "use " + holder + ":0",
                                        "wear " + holder + ":0",
                                        "drop " + holder + ":0",
                                        "rotate " + holder + ":s1",
                                        "select " + holder + ":0",
                                        "use nut on " + holder,
                                        "close " + holder,
                                        "walk to " + holder,
                                        "can hit " + holder}) {
            steps.emplace_back(step);
        }
    }
    return steps;
}

std::vector<std::string> everydaySteps() {
    std::vector<std::string> steps;
    for (const char* step : {"tree",
                             "actions",
                             "look",
                             "look vault",
                             "take gem",
                             "take sack",
                             "take gemm",
                             "look sack",
                             "look ghots",
                             "has gem",
                             "go north",
                             "go ghost",
                             "craft polish",
                             "craft distil",
                             "count boon",
                             "has bane",
                             "count Murky vial",
                             "inspect Murky vial",
                             "inspect boon",
                             "inspect inventory",
                             "inspect 2",
                             "use boon",
                             "use 2",
                             "wear 2",
                             "learn 2",
                             "salvage 2",
                             "socket 2 in 1",
                             "merge 2 to 0",
                             "split 2 1",
                             "sort",
                             "put Murky vial on tray",
                             "look tray",
                             "inspect tray",
                             "take boon from tray",
                             "take Murky vial from tray",
                             "drop Murky vial",
                             "look",
                             "take boon",
                             "tree",
                             "actions",
                             "take Murky vial",
                             "hit guard",
                             "wait 2"}) {
        steps.emplace_back(step);
    }
    return steps;
}

/// Plays the same steps in two worlds, each prepared by its own lines, and expects the same replies.
void expectSameReplies(const std::string& oneSecret, const std::string& otherSecret) {
    Game one(secretScene);
    Game other(secretScene);
    one.run(oneSecret);
    other.run(otherSecret);
    for (const std::vector<std::string>& steps : {pryingSteps(), everydaySteps()}) {
        for (const std::string& step : steps) {
            EXPECT_EQ(one.askAsPlayer(step), other.askAsPlayer(step)) << step;
        }
    }
}

TEST(PlayerRole, AClosedContainerTellsNothing) {
    expectSameReplies("", "add gem 3 to chest\nadd nut 80 to box\nadd sack to chest");
}

TEST(PlayerRole, AnothersBagTellsNothing) {
    expectSameReplies("", "add gem 3 to guard\nadd sack to guard\nadd nut 99 to guard");
}

TEST(PlayerRole, AnotherPlaceTellsNothing) {
    expectSameReplies("", R"(add gem 3 to shelf
    add sack to shelf
    spawn ghost {"at": "vault", "health": 1, "inventory": {}, "hooks": {"tick": ["say boo", "add gem"]}})");
}

TEST(PlayerRole, AnUnidentifiedStackTellsNothing) {
    expectSameReplies("add bane 3", R"(add boon 3 data={"brewed": "dawn"})");
}

TEST(PlayerRole, AuthorVerbsAndAsAreNotAllowedEvenInsideCan) {
    Game game(secretScene);
    for (const char* step :
         {"add nut", "can add nut", "as guard wait 1", "as hero wait 1", "can as guard sort", "can can dump",
          "hash", "save", "undo", "try sort", "if ok then sort", "expect ok", "solve has gem"}) {
        EXPECT_EQ(game.outcomeAsPlayer(step), "error not-allowed") << step;
    }
    EXPECT_EQ(game.askAsPlayer("help")["value"].text().find("despawn"), std::string::npos);
}

TEST(PlayerRole, ANameSheCannotSeeIsARefusalAndNeverAnError) {
    Game game(secretScene);
    for (const auto& [step, outcome] : Rows{
             {"open nothing", "refused not-here"},
             {"put nut in shelf", "refused not-here"},
             {"count gem in shelf", "refused not-here"},
             {"drop nothing", "refused not-found"},
             {"use gem", "refused not-found"},
             {"count gem", "ok"},
         }) {
        EXPECT_EQ(game.outcomeAsPlayer(step), outcome) << step;
    }
    EXPECT_EQ(game.value("count gem in shelf"), yaml("0"));
}

TEST(PlayerRole, ChangesAndEventsAreCutToWhatSheSees) {
    Game game(secretScene);
    EXPECT_EQ(game.askAsPlayer("open lever"), yaml("{ok: true, events: [{type: opened, entity: lever}]}"));
}

TEST(PlayerRole, IdentifyingRevealsTheName) {
    Game game(secretScene);
    game.run("add boon");
    EXPECT_EQ(game.outcomeAsPlayer("inspect boon"), "refused not-found");
    EXPECT_EQ(game.outcomeAsPlayer("identify Murky vial"), "ok");
    EXPECT_EQ(game.outcomeAsPlayer("inspect boon"), "ok");
}

TEST(PlayerRole, AHooksRefusalCountsOnlyWhatIsHers) {
    Game game(R"(
items: {gem: {maxStack: 9}}
entities:
  hero: {character: {}, sections: {belt: {}}}
  safe: {container: {}, inventory: {contents: [gem]}, hooks: {open: [remove gem 5 exact]}}
  toll: {container: {}, hooks: {open: [remove gem 5 from $actor exact]}}
  rack: {name: Belt, holder: {}, inventory: {contents: [gem]}}
)");
    EXPECT_EQ(game.askAsPlayer("open safe")["message"].text(), "something else lacks what this takes");
    EXPECT_EQ(game.askAsPlayer("open toll")["message"].text(), "needs 5 gem, has 0");
    EXPECT_EQ(game.value("actions"), yaml("[take gem from rack]"));
}

TEST(PlayerRole, ActingAsAnotherTellsNothingOfWhatIsHidden) {
    Game game(
        "entities: {far: {place: {}}, hero: {character: {}}, vault: {name: Vault 7, at: far, container: "
        "{}}}");
    EXPECT_EQ(game.askAsPlayer("as nobody open vault 7")["error"],
              game.askAsPlayer("as nobody open vault 8")["error"]);
}

}  // namespace
}  // namespace satchel::test
