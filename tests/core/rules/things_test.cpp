#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* thingScene = R"(
items:
  nut: {maxStack: 5}
  cap: {equip: {slot: head}}
  key: {tags: [key]}
  casket: {}
entities:
  hall: {place: {exits: {north: {to: yard, door: gate}}}, description: A draughty hall.}
  yard: {place: {exits: {south: {to: hall, door: gate}}}}
  gate: {lock: {accepts: key}, container: {}, at: hall}
  hero: {character: {}, health: 5, stats: {damage: 2}, at: hall, inventory: {contents: [key, nut]}}
  guard: {character: {}, health: 3, at: hall, inventory: {contents: [nut]}, equipment: {worn: {head: cap}}}
  mule: {health: 3, holder: {capacity: 1}, at: hall, equipment: {worn: {head: cap}}}
  table: {supporter: {}, at: hall, inventory: {contents: [{entity: box}]}}
  box: {item: casket, container: {}, inventory: {contents: [nut]}}
  case: {container: {}, holder: {transparent: true}, at: hall, inventory: {contents: [cap]}}
  well: {holder: {canTakeFrom: false}, at: yard, inventory: {contents: [nut]}}
)";

TEST(Things, ReachGoesThroughWhatIsOpenAndNoFurther) {
    Game game(thingScene);
    for (const auto& [step, outcome] : Rows{
             {"take nut from box", "refused closed"},
             {"take cap from case", "refused closed"},
             {"put nut in well", "refused not-here"},
             {"add nut to well", "ok"},
             {"take table", "refused not-portable"},
             {"open table", "refused no-effect"},
             {"open box", "ok"},
             {"open box", "refused no-change"},
             {"take nut from box", "ok"},
             {"open case", "ok"},
             {"put casket in case", "refused not-found"},
             {"take box", "ok"},
             {"put casket in case", "ok"},
             {"close case", "ok"},
             {"close box", "refused not-here"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Things, TheLivingKeepWhatIsTheirsAndACorpseDoesNot) {
    Game game(thingScene);
    for (const auto& [step, outcome] : Rows{
             {"take nut from guard", "refused not-yours"},
             {"move 0 to guard:5", "refused not-yours"},
             {"put nut on mule", "ok"},
             {"put key on mule", "refused no-space"},
             {"take mule:head", "refused not-yours"},
             {"hit table", "refused no-effect"},
             {"hit guard", "ok"},
             {"hit guard", "ok"},
             {"take guard:head", "ok"},
             {"take nut from guard", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Things, TheDeadMayOnlyWaitUntilHealed) {
    Game game(thingScene);
    game.run("damage 99");
    for (const auto& [step, outcome] : Rows{
             {"drop nut", "refused dead"},
             {"walk 1 0 0", "refused dead"},
             {"sort", "refused dead"},
             {"wait 1", "ok"},
             {"add nut", "ok"},
             {"heal 1", "ok"},
             {"drop nut", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Things, ADoorNeedsItsLockAndItsLidOpenAndIsReachedFromBothSides) {
    Game game(thingScene);
    for (const auto& [step, outcome] : Rows{
             {"go west", "refused no-exit"},
             {"go north", "refused locked"},
             {"open gate", "refused locked"},
             {"use key on gate", "ok"},
             {"go north", "refused closed"},
             {"open gate", "ok"},
             {"go yard", "ok"},
             {"close gate", "ok"},
             {"go south", "refused closed"},
             {"take nut from well", "refused filtered"},
             {"put nut in well", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Things, LookListsWhatIsOpenTransparentOrOnTop) {
    Game game(thingScene);
    const auto shows = [&](const char* step, const char* words) {
        return game.value(step).text().find(words) != std::string::npos;
    };
    EXPECT_TRUE(shows("look", "A draughty hall."));
    EXPECT_TRUE(shows("look case", "cap"));
    EXPECT_TRUE(shows("look table", "casket"));
    EXPECT_FALSE(shows("look box", "nut"));
    EXPECT_FALSE(shows("look guard", "nut"));
    EXPECT_EQ(game.outcome("look well"), "refused not-here");
}

TEST(Things, WhatFallsFromAPlaceLandsBesideIt) {
    Game game(
        "{items: {ore: {}}, entities: {tent: {place: {}, holder: {capacity: 0}}, hero: {character: {}}}}");
    game.run("add ore to tent overflow=drop\ntake ore");
    EXPECT_EQ(game.stacks(), "0: ore ×1");
}

TEST(Things, WhatStartedOutCarriedRespawnsWhereItsHolderWas) {
    Game game(R"(
items: {light: {}}
entities:
  hall: {place: {}}
  yard: {place: {}}
  lamp: {item: light}
  hero: {character: {}, at: hall, inventory: {contents: [{entity: lamp}]}}
)");
    game.run("teleport lamp to yard\nrespawn lamp");
    EXPECT_EQ(game.at("lamp/at"), Value("hall"));
}

}  // namespace
}  // namespace satchel::test
