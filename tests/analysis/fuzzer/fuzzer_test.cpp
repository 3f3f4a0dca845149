#include <gtest/gtest.h>

#include "fuzzer/fuzzer.hpp"
#include "language/condition_parser.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr const char* leakyMint = R"(
items:
  dust: {maxStack: 50}
  coin: {maxStack: 50, salvage: [{item: dust, count: 4}]}
recipes:
  coin: {inputs: [{item: dust, count: 3}], outputs: [coin]}
entities:
  hero: {character: {}, inventory: {contents: [{item: dust, count: 3}]}}
  box: {holder: {}}
)";

TEST(Fuzzer, ShrinksAFailureToItsEssence) {
    Game game(leakyMint);
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const auto failure = fuzz(game.session(), {seed, 5000, {parseCondition("count dust <= 3")}});
        ASSERT_TRUE(failure);
        ASSERT_EQ(failure->script.size(), 3U) << joinWith(failure->script, "; ");
        EXPECT_EQ(failure->script.back(), "expect count dust <= 3");
    }
}

TEST(Fuzzer, AccountsForTheGemsThatAComponentBrings) {
    Game game(R"(
components: {jewelled: {item: sword, data: {sockets: [ruby]}}}
items: {ruby: {gem: {}}, sword: {sockets: 1}, wand: {hooks: {use: [attach blade jewelled]}}}
entities: {hero: {character: {}, inventory: {contents: [wand]}}, blade: {item: sword}}
)");
    EXPECT_FALSE(fuzz(game.session(), {1, 200}));
}

TEST(Fuzzer, AnInvariantThatIsFalseAtTheStartNeedsNoStep) {
    Game game(leakyMint);
    EXPECT_EQ(fuzz(game.session(), {1, 10, {parseCondition("has coin")}}).value().script,
              Words{"expect has coin"});
}

}  // namespace
}  // namespace satchel::test
