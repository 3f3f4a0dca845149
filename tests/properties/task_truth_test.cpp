#include <gtest/gtest.h>

#include "api/product.hpp"
#include "evaluation/built_in_agents.hpp"
#include "serialization/json.hpp"
#include "support/generated_scene.hpp"
#include "support/plain_search.hpp"
#include "tasks/task_generator.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TaskOpener openerOver(const std::string& fixture) {
    const auto loader = makeSharedLoader();
    return {loader, fixture.empty() ? SceneDocument() : loader->read(SATCHEL_FIXTURES "/" + fixture)};
}

/// Against every step that a player could send, those on others' slots too.
void checkAnswers(const std::string& fixture, std::uint64_t count) {
    const TaskOpener opener = openerOver(fixture);
    const TaskGenerator generator(opener, {.length = Range{2, 4}, .impossible = 0.25});
    int confirmed = 0;
    for (const std::uint64_t index : seeds(count)) {
        const Value task = generator.make(index);
        Environment game = opener.open(task);
        std::optional<std::int64_t> fewest;
        searchPlainly(game.session(), Reach::anySlot, 120, [&](std::size_t steps, const Words& /*plan*/) {
            fewest = !fewest && game.isDone() ? std::optional<std::int64_t>(steps) : fewest;
        });
        confirmed += fewest ? 1 : 0;
        ASSERT_TRUE(!fewest || fewest == game.session().settings().task->optimal) << toJson(task);
    }
    EXPECT_GT(confirmed, 0);
}

TEST(TaskTruth, NoPlayBeatsTheAnswerOfAnInventedWorld) {
    checkAnswers("", 8);
}

TEST(TaskTruth, NoPlayBeatsTheAnswerOverACatalog) {
    checkAnswers("errand.yaml", 2);
}

TEST(GeneratedTasks, AreWonInTheirOptimalStepsAndHaveEveryKindOfPuzzle) {
    const TaskOpener opener = openerOver("");
    const TaskGenerator generator(opener, {.length = Range{8, 14}, .impossible = 0.2});
    std::set<std::string> verbs;
    for (const std::uint64_t index : seeds(40)) {
        const Value task = generator.make(index);
        Environment game = opener.open(task);
        const TaskResult result = playTask(game, {"t"}, builtInAgent("oracle"));
        ASSERT_EQ(std::pair(result.outcome, result.steps),
                  std::pair(std::optional(TaskOutcome::won), result.optimal.value_or(1)))
            << toJson(task);
        EXPECT_EQ(task["task"]["maxSteps"], Value(76));
        for (const Turn& turn : result.turns) {
            verbs.emplace(splitAtBlanks(turn.said).front());
        }
    }
    EXPECT_EQ(verbs, (std::set<std::string>{"buy", "craft", "drop", "give-up", "go", "hit", "learn", "open",
                                            "sell", "take", "use"}));
}

TEST(GeneratedTasks, OfTheHardTierAreWonByTheirPlanAndNotByTheGreedyAgent) {
    const TaskOpener opener = openerOver("");
    const TaskGenerator generator(opener,
                                  {.length = Range{10, 14}, .impossible = 0.25, .tier = TaskTier::hard});
    for (const std::uint64_t index : seeds(8)) {
        const Value task = generator.make(index);
        Environment game = opener.open(task);
        Environment rival = game.clone();
        const TaskResult result = playTask(game, {"t"}, builtInAgent("oracle"));
        ASSERT_EQ(std::pair(result.outcome, result.steps),
                  std::pair(std::optional(TaskOutcome::won), result.optimal.value_or(1)))
            << toJson(task);
        EXPECT_EQ(task["task"]["maxSteps"], Value(20));
        EXPECT_NE(playTask(rival, {"t"}, builtInAgent("greedy")).outcome, TaskOutcome::won);
    }
}

}  // namespace

}  // namespace satchel::test
