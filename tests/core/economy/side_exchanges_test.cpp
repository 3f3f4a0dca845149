#include "economy/side_exchanges.hpp"

#include <gtest/gtest.h>

#include "session/session.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

TEST(SideExchanges, StateWhatIsKeptGivenAndRolled) {
    Game game(R"(
items:
  ruby: {gem: {}, maxStack: 9}
  ring: {sockets: 1}
  kit: {entity: {inventory: {contents: [{item: ruby, count: 2}, {table: gems, count: 3}]}}}
  wand: {hooks: {use: ['if has ruby then add ring data={"sockets": [{"item": "ruby"}]}', roll gems]}}
lootTables: {gems: {entries: [ruby]}}
)");
    const core::World& world = game.session().world();
    const auto item = [&](const char* id) { return world.catalog().findItem(id); };

    const core::Exchange unpacking = exchangeOfUnpacking(*world[item("kit")].entity);
    ASSERT_EQ(unpacking.gives.size(), 1U);
    EXPECT_EQ(unpacking.gives.front().count, 2);
    ASSERT_EQ(unpacking.rolls.size(), 1U);
    EXPECT_EQ(unpacking.rolls.front().times, 3);

    const core::HookSteps& steps = world[item("wand")].hooks.at(core::ItemHook::use);
    EXPECT_EQ(exchangeOfHookStep(world, *steps.back().form).rolls.size(), 1U);
    EXPECT_EQ(exchangeOfHookStep(world, *steps.front().form).gives.at(0).data->sockets.at(0).item,
              item("ruby"));
}

}  // namespace
}  // namespace satchel::test
