#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* gemScene = R"(
items:
  ruby: {gem: {}, teaches: cut, salvage: [dust], use: {consume: true, effects: [{type: heal, amount: 1}]}}
  dust: {maxStack: 9}
  blade: {sockets: 2, salvage: [dust]}
  seal: {quest: true, gem: {}}
  pouch: {salvage: [dust], entity: {container: {open: true}, inventory: {slots: 2}}}
recipes:
  cut: {inputs: [ruby], outputs: [dust]}
entities:
  hero: {character: {}, health: 5, inventory: {contents: [blade]}}
  eye: {item: ruby}
  locket: {item: ruby, holder: {}, inventory: {contents: [dust]}}
)";

TEST(SpentEntities, GoWhateverVerbSpendsThem) {
    for (const char* step :
         {"socket eye in blade", "learn eye", "salvage eye", "use eye", "craft cut", "remove ruby"}) {
        Game game(gemScene);
        game.run(std::string("take eye\n") + step);
        EXPECT_EQ(game.at("eye"), Value()) << step;
    }
}

TEST(SpentEntities, AGemComesBackAsAPlainCopy) {
    Game game(gemScene);
    game.run("take eye\nsocket eye in blade\nunsocket blade");
    EXPECT_EQ(game.stacks(), "0: blade ×1, 1: ruby ×1");
}

TEST(SpentEntities, AGemThatHoldsSomethingIsNotSocketed) {
    Game game(gemScene);
    game.run("take locket");
    EXPECT_EQ(game.outcome("socket locket in blade"), "refused not-empty");
}

TEST(SpentEntities, ASavedGemThatNamesAnEntityDoesNotFetchIt) {
    Game game(
        gemScene,
        yaml("engine: {inventory: {slots: [{item: blade, data: {sockets: [{item: ruby, entity: eye}]}}]}}"));
    game.run("take eye\nunsocket blade");
    EXPECT_EQ(game.stacks(), "0: blade ×1, 1: ruby ×1 (eye), 2: ruby ×1");
}

TEST(SpentEntities, ARecipeMakesNoEntityThatExists) {
    Game game(R"(
items: {ore: {maxStack: 5}, gem: {}}
recipes: {cut: {inputs: [ore], outputs: [{item: gem, entity: eye}]}}
entities: {hero: {inventory: {contents: [{item: ore, count: 2}]}}, eye: {item: gem}}
)");
    EXPECT_EQ(game.warnings().size(), 1U);
    game.run("craft cut 2");
    EXPECT_EQ(game.stacks(), "0: gem ×1, 1: gem ×1");
}

TEST(QuestItems, KeepWhatHoldsThemFromBeingDroppedOrSalvaged) {
    Game game(gemScene);
    game.run("add seal\nsocket seal in blade");
    EXPECT_EQ(game.outcome("drop blade"), "refused quest-item");
    EXPECT_EQ(game.outcome("salvage blade"), "refused quest-item");
    game.run("add pouch 2\nput blade in pouch-1\nput pouch-1 in pouch-2");
    EXPECT_EQ(game.ask("drop pouch-2")["message"].text(), "pouch holds a quest item, and cannot be dropped");
    EXPECT_EQ(game.outcome("salvage pouch-2"), "refused quest-item");
    game.run("take blade from pouch-1\ndrop pouch-2");
}

TEST(Transform, NeverMakesAUsedCopyFull) {
    Game game(R"(
items:
  torch: {maxDurability: 10, maxCharges: 10, states: {lit: flame, burnt: ash}}
  flame: {maxDurability: 3, maxCharges: 2, states: {out: torch}}
  ash: {states: {lit: flame}}
entities: {hero: {inventory: {slots: 1}}}
)");
    const auto dataAfter = [&](const std::string& data, const std::string& steps) {
        game.run("clear\nadd torch data=" + data + '\n' + steps);
        return game.at("hero/inventory/slots/0/data");
    };
    const std::string thereAndBack = "transform 0 to lit\ntransform 0 to out";
    EXPECT_EQ(dataAfter("{}", thereAndBack), Value());
    EXPECT_EQ(dataAfter(R"({"durability": 2, "charges": 1})", thereAndBack),
              yaml("{durability: 2, charges: 1}"));
    EXPECT_EQ(dataAfter(R"({"durability": 4, "charges": 6})", thereAndBack),
              yaml("{durability: 1.2, charges: 1}"));
    EXPECT_EQ(dataAfter(R"({"durability": 9})", "transform 0 to burnt\ntransform 0 to lit"),
              yaml("{durability: 2.7}"));
}

}  // namespace
}  // namespace satchel::test
