#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* copyScene = R"(
items:
  sword:
    equip: {slot: mainhand, modifiers: {damage: {flat: 4}}}
    maxDurability: 10
    sockets: 2
    salvage: [{item: iron, count: 2}]
    states: {short: dirk, soft: cap}
    use: {effects: [{type: heal, amount: 1}]}
  dirk: {equip: {slot: mainhand, modifiers: {damage: {flat: 1}}}, sockets: 1, maxDurability: 10}
  cap: {equip: {slot: head}, sockets: 2}
  ruby: {maxStack: 5, weight: 1, gem: {modifiers: {damage: {flat: 1}}}}
  iron: {maxStack: 5, states: {forged: cap, cut: ruby}}
  crown: {quest: true, salvage: [iron]}
  vial: {maxStack: 5, unidentified: true}
enchantments:
  keen: {modifiers: {damage: {percent: 0.5}}}
  cruel: {modifiers: {damage: {more: 1}}}
recipes:
  melt: {inputs: [{item: sword}], outputs: [iron]}
entities:
  hero: {character: {bagSlots: 3}, health: 5}
)";

TEST(Copies, ABrokenCopyStaysButDoesNothing) {
    Game game(copyScene);
    game.run("add sword equip=auto\nadd ruby\nsocket ruby in sword\ndegrade sword 99");
    EXPECT_TRUE(game.at("hero/stats").isNull());
    EXPECT_EQ(game.outcome("use sword"), "refused broken");
    game.run("repair sword 0.5");
    EXPECT_EQ(game.at("hero/stats/damage/value"), yaml("5"));
    game.run("unsocket sword\nrepair sword 99");
    EXPECT_EQ(game.stacks("hero", "equipment"), "mainhand: sword ×1");
}

TEST(Copies, DataReplacesTheDefinitionsModifiersAndMaximum) {
    Game game(copyScene);
    game.run(R"(add sword equip=auto data={"modifiers":{"luck":{"flat":1}},"maxDurability":20}
        degrade sword 1)");
    EXPECT_TRUE(game.at("hero/stats/damage").isNull());
    EXPECT_EQ(game.at("hero/equipment/mainhand/data/durability"), yaml("19"));
}

TEST(Copies, EnchantmentsAreSortedAndCountAtOnce) {
    Game game(copyScene);
    game.run("add sword equip=auto\nenchant sword keen\nenchant sword cruel");
    EXPECT_EQ(game.at("hero/equipment/mainhand/data"), yaml("{enchantments: [cruel, keen]}"));
    EXPECT_EQ(game.at("hero/stats/damage/value"), yaml("12"));
}

TEST(Copies, AGemWeighsNothingInItsSocketAndKeepsItsData) {
    Game game(copyScene);
    game.run(R"(add sword
        add ruby 3 data={"cut":1}
        add iron
        socket ruby in sword
        socket ruby in sword)");
    EXPECT_EQ(game.at("hero/inventory/weight"), yaml("1"));
    EXPECT_EQ(game.outcome("socket ruby in sword"), "refused no-socket");
    EXPECT_EQ(game.outcome("socket iron in sword"), "refused not-a-gem");
    game.run("unsocket sword 1\nunsocket sword");
    EXPECT_EQ(game.stacks(), R"(0: sword ×1, 1: ruby ×3 {"cut":1}, 2: iron ×1)");
}

TEST(Copies, TransformNeedsTheResultToStandInTheSameSlot) {
    Game game(copyScene);
    game.run(R"(add sword equip=auto
        add ruby 2
        add iron 2 data={"a":1}
        socket ruby in sword
        socket ruby in sword)");
    for (const char* step :
         {"transform sword to soft", "transform sword to short", "transform iron to forged"}) {
        EXPECT_TRUE(game.outcome(step).starts_with("refused")) << step;
    }
    game.run("unsocket sword\ntransform sword to short\ntransform iron to cut");
    EXPECT_EQ(game.at("hero/stats/damage/value"), yaml("2"));
    EXPECT_EQ(game.stacks(), R"(0: ruby ×1, 1: ruby ×2 {"a":1})");
}

