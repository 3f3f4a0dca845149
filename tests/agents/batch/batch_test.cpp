#include <gtest/gtest.h>

#include "batch/batch.hpp"
#include "fuzzer/random_steps.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/agent_game.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

Session taskOf(const std::string& scene) {
    Session session = agentGame(scene).session();
    session.requireEndOfTask();
    return session;
}

TEST(FreeSlots, OfAGridAreItsUncoveredCells) {
    const Session session = taskOf(
        "{items: {plank: {width: 3}}, goal: dead hero, entities: {hero: {inventory: {grid: {columns: 4, "
        "rows: 2}, contents: [plank]}}}}");
    EXPECT_EQ(session.world()[session.world()[session.player()].containers().inventory].freeSlots(), 5);
}

/// A real step, with all its writes, says whether the mask is right.
void checkMasksAlongAWalk(const std::string& scene, std::uint64_t seed, int steps) {
    const std::vector<Session> tasks = {taskOf(scene)};
    const CensusOfTasks census(tasks);
    const ActionTable table(census, tasks.front());
    Session session = tasks.front().independentCopy();
    RandomSteps random(seed, Role::player);
    Sight sight;
    const auto mask = std::make_unique<bool[]>(table.names().size());
    for (int count = 0; count < steps && session.player(); ++count) {
        sight.fill(census, session.world(), session.player());
        table.fillMask(session, sight, {mask.get(), table.names().size()});
        for (std::size_t action = 0; action < table.names().size(); ++action) {
            const Mark start = session.world().mark();
            const bool isDone =
                Trials(session, session.player(), Playing::real).playText(table.names()[action]);
            session.world().rollBackTo(start);
            ASSERT_EQ(mask[action], isDone)
                << "seed " << seed << ", step " << count << ": " << table.names()[action];
        }
        session.runText(random.next(session), Role::player);
    }
}

TEST(GeneratedMasks, AreExact) {
    for (const std::uint64_t seed : seeds(10)) {
        checkMasksAlongAWalk(toJson(generateScene({.seed = seed})), seed, 30);
    }
}

TEST(Masks, AreExactOnTheFixtures) {
    for (const char* name : {"arpg", "errand", "forge", "sandbox", "survival", "town"}) {
        checkMasksAlongAWalk(formatted("{{include: {}.yaml, goal: coins < 0}}", name), 1, 30);
    }
}

TEST(Masks, AreExactWhereNamesCross) {
    checkMasksAlongAWalk(R"(
        goal: coins < 0
        items: {key: {name: Rod}, rod: {name: Key}, head: {equip: {slot: head}}, wand: {unidentified: Rod}, "7": {name: Box}}
        entities:
          hero: {character: {}, at: hall, inventory: {contents: [rod, wand, head]}}
          hall: {place: {exits: {north: yard, box: yard}}}
          yard: {name: North, place: {exits: {south: hall}}}
          key: {at: hall, loot: "7"}
          box: {at: yard, name: Crate, container: {}, inventory: {contents: [key, key]}}
          crate: {at: hall, name: Box, container: {open: true}, holder: {canTakeFrom: false}, inventory: {contents: [rod]}})",
                         1, 400);
}

TEST(WorkerThreads, RunEachJobOnceAndPassOnAFailure) {
    Workers workers(3);
    std::vector<int> runs(50);
    for (int round = 0; round < 200; ++round) {
        workers.run(runs.size(), [&](std::size_t index) { ++runs[index]; });
    }
    EXPECT_EQ(runs, std::vector(50, 200));
    EXPECT_THROW(workers.run(9, [](std::size_t /*index*/) { fail(Code::limit, "full"); }), StepError);
}

