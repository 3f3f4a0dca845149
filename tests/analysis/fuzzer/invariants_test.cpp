#include "fuzzer/invariants.hpp"

#include <gtest/gtest.h>

#include "rules/placement.hpp"
#include "session/call.hpp"
#include "session/opening.hpp"
#include "support/game.hpp"
#include "verbs/rows.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr const char* watchedScene = R"(
items:
  ore: {maxStack: 5, weight: 1}
  plank: {width: 2}
  bell: {hooks: {use: [mint]}}
  purse: {hooks: {use: [embezzle]}}
  pouch: {entity: {inventory: {slots: 1}}}
entities:
  hero:
    health: 5
    wallet: {coins: 3}
    inventory: {slots: 5, maxWeight: 2, contents: [{item: ore, count: 2}, bell, purse, pouch]}
    sections: {tray: {grid: {columns: 3, rows: 1}, contents: [plank]}}
  pile: {loot: ore}
)";

SlotRef firstSlot(const Call& call) {
    return {call.act.self().containers().inventory, 0};
}

void addOneCopy(World& world, SlotRef slot) {
    world.setSlot(slot, world[slot].withCount(world[slot].count + 1));
}

bool mint(Call& call) {
    call.world().update(call.world().findEntity("pile"), [](Entity& pile) { ++pile.loot->count; });
    return true;
}

bool embezzle(Call& call) {
    call.world().update(call.act.actor(), [](Entity& actor) { --actor.wallet->coins; });
    return true;
}

bool overload(Call& call) {
    addOneCopy(call.world(), firstSlot(call));
    return true;
}

bool waver(Call& call) {
    static int calls = 0;
    call.act.outcome.count = ++calls;
    return true;
}

/// The second time that it runs, it takes back the step before it.
bool sulk(Call& call) {
    static int calls = 0;
    if (++calls % 2 == 0) {
        call.session().rewindTo(Mark{static_cast<std::uint64_t>(call.world().mark()) - 1});
    }
    return call.act.refuse(Code::noEffect, "no");
}

/// Satchel's verbs, and some that break its promises.
Session rogueSession() {
    static constexpr auto rogues = std::to_array<VerbRow>({{"mint", Audience::player, mint, "", ""},
                                                           {"embezzle", Audience::player, embezzle, "", ""},
                                                           {"overload", Audience::player, overload, "", ""},
                                                           {"waver", Audience::player, waver, "", ""},
                                                           {"sulk", Audience::player, sulk, "", ""}});
    static const Language language(std::to_array<VerbGroup>(
        {{"", rogues}, {"", useVerbs()}, {"", playerQuestionVerbs()}, {"", healthAndCoinVerbs()}}));
    SceneLoader loader(language);
    Words warnings;
    return openScene(loader, loader.parse(watchedScene, "scene.yaml"), {}, warnings);
}

std::string faultOf(const std::string& step) {
    Session session = rogueSession();
    EXPECT_EQ(runAndCheck(session, "pay 1", Role::author), std::nullopt);
    return runAndCheck(session, step, Role::player).value_or("");
}

TEST(Invariants, NoticeCopiesAndCoinsThatNoRuleMade) {
    EXPECT_EQ(faultOf("mint"), "copies were made or lost by no rule: ore +1");
    EXPECT_EQ(faultOf("embezzle"), "coins were made or lost by no rule: -1");
}

TEST(Invariants, NoticeTheSameInAHook) {
    EXPECT_EQ(faultOf("use bell"), "copies were made or lost by no rule: ore +1");
    EXPECT_EQ(faultOf("use purse"), "coins were made or lost by no rule: -1");
}

TEST(Invariants, NoticeWeightThatRisesPastItsLimit) {
    EXPECT_EQ(faultOf("overload"), "the weight of hero inventory rose past its limit");
}

TEST(Invariants, NoticeThatCanWasWrong) {
    EXPECT_EQ(faultOf("waver"), R"(can gave {"ok":true,"count":1}, but the step gave {"ok":true,"count":2})");
}

TEST(Invariants, NoticeARefusalThatChangesTheWorld) {
    EXPECT_EQ(faultOf("sulk"), "a refusal changed the world");
}

std::string unsoundAfter(const std::function<void(World&, const Storage&)>& damage) {
    Session session = rogueSession();
    EXPECT_EQ(findUnsoundState(session.world()), std::nullopt);
    damage(session.world(), Storage(session.world()[session.player()].containers()));
    return findUnsoundState(session.world()).value_or("");
}

TEST(Invariants, NoticeAnUnsoundContainer) {
    EXPECT_EQ(unsoundAfter([](World& world, const Storage& own) {
                  world.setSlot({own.inventory, 0}, world[own.inventory][0].withCount(6));
              }),
              "hero inventory 0 is over its maxStack");
    EXPECT_EQ(unsoundAfter([](World& world, const Storage& own) {
                  world.setSlot({own.all[1], 1}, Stack(world[own.all[1]][0]), {2, 1, 2, 1, false});
              }),
              "hero tray s2 overlaps another stack or the edge");
    EXPECT_EQ(unsoundAfter([](World& world, const Storage& own) {
                  world.update(own.inventory, [](Container& bag) { bag.addWeight(1); });
              }),
              "hero inventory has a wrong weight");
    EXPECT_EQ(unsoundAfter([](World& world, const Storage& /*own*/) {
                  world.update(world.findEntity("pouch-1"), [](Entity& pouch) { pouch.heldIn = {}; });
              }),
              "hero inventory 3 holds an entity that is elsewhere");
}

TEST(Invariants, NoticeAnUnsoundEntity) {
    EXPECT_EQ(unsoundAfter([](World& world, const Storage& own) {
                  world.setSlot({own.inventory, 3}, {});
              }),
              "pouch-1 is inside itself, or not in its holder");
    const auto changing = [](const char* id, void (*change)(Entity&)) {
        return unsoundAfter(
            [&](World& world, const Storage& /*own*/) { world.update(world.findEntity(id), change); });
    };
    const std::string fault = " has no place, an empty pile or health out of range";
    EXPECT_EQ(changing("hero", [](Entity& hero) { hero.health->current = 6; }), "hero" + fault);
    EXPECT_EQ(changing("pile", [](Entity& pile) { pile.loot->count = 0; }), "pile" + fault);
    EXPECT_EQ(changing("pile", [](Entity& pile) { pile.at = EntityId(99); }), "pile" + fault);
}

TEST(Invariants, NoticeASnapshotThatDiffersOrDoesNotLoad) {
    Session session = rogueSession();
    World& world = session.world();
    EXPECT_EQ(findSnapshotFault(session), std::nullopt);
    world.update(session.player(), [](Entity& hero) { hero.health->current = 6; });
    EXPECT_EQ(findSnapshotFault(session), "a snapshot gives another hash");
    addOneCopy(world, {world[session.player()].containers().inventory, 1});
    EXPECT_TRUE(findSnapshotFault(session).value_or("").starts_with("a snapshot does not load"));
}

}  // namespace
}  // namespace satchel::test
