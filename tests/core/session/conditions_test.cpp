#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* pantry = R"yaml(
items:
  flask: {displayName: Potion (large), tags: [Drink]}
  odd: {displayName: "a) b"}
  tag: {}
  ruby: {gem: {}}
  ring: {sockets: 1, equip: {slot: ring}}
entities:
  hero:
    character: {}
    inventory: {contents: [flask, flask, odd]}
    equipment: {worn: {ring1: {item: ring, data: {sockets: [ruby]}}}}
  chest: {holder: {}, inventory: {contents: [flask]}}
  rat: {name: Old rat, health: 1, hooks: {death: [despawn $self]}}
)yaml";

TEST(Conditions, ParenthesesGroupAndNamesKeepTheirs) {
    Game game(pantry);
    game.run(R"steps(
        expect has Potion (large) 2
        expect (has Potion (large))
        expect not(has tag or(has ruby))and has odd
        expect ((has tag or has "a) b") and not (not has flask))
        if (has tag or has flask) then add tag
        expect count tag==1)steps");
    EXPECT_EQ(game.outcome("expect (has flask"), "error syntax");
    EXPECT_EQ(game.outcome("expect ()"), "error syntax");
    EXPECT_EQ(game.outcome("expect has flask or (has flsk)"), "error unknown-item");
    EXPECT_EQ(game.outcome("expect " + std::string(65, '(') + "ok" + std::string(65, ')')), "error limit");
    EXPECT_EQ(game.ask("expect not (has flask or has ruby)")["message"],
              "expected \"not (has flask or has ruby)\", but count flask is 2");
}

TEST(Conditions, TagsAndOwning) {
    Game game(pantry);
    game.run(
        "expect has tag=Drink 2 and not has tag=Drink 2 in chest and count tag=Drink in chest == 1 and count "
        "tag=drink==0");
    game.run("expect owns ring and owns ruby and not owns ruby 2 and not has ring");
    EXPECT_EQ(game.outcome("expect has tag="), "error syntax");
}

TEST(Conditions, WhatWasRemovedIsDeadButATypoIsAnError) {
    Game game(pantry);
    game.run("expect not dead rat and not dead chest\nhit rat\nexpect dead Old rat\nreload\nexpect dead rat");
    Game(game.snapshot()).run("expect dead rat");
    EXPECT_EQ(game.outcome("expect dead rta"), "error unknown-entity");
}

TEST(Conditions, OnlyExpectAsksWhatIsSolvable) {
    Game game(pantry);
    game.run(
        "expect solvable(has flask 3) and not solvable (has flask 4)\n{\"verb\": \"expect\", \"condition\": "
        "\"solvable (dead rat)\"}");
    for (const char* step :
         {"if solvable (ok) then say hi", "solve solvable (ok)", "expect solvable (solvable (ok))"}) {
        EXPECT_EQ(game.outcome(step), "error not-allowed") << step;
    }
}

}  // namespace
}  // namespace satchel::test