/// What the last of the episodes observes, step by step, as each takes random legal actions and restarts.
/// That episode's seed and actions do not depend on the number of episodes.
std::vector<std::vector<float>> playBatch(const std::string& scene, std::size_t episodes,
                                          std::size_t threads) {
    Batch batch({taskOf(scene), taskOf(scene)}, episodes, threads);
    const std::size_t actionCount = batch.actionNames().size();
    std::vector<float> observations(episodes * batch.observationNames().size());
    const auto masks = std::make_unique<bool[]>(episodes * actionCount);
    std::vector<double> rewards(episodes);
    const auto flags = std::make_unique<bool[]>(3 * episodes);
    std::vector<std::int64_t> tasks(episodes);
    const Batch::Frame frame{observations,
                             {masks.get(), episodes * actionCount},
                             rewards,
                             {flags.get(), episodes},
                             {&flags[episodes], episodes},
                             {&flags[2 * episodes], episodes},
                             tasks};

    std::vector<Batch::Restart> restarts;
    std::vector<KeyedDice> dice;
    for (std::size_t episode = 0; episode < episodes; ++episode) {
        restarts.push_back({episode, std::to_string(episodes - episode), {}});
        dice.emplace_back(*restarts.back().seed);
    }
    batch.reset(restarts, frame);

    std::vector<std::vector<float>> seen;
    for (int step = 0; step < 40; ++step) {
        std::vector<std::int64_t> actions;
        for (std::size_t episode = 0; episode < episodes; ++episode) {
            const std::span<bool> mask = frame.masks.subspan(episode * actionCount, actionCount);
            const auto from = mask.begin() + static_cast<std::ptrdiff_t>(dice[episode].below(actionCount));
            const auto legal = std::find(from, mask.end(), true);
            actions.push_back(legal != mask.end() ? legal - mask.begin() : 0);
        }
        batch.step(actions, frame);
        seen.emplace_back(observations.end() - std::ssize(batch.observationNames()), observations.end());
        seen.back().push_back(static_cast<float>(rewards.back()));
        seen.back().push_back(static_cast<float>(tasks.back()));
    }
    return seen;
}

TEST(BatchThreads, AndEpisodesThatShareASessionChangeNoObservation) {
    for (const char* name : {"arpg", "errand", "sandbox", "town"}) {
        const std::string scene =
            formatted("{{include: {}.yaml, goal: coins < 0, task: {{maxSteps: 15}}}}", name);
        const std::vector<std::vector<float>> alone = playBatch(scene, 1, 1);
        EXPECT_NE(alone.front(), alone.back()) << name;
        EXPECT_EQ(playBatch(scene, 130, 3), alone) << name;
    }
}

TEST(GeneratedEpisodes, PlayInASharedSessionAsInTheirOwn) {
    for (const std::uint64_t seed : seeds(8)) {
        const Session original = taskOf(toJson(generateScene({.seed = seed})));
        SessionPool pool;
        std::array<SessionPool::Episode, 3> episodes;
        std::vector<Session> alone;
        for (SessionPool::Episode& episode : episodes) {
            pool.start(episode, 0, original);
            alone.push_back(original.independentCopy());
        }
        RandomSteps random(seed, Role::player);
        for (int count = 0; count < 150; ++count) {
            const std::size_t index = random.below(episodes.size());
            const std::string step = random.next(alone[index]);
            Session& shared = SessionPool::resume(episodes.at(index)).session;
            ASSERT_EQ(shared.runText(step, Role::player).isDone(),
                      alone[index].runText(step, Role::player).isDone());
            ASSERT_EQ(shared.hash(), alone[index].hash()) << "seed " << seed << ": " << step;
        }
    }
}

TEST(SessionPools, KeepTheDataOfAWaitingEpisode) {
    const Session original =
        taskOf("{items: {sword: {}}, entities: {hero: {character: {}}}, goal: coins < 0}");
    SessionPool pool;
    SessionPool::Episode waiting;
    SessionPool::Episode busy;
    Session& session = pool.start(waiting, 0, original).session;
    ASSERT_TRUE(session.runText("add sword data={\"mark\": -1}").isDone());
    const std::string before = session.hash();
    for (int mark = 0; mark < 1000; ++mark) {
        pool.start(busy, 0, original);
        ASSERT_TRUE(session.runText(formatted("add sword data={{\"mark\": {}}}", mark)).isDone());
    }
    EXPECT_EQ(SessionPool::resume(waiting).session.hash(), before);
}

}  // namespace

}  // namespace satchel::test
