#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* craftingScene = R"(
items:
  oak: {maxStack: 9, tags: [wood]}
  elm: {maxStack: 9, tags: [wood]}
  ash: {maxStack: 9, tags: [wood]}
  plank: {maxStack: 4}
  manual: {teaches: secret, maxStack: 2}
recipes:
  plank: {inputs: [{tag: wood, count: 2}], outputs: [{item: plank, count: 4}]}
  inlay: {inputs: [{tag: wood}, {any: [oak, elm]}, {item: oak}], outputs: [plank]}
  secret: {inputs: [{item: oak}], outputs: [plank], mustLearn: true, requires: near saw}
entities:
  hero: {character: {bagSlots: 3}}
  chest: {inventory: {slots: 1}}
)";

TEST(Crafting, TransferIsAllOrNothingUnlessPartial) {
    Game game(craftingScene);
    game.run("add oak 9\nadd oak 5 to chest");
    EXPECT_EQ(game.outcome("transfer oak to chest"), "refused no-space");
    EXPECT_EQ(game.outcome("transfer oak 10 to chest"), "refused missing-items");
    EXPECT_EQ(game.outcome("transfer oak to inventory"), "refused same-inventory");
    EXPECT_EQ(game.ask("transfer oak to chest partial")["count"], yaml("4"));
    EXPECT_EQ(game.stacks(), "0: oak ×5");
}

TEST(Crafting, InputsAreMetWheneverAnyAssignmentMeetsThem) {
    Game game(craftingScene);
    game.run("add oak\nadd elm\nadd ash\ncraft inlay using=oak,elm");
    EXPECT_EQ(game.stacks(), "0: plank ×1");
}

TEST(Crafting, UsingComesFirstAndThenEarlierStacks) {
    Game game(craftingScene);
    game.run("resize 4\nadd oak 2\nadd elm 2\nadd ash\ncraft plank using=ash");
    EXPECT_EQ(game.stacks(), "0: oak ×1, 1: elm ×2, 2: plank ×4");
}

TEST(Crafting, TheRoomOfTheInputsHoldsTheOutputs) {
    Game game(craftingScene);
    game.run("resize 1\nadd oak 4");
    EXPECT_EQ(game.outcome("craft plank"), "refused no-space");
    EXPECT_EQ(game.outcome("craft plank 2"), "refused no-space");
    game.run("remove oak 2\ncraft plank");
    EXPECT_EQ(game.stacks(), "0: plank ×4");
}

TEST(Crafting, MissingListsWhatIsShortForTheWholeBatch) {
    Game game(craftingScene);
    game.run("add elm 3");
    EXPECT_EQ(game.ask("craft plank 2")["missing"], yaml("[{tag: wood, need: 4, have: 3}]"));
    EXPECT_EQ(game.ask("craft inlay")["missing"], yaml("[{item: oak, need: 1, have: 0}]"));
    EXPECT_EQ(game.outcome("craft plank 1001"), "error bad-count");
}

TEST(Crafting, ARecipeMayNeedLearningAndAStation) {
    Game game(craftingScene);
    game.run("add oak\nadd manual 2");
    for (const auto& [step, outcome] : Rows{
             {"craft secret", "refused not-learned"},
             {"learn oak", "refused no-effect"},
             {"learn manual", "ok"},
             {"learn manual", "refused no-change"},
             {"craft secret", "refused requires"},
             {R"(spawn bench {"tags": ["saw"]})", "ok"},
             {"craft secret", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_EQ(game.at("hero/recipes"), yaml("[secret]"));
}

}  // namespace
}  // namespace satchel::test
