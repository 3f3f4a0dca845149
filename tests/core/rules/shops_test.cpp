#include <gtest/gtest.h>

#include "base/formatted.hpp"
#include "base/text.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

std::string market(const std::string& shops) {
    return R"(
items:
  bread: {price: 10, maxStack: 9, tags: [food]}
  ruby: {price: 5, sellPrice: 4, gem: {}}
  sword: {price: 8, sockets: 1}
  brew: {price: 3, unidentified: Vial}
  pouch: {price: 2, entity: {container: {open: true}, inventory: {slots: 2}}}
  stone: {sellPrice: 1}
entities:
  hero: {character: {}, wallet: {coins: 30, max: 40}}
  )" + shops;
}

TEST(Shops, PricesAreExactInTheDecimalsWritten) {
    const std::vector<std::tuple<const char*, const char*, double, double>> rows = {
        {"10", "1.1", 11, 11},
        {"100", "0.07", 7, 7},
        {"100", "0.29", 29, 29},
        {"3", "0.3333333333333333", 1, 0},
        {"7", "1e-300", 1, 0},
        {"0", "2", 0, 0},
        {"5", "0", 0, 0},
        {"3", "1000", 3000, 3000},
        {"4000000000000001", "1.5", 6000000000000002, 6000000000000001}};
    for (const auto& [price, factor, asked, paid] : rows) {
        Game game(core::formatted(
            "{{items: {{gem: {{price: {0}}}}}, entities: {{hero: {{character: {{}}, wallet: {{coins: "
            "9e15}}}}, stall: {{shop: {{endless: gem, markup: {1}, buyback: {1}}}}}}}}}",
            price, factor));
        EXPECT_EQ(game.run("buy gem")["events"].elements().at(0)["coins"].number(), asked)
            << price << " × " << factor;
        EXPECT_EQ(game.run("sell gem")["events"].elements().at(0)["coins"].number(), paid)
            << price << " × " << factor;
    }
}

TEST(Shops, AHugeSumIsRefused) {
    Game game(
        "{items: {gem: {price: 9e15, maxStack: 1000000}}, entities: {hero: {character: {}, wallet: {coins: "
        "9e15}}, stall: {shop: {endless: gem, markup: 1e6, buyback: 1e6}}}}");
    EXPECT_EQ(game.outcome("buy gem 1000000"), "refused too-poor");
    game.run("add gem 1000000");
    EXPECT_EQ(game.outcome("sell gem 1000000"), "refused wallet-limit");
}

TEST(Shops, TheFirstThatWouldTradesAndTheMostTellingRefusalIsGiven) {
    Game game(
        market("a: {shop: {buys: []}}\n  b: {shop: {endless: bread, markup: 2, buys: food}, wallet: {}}\n  "
               "c: {shop: {endless: bread}}"));
    game.run("buy bread\nexpect coins == 10\nbuy bread\nexpect coins == 0");
    EXPECT_EQ(game.outcome("buy bread"), "refused too-poor");
    EXPECT_EQ(game.outcome("buy ruby"), "refused not-for-sale");
    game.run("sell bread 2\nexpect /entities/b/wallet/coins == 10\nadd stone");
    EXPECT_EQ(game.outcome("sell stone"), "refused not-wanted");
    EXPECT_EQ(game.outcome("buy bred"), "error unknown-item");
    EXPECT_EQ(game.outcomeAsPlayer("buy bred"), "refused not-for-sale");
}

TEST(Shops, StockGoesBeforeWhatIsEndless) {
    Game game(market(
        "stall: {shop: {endless: bread}, inventory: {contents: [{item: bread, data: {stale: true}}]}}"));
    game.run("buy bread 3");
    EXPECT_EQ(game.stacks(), R"(0: bread ×1 {"stale":true}, 1: bread ×2)");
    EXPECT_EQ(game.stacks("stall"), "");
}

TEST(Shops, AWareWithAnEarlierNamesakeIsBoughtByItsSlot) {
    Game game(
        market("smith: {shop: {}, hooks: {take: refuse thief}, inventory: {contents: [sword, {item: sword, "
               "data: {fine: true}}]}}"));
    const Value actions = game.value("actions");
    EXPECT_TRUE(core::contains(actions.elements(), Value("buy sword from smith"))) << actions;
    EXPECT_TRUE(core::contains(actions.elements(), Value("buy \"smith:1\" from smith"))) << actions;
    EXPECT_EQ(game.outcomeAsPlayer("buy smith:2"), "refused not-for-sale");
    EXPECT_EQ(game.outcomeAsPlayer("buy smith:1"), "ok");
    EXPECT_EQ(game.at("hero/inventory/slots/0/data"), yaml("{fine: true}"));
}

TEST(Shops, WalletsLimitBothSides) {
    Game game(market("stall: {shop: {endless: bread}, wallet: {coins: 20, max: 25}}"));
    EXPECT_EQ(game.outcome("buy bread"), "refused wallet-limit");
    game.run("add bread 5");
    EXPECT_EQ(game.outcome("sell bread 3"), "refused wallet-limit");
    EXPECT_EQ(game.outcome("sell bread 5"), "refused too-poor");
    EXPECT_EQ(game.outcome("sell bread 6"), "refused missing-items");
}

TEST(Shops, NothingThatAThingHoldsIsSoldWithIt) {
    Game game(market("a: {shop: {}}\n  b: {shop: {keeps: true}}"));
    game.run("add pouch\nadd stone to pouch-1\nadd sword\nadd ruby\nsocket ruby in sword");
    EXPECT_EQ(game.outcome("sell pouch"), "refused not-empty");
    EXPECT_EQ(game.outcome("sell sword to a"), "refused not-empty");
    game.run(
        "sell sword to b\nbuy sword\nunsocket sword\nclear pouch-1\nsell pouch to b\nreload\nbuy "
        "pouch\nexpect /entities/pouch-1/heldBy == hero");
}

TEST(Shops, ItsStockIsOutOfReachUntilItIsDead) {
    Game game(
        market("stall: {shop: {endless: bread}, holder: {}, health: 1, inventory: {contents: [ruby]}}"));
    game.run("add stone");
    for (const char* step :
         {"take ruby from stall", "put stone in stall", "move stall:0 to 5", "inspect stall"}) {
        EXPECT_EQ(game.outcomeAsPlayer(step), "refused not-yours") << step;
    }
    game.run("hit stall\ntake ruby from stall");
    EXPECT_EQ(game.outcome("buy bread from stall"), "refused not-for-sale");
}

TEST(Shops, AnUnidentifiedWareGoesByItsStandIn) {
    Game game(market("stall: {shop: {endless: brew}}"));
    game.run("expect fact \"sells Vial for 3 coins\"");
    EXPECT_EQ(game.outcomeAsPlayer("buy brew"), "refused not-for-sale");
    EXPECT_EQ(game.askAsPlayer("buy Vial")["events"].elements().at(0)["item"], "Vial");
    EXPECT_TRUE(game.askAsPlayer("can sell Vial")["value"]["events"].isNull());
}

TEST(Shops, TwoPlayersOfARoomCannotBothBuyTheLastCopy) {
    Game game(market("stall: {shop: {}, inventory: {contents: [ruby]}}"));
    game.run(
        "join ana\njoin bo\nsend ana buy ruby\nsend bo buy ruby\nsync\nas ana expect has ruby\nas bo expect "
        "coins == 30");
}

TEST(Shops, HelpListsTheirVerbsEvenWithoutOne) {
    EXPECT_NE(Game(market("")).value("help").text().find("buy ITEM"), std::string::npos);
}

}  // namespace
}  // namespace satchel::test
