#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* richScene = R"(
tickSeconds: 2
goal: has egg 3
items:
  sword: {width: 3, sockets: 1, maxDurability: 9, equip: {slot: [mainhand, offhand]}, hooks: {equip: [say on]}}
  ruby: {gem: {modifiers: {damage: {flat: 1}}}}
  tonic: {use: {cooldownSeconds: 3, effects: [{type: modify, stat: speed, more: 0.5, seconds: 4}]}}
  torch: {held: {modifiers: {light: {flat: 1}}}, teaches: boil, maxStack: 2}
  sack: {weight: 1, entity: {holder: {capacity: 2}, hooks: {drop: [say plop]}}}
  egg: {maxStack: 9, weight: 0.25, tags: [food]}
  trunk: {}
recipes:
  boil: {inputs: [{tag: food}], outputs: [ruby], mustLearn: true, requires: at yard}
components:
  hen: {fields: {mood: calm}, inventory: {slots: 2}, hooks: {attach: [add egg], tick: [add egg]}}
entities:
  hall: {place: {exits: {out: yard}}}
  yard: {place: {exits: {back: hall}}}
  hero:
    character: {bagSlots: 6}
    at: hall
    health: 9
    sections: {belt: {slots: 2, active: 0}}
    equipment: {weapons: {slots: [mainhand, offhand], hand: palm, sheaths: [hip]}}
  table: {supporter: {}, at: hall, inventory: {contents: [{entity: chest}]}}
  chest: {item: trunk, container: {open: true}, inventory: {grid: {columns: 2, rows: 3}}}
  biddy: {hen: {}, at: yard}
)";

constexpr const char* past = R"(add sword 2
    add ruby
    socket ruby in sword
    put sword in chest
    add egg to chest
    remove egg from chest
    close chest
    wear sword to offhand
    wield offhand
    sheathe
    add torch 2 to belt
    learn torch
    add tonic
    use tonic
    add sack 2
    add egg 2 to sack-1
    drop 2
    attach table hen {"mood": "cross"}
    spawn chick {"hen": {}, "at": "hall", "position": [1, 1, 0], "name": "Little one"}
    teleport chick to yard
    set biddy.hen.mood 7
    filter belt [{"tags": ["food"]}]
    damage 2
    go out
    wait 1.5)";

void expectSameFuture(Game& one, Game& other) {
    for (const char* step : {"dump",
                             "tree",
                             "actions",
                             "goal",
                             "use tonic",
                             "wait 0.5",
                             "add egg to chest",
                             "add sack",
                             "add ruby to belt",
                             "drop sack",
                             "take egg from biddy",
                             "craft boil",
                             "draw",
                             "wait 2",
                             "respawn chick",
                             "respawn hero",
                             "look",
                             "detach table hen",
                             "wait 2",
                             "dump"}) {
        EXPECT_EQ(one.ask(step), other.ask(step)) << step;
    }
}

TEST(Snapshots, ASnapshotHasTheSameDumpAndTheSameFuture) {
    Game game(richScene);
    game.run(past);
    Game copy(game.snapshot());
    EXPECT_EQ(copy.snapshot(), game.snapshot());
    expectSameFuture(game, copy);
}

TEST(Snapshots, AFullSaveHasTheSameDumpAndTheSameFuture) {
    Game game(richScene);
    game.run(past);
    Game loaded(richScene, game.value("save"));
    EXPECT_TRUE(loaded.warnings().empty());
    expectSameFuture(game, loaded);
}

TEST(Snapshots, ASnapshotKeepsWhatWasRetiredDetachedAndDespawned) {
    Game game(richScene);
    game.run("add egg 2\nunregister egg\ndetach biddy hen\ndetach hero equipment\ndespawn table");
    Game copy(game.snapshot());
    expectSameFuture(game, copy);
}

TEST(Snapshots, KeepIdsThatLookLikeNumbers) {
    Game game(R"(
items: {007: {}, 1.1: {}, 1.10: {}, kit: {entity: {inventory: {slots: 02, contents: [007, {item: 1.10}]}}}}
components: {rich: {loot: 007}}
entities: {hero: {character: {}}}
)");
    Game resumed(game.snapshot());
    resumed.run("add kit\nspawn pile {\"rich\": {}}");
    EXPECT_EQ(resumed.stacks("kit-1"), "0: 007 ×1, 1: 1.10 ×1");
    EXPECT_EQ(resumed.loot(), "pile: 007 ×1");
}

TEST(Snapshots, KeepIdsThatLookLikeNumbersInStepsOfJson) {
    Game game(R"(
items:
  007: {}
  bell: {use: {}, hooks: {use: [{verb: if, condition: has bell, then: {verb: add, item: 007, count: 02}}]}}
components:
  lucky: {hooks: {attach: [{verb: spawn, entity: pile, JSON: {loot: 007, health: 2.0}}]}}
entities: {hero: {character: {}}}
)");
    Game resumed(game.snapshot());
    resumed.run("add bell\nuse bell\nattach hero lucky\nexpect count 007 == 2");
    EXPECT_EQ(resumed.loot(), "pile: 007 ×1");
}

TEST(Snapshots, GiveARetiredPieceNoSetBonus) {
    Game game(R"(
items: {cap: {equip: {slot: head}}}
sets: {kit: {items: [cap], bonuses: {1: {modifiers: {luck: {flat: 1}}}}}}
entities: {hero: {character: {}, stats: {luck: 1}}}
)");
    game.run("add cap equip=auto\nexpect stat luck == 2\nunregister cap");
    EXPECT_EQ(Game(game.snapshot()).value("hash"), game.value("hash"));
}

}  // namespace
}  // namespace satchel::test
