#include <gtest/gtest.h>
#include <satchel/satchel.hpp>
#include <thread>

namespace satchel::test {
namespace {

World armoury() {
    World world;
    world.registerItem(
        {"potion", "Potion", 5,
         R"({"use": {"consume": true, "effects": [{"type": "modify", "stat": "speed", "flat": 1}]}})"});
    world.registerItem({.id = "cap", .more = R"({"equip": {"slot": "head"}})"});
    world.declareInventory("hero", 3);
    return world;
}

std::string errorOf(const std::function<void()>& call) {
    try {
        call();
        return "no error";
    } catch (const Error& error) {
        return error.code();
    }
}

TEST(Api, TypedVerbsOnAWorldThatStartedEmpty) {
    World world = armoury();
    const Result added = world.addItem("hero", "potion", 7);
    EXPECT_EQ(added.count, 7);
    EXPECT_TRUE(world.splitStack("hero", 0, 2) && world.moveStack("hero", 2, 1) &&
                world.activateItem("hero", 0));
    EXPECT_EQ(world.inventory("hero"), (Inventory{Stack{"potion", 2}, Stack{"potion", 4}, {}}));
    EXPECT_TRUE(world.addItem("hero", "cap") && world.equipItem("hero", 2));
    EXPECT_EQ(world.equipment("hero"), (Equipment{{"head", {"cap"}}}));
    EXPECT_TRUE(world.unequipItem("hero", "head") && world.dropItem("hero", 1, 3) &&
                world.removeItem("hero", "potion"));
    EXPECT_EQ(world.countItem("hero", "potion"), 2);
    EXPECT_TRUE(world.hasItem("hero", "cap"));
    EXPECT_EQ(world.run(Step("count potion")).value, "2");
    EXPECT_NE(world.aiTree().find("carrying Potion ×1"), std::string::npos);
    EXPECT_EQ(world.actions().front(), "use Potion");
}

TEST(Api, RefusalsAreValuesAndErrorsThrow) {
    World world = armoury();
    const std::string before = world.dumpState();
    EXPECT_EQ(world.moveStack("hero", 0, 1).reason, "empty-slot");
    EXPECT_EQ(world.moveStack("hero", -1, 1).reason, "no-such-slot");
    EXPECT_EQ(world.removeItem("hero", "cap").message, "needs 1 cap, has 0");
    EXPECT_EQ(errorOf([&] { world.addItem("hero", "potion", 0); }), "bad-count");
    EXPECT_EQ(errorOf([&] { world.addItem("hero", "hat"); }), "unknown-item");
    EXPECT_EQ(errorOf([&] { world.addItem("nobody", "cap"); }), "unknown-entity");
    EXPECT_EQ(errorOf([&] { world.addItem("hero", "cap", 1, "{"); }), "bad-argument");
    EXPECT_EQ(errorOf([&] { world.play(Step("add cap")); }), "not-allowed");
    EXPECT_EQ(errorOf([] { const Step step("move"); }), "syntax");
    EXPECT_EQ(errorOf([] { World::parse("items: 3"); }), "bad-file");
    EXPECT_EQ(world.dumpState(), before);
}

TEST(Api, AnItemThatFailsToRegisterLeavesItsIdFree) {
    World world = armoury();
    EXPECT_EQ(errorOf([&] { world.registerItem({"cap"}); }), "bad-argument");
    EXPECT_EQ(errorOf([&] { world.registerItem({"helm", "Helm", 0}); }), "bad-argument");
    world.registerItem({.id = "helm", .more = R"({"extends": "cap"})"});
    EXPECT_TRUE(world.run(Step(R"({"verb": "add", "item": "helm"})")) && world.equipItem("hero", 0, "head"));
}

TEST(Api, SubscribersHearEachCommitOnce) {
    World world = armoury();
    std::vector<Commit> heard;
    Subscription subscription = world.subscribe([&](Commit commit) { heard.push_back(std::move(commit)); });
    for (const char* step : {"begin", "add potion 2", "use potion", "commit", "begin", "add cap", "rollback",
                             "remove cap", "count potion"}) {
        world.run(Step(step));
    }
    ASSERT_EQ(heard.size(), 1U);
    ASSERT_EQ(heard[0].changes.size(), 1U);
    EXPECT_EQ(heard[0].changes[0].after, (Stack{"potion", 1}));
    EXPECT_EQ(heard[0].events.at(0).type, "used");
    world.run(Step("undo"));
    EXPECT_EQ(heard.at(1).changes.at(0).after, std::nullopt);
    subscription.unsubscribe();
    world.addItem("hero", "cap");
    EXPECT_EQ(heard.size(), 2U);
}

TEST(Api, WatchersAreCalledOnlyForTheirOwnChange) {
    World world = armoury();
    std::vector<std::int64_t> counts;
    int bagChanges = 0;
    const Subscription potions =
        world.watchItemCount("hero", "potion", [&](std::int64_t count) { counts.push_back(count); });
    const Subscription bag =
        world.watchInventory("hero", [&](const Inventory& /*inventory*/) { ++bagChanges; });
    world.addItem("hero", "potion", 2);
    world.moveStack("hero", 0, 1);
    world.run(Step("wait 1"));
    world.declareInventory("hero", 4);
    world.dropItem("hero", 1);
    EXPECT_EQ(counts, (std::vector<std::int64_t>{2, 0}));
    EXPECT_EQ(bagChanges, 4);
}

TEST(Api, ACallbackMayReadButNotStep) {
    World world = armoury();
    std::string error;
    Subscription once;
    once = world.subscribe([&](const Commit& /*commit*/) {
        EXPECT_EQ(world.countItem("hero", "cap"), 1);
        error = errorOf([&] { world.addItem("hero", "cap"); });
        once.unsubscribe();
    });
    world.addItem("hero", "cap");
    EXPECT_EQ(error, "not-allowed");
    EXPECT_TRUE(world.addItem("hero", "cap"));
}

TEST(Api, AGameKeepsItsOwnSave) {
    const Stack rolled{"cap", 1, R"({"modifiers":{"speed":{"flat":2}}})"};
    EXPECT_EQ(Stack::fromSave(rolled.toSave()), rolled);
    EXPECT_EQ(errorOf([] { Stack::fromSave(R"({"item": "cap", "count": 0})"); }), "bad-argument");
    World world = armoury();
    EXPECT_EQ(world.restoreInventory("hero", {Stack{"relic"}, Stack{"potion", 6}}).size(), 2U);
    EXPECT_TRUE(world.restoreEquipment("hero", {{"head", rolled}}).empty());
    EXPECT_TRUE(world.restoreEquipment("hero", {{"head", rolled}}).empty());
    EXPECT_EQ(world.countItem("hero", "potion"), 6);
    EXPECT_TRUE(world.run(Step("expect stat speed == 2")));
}

TEST(Api, ClonesRunOnSeparateThreads) {
    World original = World::load(SATCHEL_FIXTURES "/adventure.yaml");
    const Step reload("reload");
    const Step reset("reset");
    const auto wander = [&](World& world) {
        for (std::size_t count = 1; count <= 150; ++count) {
            const std::vector<std::string> actions = world.actions();
            world.play(Step(actions.at(count * 7 % actions.size())));
            if (count % 20 == 0) {
                world.run(count == 60 ? reset : reload);
            }
        }
    };
    World first = original.clone();
    World second = original.clone();
    std::thread one([&] { wander(first); });
    std::thread other([&] { wander(second); });
    wander(original);
    one.join();
    other.join();
    EXPECT_EQ(first.hash(), original.hash());
    EXPECT_EQ(second.dumpState(), original.dumpState());
}

}  // namespace
}  // namespace satchel::test
