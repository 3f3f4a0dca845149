#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* usingScene = R"(
items:
  tonic:
    maxStack: 5
    use:
      consume: true
      effects: [{type: modify, stat: speed, flat: 1, seconds: 2}, {type: modify, stat: luck, flat: 3}]
  salve:
    maxStack: 5
    use: {consume: true, cooldownSeconds: 0.3, cooldownGroup: cure, effects: [{type: heal, amount: 4}]}
  balm: {extends: salve}
  toll: {use: {effects: [{type: heal, amount: 1}, {type: coins, amount: -3}]}}
  wand: {maxCharges: 2, use: {effects: [{type: heal, amount: 1}]}}
  scroll: {extends: wand, use: {consume: true}}
  key: {tags: [key, gold], use: {consume: true, cooldownSeconds: 1}}
  pick: {tags: [key]}
  cap: {extends: wand, equip: {slot: head}}
entities:
  hero: {character: {}, health: {current: 3, maximum: 10}, wallet: {coins: 4, max: 10}}
  door: {name: Cellar door, lock: {accepts: key gold}}
  beggar: {inventory: {contents: [toll]}}
)";

TEST(Using, ASecondUseReplacesAllThatTheFirstPutOn) {
    Game game(usingScene);
    game.run("add tonic 2\nuse tonic\nwait 1.5\nuse tonic\nwait 1.999");
    EXPECT_EQ(game.at("hero/stats/speed/modifiers"),
              yaml("[{source: 'use:tonic', flat: 1, seconds: 0.001}]"));
    game.run("wait 0.001");
    EXPECT_TRUE(game.at("hero/stats/speed").isNull());
    EXPECT_EQ(game.at("hero/stats/luck/value"), yaml("3"));
}

TEST(Using, ACooldownGroupIsSharedAndEndsOnTheMillisecond) {
    Game game(usingScene);
    game.run("add salve\nadd balm 2\nuse salve\nwait 0.1\nwait 0.1");
    EXPECT_EQ(game.at("hero/cooldowns"), yaml("{cure: 0.1}"));
    EXPECT_EQ(game.outcome("use balm"), "refused cooldown");
    game.run("wait 0.1");
    EXPECT_EQ(game.run("use balm")["events"].elements().at(0),
              yaml("{type: healed, entity: hero, amount: 3, by: hero}"));
}

TEST(Using, TheWalletIsCheckedBeforeAnyEffect) {
    Game game(usingScene);
    game.run("add toll\nuse toll");
    for (const auto& [step, outcome] : Rows{
             {"use toll", "error wallet-limit"},
             {"as beggar use toll", "error wallet-limit"},
             {"pay -2", "refused wallet-limit"},
             {"pay 10", "refused wallet-limit"},
             {"pay 9", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_EQ(game.at("hero/health/current"), yaml("4"));
}

TEST(Using, ChargesAreSpentInsteadOfCopies) {
    Game game(usingScene);
    game.run("add wand\nadd scroll\nuse wand\nuse wand\nuse scroll\nuse scroll");
    EXPECT_EQ(game.stacks(), R"(0: wand ×1 {"charges":0})");
    EXPECT_EQ(game.outcome("use wand"), "refused no-charges");
}

TEST(Using, AKeyIsSpentOnlyWhenATargetAcceptsIt) {
    Game game(usingScene);
    game.run("add key 2\nadd pick");
    EXPECT_NE(game.ask("use key")["message"].text().find("Cellar door"), std::string::npos);
    for (const auto& [step, outcome] : Rows{
             {"use pick on door", "refused no-effect"},
             {"use 1 on door", "ok"},
             {"wait 1", "ok"},
             {"use key on door", "refused no-effect"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_EQ(game.stacks(), "0: key ×1, 2: pick ×1");
}

TEST(Using, PressWearsWhatCanBeWornAndUsesTheRest) {
    Game game(usingScene);
    game.run("add cap\nadd salve\npress cap\npress salve");
    EXPECT_EQ(game.stacks("hero", "equipment"), "head: cap ×1");
    EXPECT_EQ(game.at("hero/health/current"), yaml("7"));
}

}  // namespace
}  // namespace satchel::test
