#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

constexpr const char* trapRoom = R"(
items: {gem: {}}
entities:
  hero: {character: {}, at: hall}
  hall: {place: {}}
  vault: {place: {}}
  safe: {at: vault, holder: {}}
  pit: {at: hall, container: {}, hooks: {open: [despawn $actor, despawn $self, say Gone.]}}
  dud: {at: hall, container: {}, hooks: {open: [despawn $actor, open safe]}}
  swap:
    at: hall
    container: {}
    hooks: {open: [despawn $actor, 'spawn spy {"at": "vault"}', add gem to safe]}
)";

TEST(VanishingActor, HooksGoOnWithoutHer) {
    Game game(trapRoom);
    EXPECT_EQ(game.outcomeAsPlayer("open dud"), "refused no-effect");
    EXPECT_EQ(game.outcomeAsPlayer("open pit"), "ok");
    EXPECT_EQ(game.outcomeAsPlayer("look"), "error unknown-entity");
}

TEST(VanishingActor, SheDoesNotSeeThroughWhatIsMadeAfterHer) {
    Game game(trapRoom);
    EXPECT_EQ(game.askAsPlayer("open swap")["changes"], Value());
    EXPECT_EQ(game.stacks("safe"), "0: gem ×1");
}

}  // namespace
}  // namespace satchel::test
