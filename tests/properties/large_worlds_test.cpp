#include <gtest/gtest.h>

#include <array>
#include <random>

#include "base/formatted.hpp"
#include "rules/name_lookup.hpp"
#include "session/session.hpp"
#include "support/game.hpp"

// Large containers and crowded places are served by indexes, which must give what a plain search gives.

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr auto lookedUpNames =
    std::to_array<std::string_view>({"ore", "rock", "gem", "pouch", "charm", "odd thing", "trinket"});

std::string crowdedScene() {
    std::string scene = R"(
items:
  filler: {}
  ore: {maxStack: 3, weight: 1, aliases: [rock]}
  gem: {displayName: Trinket, maxStack: 2}
  charm: {displayName: Trinket, unidentified: Odd thing}
  pouch: {weight: 2, entity: {container: {open: true}, inventory: {slots: 2, contents: [ore]}}}
entities:
  hero: {character: {}, inventory: {slots: 200, contents: [pouch, {item: filler, count: 130}, pouch]}}
  crate: {inventory: {slots: 200, contents: [{item: filler, count: 130}, gem]}}
)";
    for (int chest = 0; chest < 34; ++chest) {
        scene += formatted(
            "  c{}: {{container: {{open: {}}}, holder: {{transparent: {}}}, inventory: {{slots: [{}, "
            "null]}}}}\n",
            chest, chest % 3 != 0, chest % 2 == 0,
            chest % 7 == 0   ? "gem"
            : chest % 5 == 0 ? "pouch"
                             : "null");
    }
    return scene;
}

std::string randomCrowdedStep(std::mt19937& random) {
    const auto below = [&](std::size_t bound) { return random() % bound; };
    const std::string item = std::array{"ore", "gem", "pouch", "charm"}.at(below(4));
    const std::array steps = {formatted("add {}", item),
                              formatted("add {} to c{}", item, below(34)),
                              formatted("add ore to pouch-{}", below(9)),
                              formatted("take {}", item),
                              formatted("remove {} 1", item),
                              formatted("put {} in c{}", item, below(34)),
                              formatted("drop {}", item),
                              formatted("move {} {}", below(3), 130 + below(9)),
                              formatted("{} c{}", below(2) == 0 ? "open" : "close", below(34)),
                              formatted("resize {}", 190 + below(20)),
                              std::string("identify charm"),
                              std::string("undo")};
    return steps.at(below(steps.size()));
}

TotalWeight weightBySearch(const World& world, ContainerId container) {
    TotalWeight weight = world[container].ownWeight();
    world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
        weight += stack.entity ? weightBySearch(world, world[stack.entity].containers().inventory) : 0;
    });
    return weight;
}

EntityId firstHolderAmong(const World& world, const std::vector<EntityId>& things, const StackName& name) {
    for (const Sense sense : {Sense::touch, Sense::sight}) {
        for (const EntityId thing : things) {
            if (name.firstHeldBy(thing, world.findEntity("hero"), sense)) {
                return thing;
            }
        }
    }
    return {};
}

void expectIndexesToMatchSearches(const World& world) {
    const EntityId hero = world.findEntity("hero");
    const ContainerId bag = world[hero].containers().inventory;
    ASSERT_TRUE(world[bag].isLong());
    EXPECT_TRUE(world.weightOf(bag) == weightBySearch(world, bag));
    std::vector<EntityId> inView;
    listThingsInView(world, hero, inView);
    for (const std::string_view text : lookedUpNames) {
        const StackName name(world, text, Role::player);
        const auto isIt = [&](int /*index*/, const Stack& stack) { return name.matches(stack); };
        EXPECT_EQ(world.findStack(
                      bag, [&] { return name.key(); }, isIt),
                  world.findStack(bag, isIt))
            << text;
        EXPECT_EQ(firstHolderAmong(world, holdersToSearchFor(world, name, hero), name),
                  firstHolderAmong(world, inView, name))
            << text;
    }
}

TEST(LargeWorlds, IndexesAndCheckpointsFollowRandomPlay) {
    Game game(crowdedScene());
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): the test must play the same steps each time.
    std::vector<std::string> snapshots;
    for (int turn = 0; turn < 300; ++turn) {
        const std::string step = randomCrowdedStep(random);
        SCOPED_TRACE(formatted("step {}: {}", turn, step));
        game.ask(step);
        if (turn % 5 == 0) {
            game.run(formatted("checkpoint at{}", snapshots.size()));
            snapshots.push_back(game.snapshot());
        } else if (turn % 13 == 0) {
            const std::size_t earlier = random() % snapshots.size();
            game.run(formatted("restore at{}", earlier));
            ASSERT_EQ(game.snapshot(), snapshots[earlier]);
        }
        expectIndexesToMatchSearches(game.session().world());
    }
}

TEST(LargeWorlds, AChainOfRequirementsEndsWhereALinkIsMissing) {
    std::string items;
    std::string slots;
    std::string worn;
    for (int link = 0; link < 150; ++link) {
        items += formatted(
            "  i{0}: {{equip: {{slot: ring, requires: {{level: {0}}}, modifiers: {{level: {{flat: "
            "1}}}}}}}}\n",
            link);
        slots += formatted("ring{}, ", link);
        worn += formatted("ring{}: i{}, ", 149 - link, link);
    }
    Game game(formatted(
        "items:\n{}entities:\n  hero: {{character: {{}}, equipment: {{slots: [{}], worn: {{{}}}}}}}", items,
        slots, worn));
    game.run("expect stat level == 150\nunequip i100\nexpect stat level == 100");
    EXPECT_EQ(game.at("hero/inactive").elements().size(), 49U);
}

}  // namespace
}  // namespace satchel::test
