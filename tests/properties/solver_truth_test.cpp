#include <gtest/gtest.h>

#include "model/undoing.hpp"
#include "rules/counting.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "solver/solving.hpp"
#include "support/dice.hpp"
#include "support/generated_puzzle.hpp"
#include "support/generated_scene.hpp"
#include "support/plain_search.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TEST(SolverTruth, AgreesWithAPlainSearchOfEveryStep) {
    std::map<std::string_view, int> tally;
    for (const std::uint64_t seed : seeds(120)) {
        const Value scene = generatePuzzle(seed);
        if (!loadError(toJson(scene)).empty()) {
            continue;
        }
        Game game(toJson(scene));
        Session& session = game.session();
        const Solution solution = solved(game, scene["goal"].text(), {.states = 20'000});
        const bool isFound = solution.status == Solution::Status::found;
        const PlainResult plain = searchPlainly(session, isFound ? Reach::ownSlots : Reach::anySlot, 150,
                                                [&] { return session.isGoalReached(); });
        SCOPED_TRACE(formatted("seed {}: {}\nsolver: {}\nplain: {}", seed, toJson(scene),
                               toJson(solution.toValue()), joinWith(plain.plan.value_or(Words()), "; ")));
        if (plain.plan) {
            EXPECT_TRUE(isFound);
            EXPECT_TRUE(!isFound || !solution.isProvedShortest || solution.steps <= plain.steps);
        } else if (plain.isComplete && !isFound) {
            EXPECT_EQ(solution.statusName(), "impossible");
        }
        ++tally[isFound && !solution.isProvedShortest ? "unproved" : solution.statusName()];
    }
    EXPECT_GT(tally["found"], 25);
    EXPECT_GT(tally["impossible"], 25);
    EXPECT_LT((tally["unknown"] + tally["unproved"]) * 10, tally["found"] + tally["impossible"]);
}

/// Conditions that hold now.
Words truthsOf(const Session& session) {
    const World& world = session.world();
    const Entity& hero = world[session.player()];
    Words truths = {
        "at " + world[hero.at].id, formatted("coins >= {}", hero.wallet->coins),
        formatted("health >= {}", hero.health->current),
        formatted("stat damage >= {}", formatNumber(statValue(world, session.player(), "damage")))};
    for (const EntityId entity : world.entitiesById()) {
        const Entity& thing = world[entity];
        std::map<ItemId, int> counts;
        for (const ContainerId id : thing.isMade ? Order() : thing.containers().all) {
            world.forEachStack(id, [&](int /*index*/, const Stack& stack) {
                const std::string item = inQuotes(world[stack.item].id);
                truths.push_back(
                    world[id].isWorn() && &thing == &hero
                        ? "wearing " + item
                        : formatted("has {} {} in {}", item, counts[stack.item] += stack.count, thing.id));
            });
        }
        truths.insert(truths.end(), thing.isDead() ? 1 : 0, "dead " + thing.id);
    }
    return truths;
}

TEST(SolverTruth, NeverRulesOutWhatRandomPlayHasDone) {
    int checked = 0;
    for (const std::uint64_t seed : seeds(25)) {
        Game game(toJson(generateScene({.seed = seed})));
        Session& session = game.session();
        Dice dice(seed);
        // Each goal, with the steps after which it first held.
        std::map<std::string, std::pair<std::size_t, std::string>> goals;
        {
            const Undoing undoing(session.world());
            Trials trials(session, session.player());
            std::string played;
            for (std::size_t steps = 0; steps < 25; ++steps) {
                for (const std::string& truth : truthsOf(session)) {
                    if (session.isReached(parseCondition(truth), session.player())) {
                        goals.try_emplace(truth, steps, played);
                    }
                }
                Words legal = legalActions(session, session.player());
                std::erase_if(legal, [&](const std::string& step) {
                    return (step.starts_with("put") || step.starts_with("drop")) && !dice.oneIn(8);
                });
                const std::string step = legal.empty() ? "wait 1" : dice.pick(legal);
                ASSERT_TRUE(trials.playText(step)) << step;
                played += step + "; ";
            }
        }
        for (const auto& [goal, way] : goals) {
            const Solution solution = solved(game, goal, {.states = 300});
            SCOPED_TRACE(formatted("seed {}: {}\nplayed: {}\nsolver: {}", seed, goal, way.second,
                                   toJson(solution.toValue())));
            EXPECT_NE(solution.statusName(), "impossible");
            EXPECT_TRUE(!solution.isProvedShortest || solution.steps <= way.first);
            checked += way.first > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(checked, 100);
}

}  // namespace
}  // namespace satchel::test
