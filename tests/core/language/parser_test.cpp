#include <gtest/gtest.h>

#include "api/product.hpp"
#include "language/parser.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* parserScene = R"(
items:
  key: {displayName: Gold key, maxStack: 9, tags: [key]}
  map: {displayName: Road to Rome 2}
  head: {displayName: 'The "Old" #1', equip: {slot: neck}}
  decoy: {displayName: map}
  s1: {}
entities:
  hero: {character: {}, health: 5, wallet: {coins: 3}, stats: {luck: 1.5}, at: hall}
  hall: {place: {}}
  door: {name: Cellar door, lock: {accepts: key}, at: hall}
  chest: {name: Oak chest, inventory: {}, sections: {drawer: {slots: 2}}, at: hall}
)";

TEST(Parser, NamesRunOverWordsInAnyLetterCase) {
    Game game(parserScene);
    game.run(R"(ADD gold  KEY 3 TO oak CHEST Exact
        As "Oak Chest" add KEY
        take Gold key 1 from Oak chest
        Use Gold key ON Cellar door)");
    EXPECT_EQ(game.stacks("chest"), "0: key ×3");
}

TEST(Parser, LineBreaksAroundAStepAreNoPartOfIt) {
    for (const std::string step : {"look", "open chest", "add key 2", R"(take "oak chest":0)", "say well met",
                                   "expect has key", "can open chest", "as hero drop key"}) {
        for (const std::string& line : {step + "\n", step + "\r\n", "\n" + step, " \n" + step + " \n\n"}) {
            core::Step parsed;
            EXPECT_EQ(parseStep(core::satchelLanguage(), line, parsed), step);
            EXPECT_EQ(spell(parsed), spell(parseStep(core::satchelLanguage(), step)));
            EXPECT_EQ(spell(readStep(core::satchelLanguage(), Value(line))), spell(parsed));
        }
    }
    EXPECT_EQ(parseStep(core::satchelLanguage(), "\n").verb, nullptr);
}

TEST(Parser, ALineBreakWithinAStepIsAnError) {
    for (const char* lines : {"add key\n2", "add key\nlook\n", "# first\nlook"}) {
        EXPECT_THROW(parseStep(core::satchelLanguage(), lines), core::StepError) << lines;
    }
}

