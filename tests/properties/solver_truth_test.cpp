#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "analysis/solver/solving.hpp"
#include "base/numbers.hpp"
#include "model/undoing.hpp"
#include "rules/counting.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/dice.hpp"
#include "support/generated_puzzle.hpp"
#include "support/generated_scene.hpp"
#include "support/plain_search.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

struct PlainAnswers {
    /// For each goal that it has reached: in how many steps, and which.
    std::map<std::string, std::pair<std::size_t, std::string>> plans;
    bool isComplete = false;
};

PlainAnswers answerPlainly(Session& session, const Words& goals, Reach reach) {
    constexpr std::size_t mostStates = 200;
    std::vector<Condition> conditions;
    std::ranges::transform(goals, std::back_inserter(conditions),
                           [](const std::string& goal) { return parseCondition(goal); });
    PlainAnswers answers;
    answers.isComplete = searchPlainly(session, reach, mostStates, [&](std::size_t steps, const Words& plan) {
        for (std::size_t index = 0; index < goals.size(); ++index) {
            if (session.isReached(conditions[index], session.player())) {
                answers.plans.try_emplace(goals[index], steps, joinWith(plan, "; "));
            }
        }
    });
    return answers;
}

TEST(SolverTruth, AgreesWithAPlainSearchOfEveryStep) {
    std::map<std::string_view, int> tally;
    for (const std::uint64_t seed : seeds(14)) {
        const auto [scene, goals] = generatePuzzle(seed);
        if (!loadError(toJson(scene)).empty()) {
            continue;
        }
        Game game(toJson(scene));
        const PlainAnswers own = answerPlainly(game.session(), goals, Reach::ownSlots);
        const PlainAnswers any = answerPlainly(game.session(), goals, Reach::anySlot);
        for (const std::string& goal : goals) {
            const Solution solution = solved(game, goal, {.states = 10'000});
            const bool isFound = solution.status == Solution::Status::found;
            const PlainAnswers& plain = isFound ? own : any;
            SCOPED_TRACE(
                formatted("seed {}, {}: {} in {}", seed, goal, toJson(solution.toValue()), toJson(scene)));
            if (const auto way = plain.plans.find(goal); way != plain.plans.end()) {
                EXPECT_TRUE(isFound && (!solution.isProvedShortest || solution.steps <= way->second.first))
                    << way->second.second;
            } else if (plain.isComplete && !isFound) {
                EXPECT_EQ(solution.statusName(), "impossible");
            }

            ++tally[isFound && !solution.isProvedShortest ? "unproved" : solution.statusName()];
        }
    }
    RecordProperty("answers", fmt::format("{}", tally));
    EXPECT_GT(tally["found"], 30);
    EXPECT_GT(tally["impossible"], 30);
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
        if (thing.isDead()) {
            truths.push_back("dead " + thing.id);
        }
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
