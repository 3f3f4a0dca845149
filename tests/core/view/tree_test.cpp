#include <gtest/gtest.h>

#include <algorithm>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* treeScene = R"(
items:
  potion: {displayName: Potion, maxStack: 5, use: {cooldownSeconds: 2, effects: [{type: heal, amount: 1}]}}
  sword: {displayName: Sword, equip: {slot: mainhand}, maxDurability: 10}
  key: {displayName: Gold key, tags: [key]}
entities:
  hall: {place: {exits: {north: yard}}}
  yard: {place: {}}
  zed:
    character: {}
    at: hall
    inventory: {contents: [{item: potion, count: 6}, {item: sword, data: {durability: 3}}, key]}
  door: {name: Door, lock: {accepts: key}, at: hall}
  chest: {container: {}, at: hall, inventory: {contents: [key]}}
  guard: {character: {}, health: 1, at: hall, equipment: {worn: {mainhand: sword}}}
  well: {at: yard}
)";

bool lists(const Value& list, const std::string& text) {
    return std::find(list.elements().begin(), list.elements().end(), Value(text)) != list.elements().end();
}

Value treeNode(Game& game, const std::string& id) {
    const Value tree = game.value("tree");
    for (const Value& node : tree.elements()) {
        if (node["id"].text() == id) {
            return node;
        }
    }
    return {};
}

/// Two items and two chests share `name`. Each item heals by an amount of its own, and tells when it is used.
std::string namesakes(const std::string& name) {
    return "meta: &name " + name + R"(
items:
  one: {displayName: *name, equip: {slot: neck}, hooks: {use: [say used]}}
  two: {extends: one}
  head: {extends: one}
entities:
  hero:
    character: {}
    inventory: {contents: [one, two, head]}
    sections: {pack: {grid: {}, contents: [{item: two, data: {a: 1}}]}}
  left: {name: *name, container: {open: true}, inventory: {contents: [two, one, {item: one, data: {a: 1}}]}}
  right: {name: *name, container: {}}
  pile: {loot: two}
  heap: {loot: one}
)";
}

const std::vector<std::string> awkwardNames = {
    "Plain",    "Road to Rome", "Potion 2",        "'7'",      "s1",       "'2,0'",     "ring1", "'a=b'",
    "'#1 fan'", "'Say \"hi\"'", "' two  blanks '", "'left:0'", "left.lid", "inventory", "two",   "right",
    "Épée",     "partial",      "'back\\slash'"};

TEST(Tree, TheActorComesFirstThenHerPlaceThenTheRestById) {
    Game game(treeScene);
    std::string ids;
    const Value tree = game.value("tree");
    for (const Value& node : tree.elements()) {
        ids += node["id"].text() + "=" + node["is"].text() + " ";
    }
    EXPECT_EQ(ids, "zed=you hall=hall chest=chest door=Door guard=guard ");
}

TEST(Tree, FactsListEachStackAndActionsEachItem) {
    Game game(treeScene);
    EXPECT_EQ(treeNode(game, "zed")["facts"], yaml("[carrying Potion ×5, carrying Potion ×1, carrying Sword "
                                                   "×1 (durability 3/10), carrying Gold key ×1]"));
    EXPECT_EQ(treeNode(game, "zed")["actions"], yaml("[use Potion, wear Sword, use Gold key]"));
    EXPECT_TRUE(lists(treeNode(game, "door")["actions"], "use Gold key on Door"));
}

TEST(Tree, OtherNodesTellOnlyWhatSheSees) {
    Game game(treeScene);
    EXPECT_EQ(treeNode(game, "chest")["facts"], yaml("[closed]"));
    EXPECT_FALSE(lists(treeNode(game, "guard")["facts"], "wearing Sword"));
    game.run("open chest\nhit guard");
    EXPECT_TRUE(lists(treeNode(game, "chest")["facts"], "holds Gold key ×1"));
    EXPECT_TRUE(lists(treeNode(game, "guard")["facts"], "wearing Sword"));
    EXPECT_TRUE(lists(treeNode(game, "guard")["facts"], "dead"));
}

TEST(Tree, ActionsAreOnlyThoseThatWouldSucceedNow) {
    Game game(treeScene);
    EXPECT_TRUE(lists(game.value("actions"), "use Potion"));
    game.run("use potion");
    for (const char* action : {"use Potion", "use Gold key", "close chest", "put Sword in chest"}) {
        EXPECT_FALSE(lists(game.value("actions"), action)) << action;
    }
    game.run("damage 1 to guard");
    EXPECT_EQ(game.value("as guard actions"), yaml("[]"));
}

TEST(Tree, EveryActionOfTheTreeHitsAThingOfItsOwnWhateverTheName) {
    for (const std::string& name : awkwardNames) {
        Game game(namesakes(name));
        const Value tree = game.value("tree");
        std::vector<Value> results;
        for (const Value& node : tree.elements()) {
            for (const Value& action : node["actions"].elements()) {
                const Value result = game.askAsPlayer("can " + action.text())["value"];
                EXPECT_TRUE(result["ok"].isTrue()) << action << " gave " << result;
                const bool isUse = action.text().starts_with("use");
                EXPECT_TRUE(isUse || std::count(results.begin(), results.end(), result) == 0) << action;
                results.push_back(result);
            }
        }
        EXPECT_EQ(treeNode(game, "hero")["actions"].elements().size(), 8U) << name;
        for (const std::string pile : {"pile", "heap"}) {
            game.askAsPlayer(treeNode(game, pile)["actions"].elements().at(0).text());
            EXPECT_TRUE(game.at(pile).isNull()) << name;
        }
    }
}

TEST(Tree, EveryListedActionSucceedsWhateverTheName) {
    for (const std::string& name : awkwardNames) {
        Game game(namesakes(name));
        const Value actions = game.value("actions");
        for (const Value& action : actions.elements()) {
            EXPECT_TRUE(game.askAsPlayer("can " + action.text())["value"]["ok"].isTrue()) << action;
        }
        EXPECT_EQ(actions.elements().size(), Game(namesakes("Plain")).value("actions").elements().size())
            << name;
    }
}

}  // namespace
}  // namespace satchel::test
