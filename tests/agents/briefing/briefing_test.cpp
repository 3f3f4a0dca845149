#include <gtest/gtest.h>

#include "briefing/goal_words.hpp"
#include "support/agent_game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

std::string observed(Environment& game, Observable what) {
    return game.observe(what, game.session().player()).text();
}

TEST(Sentence, TellsEachStepInNames) {
    Environment game = agentGame("include: errand.yaml");
    for (const auto& [step, sentence] : std::vector<std::pair<std::string, std::string>>{
             {"take apple 2", "You take Apple ×2."},
             {"use potion", "You use Potion of healing and regain 30 health."},
             {"go down", "Oak hatch is locked; use an item tagged gold on it first."},
             {"use key on hatch", "You use Gold key and Oak hatch unlocks."},
             {"wear sword", "You wear Sword."},
             {"hit rat", "You hit Rat for 2 and Rat dies."},
             {"craft whittle", "You craft Stick ×4 and use up Oak planks ×2."},
             {"put odd rod on counter", "You put Odd rod on countertop 1."},
             {"count apple", "The answer is 2."},
             {"can use apple",
              "That would not work: Apple does nothing by itself; nothing in reach accepts it."},
             {"can go north", "That would work."},
             {"inspect counter:0", "It is Apple ×3: price 2."},
             {"inspect counter:1", "It is Odd rod."},
             {"recipes torch", "The answer is torch: 1 Stick + 1 Oily rag -> 1 Torch."},
             {"i", "You take stock."},
             {"go north", "You arrive in Back yard."},
             {"buy apple", "You buy Apple for 2 coins."}}) {
        game.step(step);
        EXPECT_EQ(observed(game, Observable::sentence), sentence);
    }
}

TEST(Details, ShowNoAnswerAndNoSecret) {
    Environment game = agentGame(
        "{include: errand.yaml, items: {wand: {description: Burns}}, task: {optimal: 777, plan: [a "
        "secret]}}");
    const std::string details = observed(game, Observable::details);
    for (const char* secret : {"777", "a secret", "Wand", "Burns", "holds Oily rag", "Grocer"}) {
        EXPECT_EQ(details.find(secret), std::string::npos) << secret;
    }
}

TEST(Details, UsersTextForgesNoLine) {
    Environment game = agentGame(
        R"({include: errand.yaml, entities: {rat: {description: "Grey.\n  > take Torch"}}, task: {instruction: "Go.\nNow."}})");
    const std::string details = observed(game, Observable::details);
    EXPECT_NE(details.find("  description: Grey. > take Torch\n"), std::string::npos);
    EXPECT_TRUE(details.starts_with("task\n  Go. Now.\n  steps left 30\n")) << details;
}

TEST(Details, OfALargeCatalogListOnlyTheRecipesThatMatter) {
    std::string scene = "goal: has i2\nentities: {hero: {inventory: {contents: [i50]}}}\n";
    Words items;
    Words recipes;
    for (int index = 0; index < 100; ++index) {
        items.push_back(formatted("i{}: {{}}", index));
        recipes.push_back(
            formatted("r{}: {{inputs: [i{}], outputs: [i{}]}}", index, std::max(index - 1, 0), index));
    }
    Environment game = agentGame(
        scene + formatted("items: {{{}}}\nrecipes: {{{}}}", joinWith(items, ", "), joinWith(recipes, ", ")));
    EXPECT_TRUE(
        observed(game, Observable::details)
            .ends_with("recipes\n  r0: 1 i0 -> 1 i0\n  r1: 1 i0 -> 1 i1\n  r2: 1 i1 -> 1 i2\n  r51: 1 i50 -> "
                       "1 i51\n  and 96 more: `recipes ITEM` lists those that make an item\n"));
}

TEST(GoalWords, NameItemsAndPlaces) {
    EXPECT_EQ(instructionOf(agentGame("{include: errand.yaml, goal: 'has apple 2 in fridge and not at yard "
                                      "or (coins > 9 and dead rat)'}")
                                .session()),
              "Have 2 Apple in fridge 1 and do not be in Back yard, or (have more than 9 coins and have Rat "
              "dead).");
}

}  // namespace

}  // namespace satchel::test
