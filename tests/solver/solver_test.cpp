#include <gtest/gtest.h>

#include "base/numbers.hpp"
#include "fuzzer/random_steps.hpp"
#include "language/condition_parser.hpp"
#include "solver/linear_program.hpp"
#include "solver/solver.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

Solution solved(Game& game, const std::string& goal, const SearchLimits& limits = {}) {
    const std::string before = game.session().hash();
    Solution solution = solve(game.session(), game.session().player(), parseCondition(goal), limits);
    EXPECT_EQ(game.session().hash(), before);
    if (solution.status == Solution::Status::found) {
        Session replay = game.session();
        for (const std::string& step : solution.plan) {
            EXPECT_TRUE(replay.runText(step, Role::player).isDone()) << step;
        }
        EXPECT_TRUE(replay.isReached(parseCondition(goal), replay.player())) << joinWith(solution.plan, "; ");
    }
    return solution;
}

constexpr const char* smithy = R"(
items:
  nugget: {maxStack: 64}
  ingot: {maxStack: 64}
  block: {maxStack: 64}
  anvil: {}
  bars: {maxStack: 64}
recipes:
  melt: {inputs: [{item: nugget, count: 9}], outputs: [ingot]}
  chip: {inputs: [ingot], outputs: [{item: nugget, count: 9}]}
  press: {inputs: [{item: ingot, count: 9}], outputs: [block]}
  cut: {inputs: [block], outputs: [{item: ingot, count: 9}]}
  anvil: {inputs: [{item: block, count: 3}, {item: ingot, count: 4}], outputs: [anvil]}
  bars: {inputs: [{item: ingot, count: 400}], outputs: [{item: bars, count: 16}]}
entities:
  hero: {inventory: {slots: 64}}
)";

TEST(Solver, FindsTheFewestCrafts) {
    Game game(smithy);
    game.run("add ingot 30\nadd nugget 9");
    EXPECT_EQ(solved(game, "has anvil").plan.size(), 5U);
    EXPECT_EQ(solved(game, "has ingot").plan, Words{});
}

TEST(Solver, ProvesByCountingWhatHasTooManyStatesToList) {
    Game game(smithy);
    game.run("add ingot 399\nadd nugget 8");
    EXPECT_EQ(solved(game, "has bars", {.states = 2000}).statusName(), "impossible");
    game.run("add nugget");
    EXPECT_EQ(solved(game, "has bars").plan, (Words{"craft melt", "craft bars"}));
}

TEST(Solver, NamesTheIngredientsThatMatter) {
    Game game(R"(
items: {oak: {maxStack: 9, tags: [wood]}, ash: {maxStack: 9, tags: [wood]}, stick: {}, sign: {}}
recipes:
  stick: {inputs: [{tag: wood}], outputs: [stick]}
  sign: {inputs: [stick, oak], outputs: [sign]}
entities: {hero: {inventory: {contents: [oak, ash]}}}
)");
    EXPECT_EQ(solved(game, "has sign").plan, (Words{"craft stick using=ash", "craft sign"}));
}

TEST(Solver, WaitsForATickAndMakesRoom) {
    Game game(R"(
items: {egg: {}, rock: {}}
tickSeconds: 5
entities:
  hero: {character: {bagSlots: 1}, inventory: {contents: [rock]}}
  nest: {holder: {canPutInto: false}, inventory: {slots: 1}, hooks: {tick: [add egg]}}
)");
    EXPECT_EQ(solved(game, "has egg").plan, (Words{"drop rock", "wait 5", "take egg from nest"}));
}

TEST(Solver, DropsOnlyAsMuchJunkAsItMust) {
    Game game(smithy);
    game.run("resize 40\nadd ingot 40\nadd bars 2496");
    const Solution solution = solved(game, "has anvil", {.states = 2000});
    EXPECT_EQ(solution.plan.size(), 5U);
    EXPECT_TRUE(solution.isProvedShortest);
    EXPECT_EQ(solved(game, "coins >= 1", {.states = 2000}).statusName(), "impossible");
}

TEST(Solver, SaysUnknownAtItsLimit) {
    Game game("include: [adventure.yaml]");
    const std::string goal = game.value("goal").text();
    EXPECT_EQ(solved(game, goal, {.states = 10}).statusName(), "unknown");
    EXPECT_EQ(solved(game, goal).statusName(), "found");
}

TEST(Pricing, ProvesOnlyWhatIsSo) {
    const Conversion melt{{}, {{{0}, 9}}, {{1, 1}}};
    const Conversion chip{{}, {{{1}, 1}}, {{0, 9}}};
    const Conversion generousChip{{}, {{{1}, 1}}, {{0, 10}}};
    const std::array<Conversion::Input, 1> threeIngots = {{{{1}, 3}}};
    EXPECT_TRUE(isBeyondMeans(threeIngots, std::array{&melt, &chip}, std::array{8, 2}));
    EXPECT_FALSE(isBeyondMeans(threeIngots, std::array{&melt, &chip}, std::array{9, 2}));
    EXPECT_FALSE(isBeyondMeans(threeIngots, std::array{&melt, &generousChip}, std::array{0, 1}));
}