TEST(Parser, QuotesKeepKeywordsNumbersAndHashesInAName) {
    Game game(parserScene);
    game.run(R"(add "Road to Rome 2" # a comment
        add "The \"Old\" #1"
        add MAP
        add key data={"a": "b # c"} #d)");
    EXPECT_EQ(game.stacks(), R"(0: map ×1, 1: head ×1, 2: map ×1, 3: key ×1 {"a":"b # c"})");
}

TEST(Parser, AnUnquotedWordThatCanBeASlotIsOne) {
    Game game(parserScene);
    game.run("add head");
    EXPECT_EQ(game.outcome("drop head"), "refused empty-slot");
    EXPECT_EQ(game.outcome(R"(drop "head")"), "ok");
}

TEST(Parser, AnyParameterCanBeWrittenAsNameEqualsValue) {
    Game game(parserScene);
    game.run(R"(add item=key count=2 to=chest.drawer
        add key to="Oak chest"
        move stack=chest.drawer:0 to=3)");
    EXPECT_EQ(game.stacks(), "3: key ×2");
}

TEST(Parser, TheJsonFormNamesParametersByKeywordOrPlaceholder) {
    Game game(parserScene);
    for (const auto& [step, outcome] : Rows{
             {R"({"verb": "add", "item": "key", "count": 3, "to": "inventory", "as": "chest"})", "ok"},
             {R"({"verb": "take", "what": "key", "count": 2, "from": "chest"})", "ok"},
             {R"({"verb": "split", "stack": 0, "count": 1, "to": 4})", "ok"},
             {R"({"verb": "remove", "what": 4})", "ok"},
             {R"({"verb": "resize", "count": 5})", "ok"},
             {R"({"verb": "walk", "x": 1, "y": 2, "z": 3})", "ok"},
             {R"({"verb": "filter", "container": "inventory", "with": [{"deny": true}]})", "ok"},
             {R"({"verb": "spawn", "entity": "bat", "with": {"health": 1}})", "ok"},
             {R"({"verb": "if", "condition": "has key", "then": {"verb": "add", "item": "key"}})",
              "refused filtered"},
             {R"({"verb": "try", "then": "add nothing"})", "refused unknown-item"},
             {R"({"verb": "help", "topic": "add"})", "ok"},
             {R"({"verb": "add", "item": "key", "count": 1.5})", "error bad-count"},
             {R"({"verb": "add"})", "error syntax"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Parser, EachMistakeHasItsOwnErrorCode) {
    Game game(parserScene);
    for (const auto& [step, outcome] : Rows{
             {"frob key", "error unknown-verb"},
             {"add", "error syntax"},
             {R"(add "key)", "error syntax"},
             {"add key to", "error syntax"},
             {"move 0", "error syntax"},
             {"add keys", "error unknown-item"},
             {"as nobody add key", "error unknown-entity"},
             {"open nothing", "error unknown-entity"},
             {"add key to chest.lid", "error unknown-container"},
             {"craft soup", "error unknown-recipe"},
             {"add key 0", "error bad-count"},
             {"add key -1", "error bad-count"},
             {"add key 1.5", "error bad-count"},
             {"add key 1000001", "error bad-count"},
             {"add key 99999999999999999999999", "error bad-count"},
             {"add key data=[1]", "error bad-argument"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_NE(game.ask("split 0")["message"].text().find("split STACK COUNT"), std::string::npos);
}

TEST(Parser, WhatIsLeftOpenIsNamed) {
    Game game(parserScene);
    for (const auto& [step, lacking] : Rows{
             {R"(add "key)", "quote"},
             {R"(add key data={"a": ["}"])", "bracket"},
             {"expect ((has key) or has map", "parenthesis"},
             {R"x(expect (has "a\")")x", "parenthesis"},
             {R"x(expect (has "key))x", "quote"},
         }) {
        EXPECT_TRUE(game.ask(step)["message"].text().ends_with(std::string("lacks its closing ") + lacking))
            << step;
    }
}

TEST(Parser, OversizedStepsAndDataAreRefusedAtOnce) {
    Game game(parserScene);
    EXPECT_EQ(game.outcome("say " + std::string(1 << 20, 'a')), "error limit");
    EXPECT_EQ(game.outcome(R"(add key data={"a":")" + std::string(1 << 16, 'a') + "\"}"), "error limit");
}

TEST(Parser, ConditionsReadTheWorldAndBindNotThenAndThenOr) {
    Game game(parserScene);
    game.run("add key 2\nadd head equip=auto");
    for (const std::string condition : {
             "has Gold key 2 and not has key 3",
             "count Gold key >= 2",
             "count key != 1",
             R"(wearing "head")",
             "stat luck == 1.5",
             "stat unknown <= 0",
             "health < 6",
             "coins > 2",
             "AT Hall",
             "near lock",
             R"(fact "carrying Gold key ×2")",
             R"(not fact "carrying Gold key")",
             R"(/entities/hero/inventory/slots/0 == {"count": 2.0, "item": "key"})",
             "/entities/nobody/at == null",
             "ok",
             "has key or has map and has decoy",
             "not has key or has key",
         }) {
        EXPECT_EQ(game.outcome("expect " + condition), "ok") << condition;
    }
    EXPECT_EQ(game.outcome("expect not has map and has map"), "refused expect-failed");
    EXPECT_EQ(game.outcome("expect ok"), "ok");
    EXPECT_EQ(game.outcome("expect has key and"), "error syntax");
    EXPECT_NE(game.ask("expect coins == 9")["message"].text().find('3'), std::string::npos);
}

TEST(Parser, AHabitFromAnotherGameIsPointedToItsVerb) {
    Game game("entities: {hero: }");
    EXPECT_EQ(game.ask("North")["message"].text(), R"(unknown verb "North"; did you mean "go EXIT"?)");
}

TEST(Parser, AListOrAMapIsNoCountNameOrStep) {
    Game game(parserScene);
    for (const core::Verb& verb : core::satchelLanguage().verbs()) {
        for (const core::Parameter& parameter : verb.parameters) {
            using Kind = core::Parameter::Kind;
            if (parameter.kind == Kind::json || parameter.kind == Kind::value || parameter.name == "using") {
                continue;
            }
            for (const char* value : {"=[2]", "={}"}) {
                const std::string step = std::string(verb.name) + ' ' + parameter.name + value;
                EXPECT_TRUE(game.outcome(step).starts_with("error")) << step;
            }
        }
    }
    EXPECT_EQ(game.outcome("drop key count=[2]"), "error bad-count");
    EXPECT_EQ(game.outcome("can then={}"), "error bad-argument");
}

TEST(Parser, ASlotOfAQuotedNameIsSpeltAsASlot) {
    for (const char* step : {R"(take "oak chest":0)", R"(take "oak chest:0")", "take chest:0"}) {
        EXPECT_EQ(spell(parseStep(core::satchelLanguage(), step)), step);
    }
    const core::Step step = readStep(core::satchelLanguage(), yaml("{verb: add, item: 'tome of fire:ii'}"));
    EXPECT_EQ(spell(step), R"(add "tome of fire:ii")");
}

TEST(Parser, TheEchoOfASlotIsAsInTheFirstRelease) {
    EXPECT_EQ(echo(parseStep(core::satchelLanguage(), R"(can take "oak chest":0)")),
              R"(can take "oak chest:0")");
}

}  // namespace
}  // namespace satchel::test