TEST(Copies, SalvageGivesPartsAndGemsOrNothing) {
    Game game(copyScene);
    game.run("add sword\nadd ruby\nsocket ruby in sword\nadd crown\nadd cap");
    EXPECT_EQ(game.outcome("salvage sword"), "refused no-space");
    EXPECT_EQ(game.outcome("salvage crown"), "refused quest-item");
    EXPECT_EQ(game.outcome("salvage cap"), "refused no-effect");
    game.run("remove cap\nsalvage sword");
    EXPECT_EQ(game.stacks(), "0: iron ×2, 1: crown ×1, 2: ruby ×1");
}

TEST(Copies, CraftPassesOverACopyWithGems) {
    Game game(copyScene);
    game.run("add sword\nadd ruby\nsocket ruby in sword");
    EXPECT_EQ(game.outcome("craft melt"), "refused not-empty");
    game.run("add sword\ncraft melt");
    EXPECT_EQ(game.at("hero/inventory/slots/0/item"), yaml("sword"));
}

TEST(Copies, IdentifiedCopiesDoNotMergeWithTheRest) {
    Game game(copyScene);
    game.run(R"(add vial 2
        identify vial
        add vial
        add vial data={"identified":false})");
    EXPECT_EQ(game.stacks(), R"(0: vial ×2 {"identified":true}, 1: vial ×2)");
    EXPECT_EQ(game.outcome("identify 0"), "refused no-change");
}

TEST(Copies, ARetiredItemCanOnlyBeMovedDroppedAndRemoved) {
    Game game(copyScene);
    game.run("add sword equip=auto\nadd iron 3\nunregister sword\nunregister iron");
    EXPECT_TRUE(game.at("hero/stats").isNull());
    for (const auto& [step, outcome] : Rows{
             {"add iron", "error unknown-item"},
             {"use sword", "refused no-effect"},
             {"split iron 1", "ok"},
             {"drop 1", "ok"},
             {"remove iron", "ok"},
             {"unequip sword", "ok"},
             {"wear sword", "refused not-equippable"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Copies, RemovingByDataReadsItForEachItem) {
    Game game(R"(
items: {knife: {tags: [w], maxDurability: 10}, axe: {tags: [w], maxDurability: 50}, orb: {unidentified: Dull thing}}
entities: {hero: {character: {}}}
)");
    game.run(R"(add axe
        add axe data={"durability": 10}
        add axe data={"durability": 20}
        add orb
        add orb data={"mark": 1}
        remove tag=w data={"durability": 10}
        remove tag=w data={"durability": 20}
        remove Dull thing data={"mark": 1})");
    EXPECT_EQ(game.stacks(), "0: axe ×1, 3: orb ×1");
    EXPECT_EQ(game.outcome(R"(remove tag=w data={"durability": 99})"), "error bad-argument");
}

TEST(Copies, ARetiredItemIsNeitherSpawnedNorSocketed) {
    Game game("{items: {ruby: {gem: {}}, sword: {sockets: 1}}, entities: {hero: {character: {}}}}");
    game.run("add ruby\nadd sword\nunregister sword");
    EXPECT_EQ(game.outcome("socket ruby in sword"), "refused no-socket");
    for (const std::string keys :
         {R"({"loot": "sword"})", R"({"item": "sword"})", R"({"inventory": {"contents": ["sword"]}})"}) {
        EXPECT_EQ(game.outcome("spawn x " + keys), "error unknown-item") << keys;
    }
    game.run("spawn box");
    EXPECT_EQ(game.outcome(R"(attach box inventory {"contents": ["sword"]})"), "error unknown-item");
}

TEST(Copies, ARetiredItemStillComesInAnotherItemsEntity) {
    Game game("{items: {ore: {}, kit: {entity: {inventory: {contents: [ore]}}}}, entities: {hero: {}}}");
    game.run("unregister ore\nspawn gift {\"item\": \"kit\"}");
    EXPECT_EQ(game.stacks("gift"), "0: ore ×1");
    EXPECT_EQ(game.outcome(R"(spawn more {"item": "kit", "inventory": {"contents": ["ore", "ore"]}})"),
              "error unknown-item");
}

}  // namespace
}  // namespace satchel::test