/// A few items, recipes and things, with a bag that is often too small.
std::string randomPuzzle(RandomSteps& random) {
    const auto item = [&] { return formatted("i{}", random.below(4)); };
    const auto stack = [&] { return formatted("{{item: {}, count: {}}}", item(), 1 + random.below(2)); };
    const auto sometimes = [&](std::size_t oneIn, const std::string& text) {
        return random.below(oneIn) == 0 ? text : "";
    };
    const std::array<std::string, 6> traits = {
        "",
        "tags: [key]",
        "tags: [key], use: {consume: true}",
        "equip: {slot: head}",
        "salvage: [i0]",
        "use: {effects: [{type: heal, amount: 1}], cooldownSeconds: 1}"};
    std::string scene = "items:\n";
    for (int index = 0; index < 4; ++index) {
        const std::size_t maxStack = 2 + random.below(2);
        scene += formatted("  i{}: {{maxStack: {}, {}}}\n", index, maxStack,
                           traits.at(random.below(traits.size())));
    }
    scene += "recipes:\n";
    for (int index = 0; index < 2; ++index) {
        const std::string first = stack();
        const std::string one = item();
        const std::string choice = sometimes(2, formatted(", {{any: [{}, {}]}}", one, item()));
        scene += formatted("  r{}: {{inputs: [{}{}], outputs: [{}]}}\n", index, first, choice, item());
    }
    const std::size_t slots = 1 + random.below(3);
    scene += formatted(
        "entities:\n  hero: {{at: hall, character: {{bagSlots: {}}}, health: {{current: 1, maximum: 3}}, "
        "inventory: "
        "{{contents: [{}]}}}}\n",
        slots, stack());
    scene += sometimes(2, formatted("  pile: {{at: hall, loot: {}}}\n", stack()));
    scene += random.below(3) > 0 ? "  hall: {place: }\n"
                                 : formatted(
                                       "  hall: {{place: {{exits: {{out: yard}}}}}}\n  yard: {{place: "
                                       "{{exits: {{back: hall}}}}}}\n  far: {{at: yard, loot: {}}}\n",
                                       stack());
    const std::string lock = sometimes(2, "lock: {accepts: key}, ");
    const std::array<std::string, 4> hooks = {
        "open: [if health > 1 then add i3 to $actor, damage 1 to $actor]",
        "open: [remove i0 from $actor, add i2 2 to $actor]", "tick: [add i3]",
        "close: [remove i1 2 from $actor, add i2]"};
    const std::string hook = sometimes(2, "hooks: {" + hooks.at(random.below(hooks.size())) + "}, ");
    return scene +
           formatted("  box: {{at: hall, container: {{}}, {}{}inventory: {{slots: 1, contents: [{}]}}}}\n",
                     lock, hook, item());
}

TEST(Solver, PruningAgreesWithASearchThatHasNone) {
    constexpr auto goals = std::to_array<const char*>(
        {"has i3", "has i2 2", "has i0 and has i1", "wearing i1 and has i2", "health >= 3",
         "count i1 == 1 and not has i0", "has i3 2 or has i2 3", "/entities/box/container/open == true"});
    std::map<std::string_view, int> tally;
    // Set SATCHEL_PUZZLES for a longer run.
    const char* asked = std::getenv("SATCHEL_PUZZLES");  // NOLINT(concurrency-mt-unsafe)
    const auto puzzles = static_cast<std::uint64_t>(parseDigits(asked != nullptr ? asked : "").value_or(150));
    for (std::uint64_t seed = 1; seed <= puzzles; ++seed) {
        RandomSteps random(seed, Role::player);
        const std::string scene = randomPuzzle(random);
        const std::string goal = goals.at(random.below(goals.size()));
        Game game(scene);
        const Solution plain = solved(game, goal, {.states = 400, .prunes = false});
        ++tally[plain.statusName()];
        if (plain.status != Solution::Status::unknown) {
            const Solution pruned = solved(game, goal);
            ASSERT_EQ(pruned.statusName(), plain.statusName()) << goal << '\n' << scene;
            ASSERT_EQ(pruned.plan.size(), plain.plan.size()) << goal << '\n' << scene;
        }
    }
    EXPECT_GT(tally["found"], 25);
    EXPECT_GT(tally["impossible"], 25);
}

TEST(Solver, UsesAnItemThatOnlyAHookMakesWorthUsing) {
    Game game(R"(
items: {purse: {use: {consume: true, effects: [{type: coins, amount: 5}]}}, toy: {}}
entities:
  hero: {character: {}, wallet: {}, inventory: {contents: [purse]}}
  machine: {container: {}, hooks: {open: [pay -3 to $actor, add toy to $actor]}}
)");
    EXPECT_EQ(solved(game, "has toy").plan, (Words{"use purse", "open machine"}));
    EXPECT_EQ(solved(game, "near loot").plan, Words{"drop purse"});
}

TEST(Solver, CountsChoicesOfIngredientsAgainstItsLimit) {
    std::string items;
    std::string contents;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        items += formatted("herb-{}: {{tags: [herb]}}, ", letter);
        contents += formatted("herb-{}, ", letter);
    }
    Game game(formatted(
        "items: {{{}tea: }}\nrecipes: {{tea: {{inputs: [{{tag: herb, count: 13}}], outputs: [tea]}}}}\n"
        "entities: {{hero: {{inventory: {{slots: 26, contents: [{}]}}}}}}",
        items, contents));
    EXPECT_EQ(solved(game, "fact nothing", {.states = 100}).statusName(), "unknown");
}

}  // namespace
}  // namespace satchel::test
