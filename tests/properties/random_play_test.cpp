#include <gtest/gtest.h>

#include "base/numbers.hpp"
#include "economy/census.hpp"
#include "fuzzer/invariants.hpp"
#include "fuzzer/random_steps.hpp"
#include "language/parser.hpp"
#include "model/display_names.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"
#include "view/dump.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// Random play, by an author, on each fixture and on the scenes that some seeds generate.
class RandomPlay : public testing::TestWithParam<std::string> {
protected:
    static std::string scene() {
        const auto seed = parseDigits(GetParam());
        return seed ? toJson(generateScene({static_cast<std::uint64_t>(*seed)}))
                    : "include: [" + GetParam() + ".yaml]";
    }

    /// A slot's name, as a step gives it.
    static Words slotsOf(const World& world) {
        Words slots;
        for (const EntityId entity : world.entitiesById()) {
            for (const ContainerId id : world[entity].containers().all) {
                for (const int index : world[id].filledSlots()) {
                    slots.push_back(world[entity].id + '.' + world[id].name + ':' +
                                    world[id].slotName(index));
                }
            }
        }
        return slots;
    }

    /// The hash after a step, or nothing if it fails; the session stays as it was.
    static std::string hashAfter(const Session& session, const std::string& step, Role role) {
        Session copy = session;
        return copy.runText(step, role).isDone() ? copy.hash() : "";
    }
};

TEST_P(RandomPlay, KeepsEveryPromiseOfTheEngine) {
    int done = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Game game(scene());
        RandomSteps random(seed, Role::author);
        for (int count = 0; count < 200; ++count) {
            const std::string step = random.next(game.session());
            ASSERT_EQ(runAndCheck(game.session(), step, Role::author).value_or(""), "")
                << "seed " << seed << ": " << step;
            done += game.session().outcome().isDone() ? 1 : 0;
        }
    }
    EXPECT_GT(done, 200);
}

TEST_P(RandomPlay, AReloadOrASnapshotChangesNothingLater) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Game game(scene());
        Session& plain = game.session();
        Session interrupted = plain;
        RandomSteps random(seed, Role::author);
        for (int count = 0; count < 120; ++count) {
            const std::string step = random.next(plain);
            // By the rules for saves, the first two do not outlast a load; and a save is relative to its own
            // scene.
            if (step.starts_with("unregister") || step.starts_with("resize") || step == "save") {
                continue;
            }
            if (count % 10 == 0) {
                interrupted = reopenedFromSnapshot(interrupted);
            } else if (count % 10 == 5 && GetParam() != "format-1/scene") {
                ASSERT_TRUE(interrupted.runText("reload").isDone()) << interrupted.outcome().message;
            }
            plain.runText(step);
            interrupted.runText(step);
            ASSERT_EQ(interrupted.result(), plain.result())
                << "seed " << seed << ", step " << count << ": " << step;
            ASSERT_EQ(dumpWorld(interrupted.world()), dumpWorld(plain.world()))
                << "seed " << seed << ", step " << count << ": " << step;
        }
    }
}

TEST_P(RandomPlay, UndoRetracesEveryStep) {
    Game game(scene());
    Session& session = game.session();
    RandomSteps random(7, Role::author);
    Words hashes;
    for (int count = 0; count < 200; ++count) {
        std::string before = session.hash();
        session.runText(random.next(session));
        if (session.hasChangedWorld()) {
            hashes.push_back(std::move(before));
        }
    }
    for (; !hashes.empty(); hashes.pop_back()) {
        ASSERT_TRUE(session.runText("undo").isDone());
        ASSERT_EQ(session.hash(), hashes.back());
    }
    EXPECT_EQ(game.outcome("undo"), "refused no-change");
}

TEST_P(RandomPlay, ASwapIsTheSameFromEitherSide) {
    Game game(scene());
    Session& session = game.session();
    RandomSteps random(11, Role::author);
    int swaps = 0;
    for (int count = 0; count < 150 || (swaps < 5 && count < 10000); ++count) {
        session.runText(random.next(session));
        const Words slots = slotsOf(session.world());
        const std::string one = slots.empty() ? "" : slots[random.below(slots.size())];
        const std::string other = slots.empty() ? "" : slots[random.below(slots.size())];
        const auto itemIn = [&](const std::string& slot) {
            return session.runText("inspect " + slot).value.value_or(Value())["item"];
        };
        if (itemIn(one) != itemIn(other)) {
            const std::string hash = hashAfter(session, formatted("move {} to {}", one, other), Role::author);
            ASSERT_EQ(hash, hashAfter(session, formatted("move {} to {}", other, one), Role::author))
                << one << " and " << other;
            swaps += hash.empty() ? 0 : 1;
        }
    }
    EXPECT_GE(swaps, 5);
}

/// Every step of the verbs that `actions` covers, naming stacks by item and things by id.
Words everyConceivableAction(const Session& session) {
    const World& world = session.world();
    Words things;
    Words items;
    for (const EntityId entity : world.entitiesById()) {
        things.push_back(inQuotes(world[entity].id));
    }
    for (const auto& [item, count] : takeCensus(world)) {
        items.push_back(inQuotes(nameOf(world[item], {})));
    }
    Words steps;
    const auto addEach = [&](std::string_view lead, const Words& names) {
        std::for_each(names.begin(), names.end(),
                      [&](const std::string& name) { steps.push_back(formatted("{} {}", lead, name)); });
    };
    for (const char* verb : {"use", "wear", "unequip", "drop", "take", "learn", "salvage", "identify",
                             "unsocket", "buy", "sell"}) {
        addEach(verb, items);
    }
    for (const char* verb : {"take", "open", "close", "go", "hit"}) {
        addEach(verb, things);
    }
    std::erase(things, inQuotes(world[session.player()].id));
    for (const std::string& item : items) {
        addEach("put " + item + " in", things);
        addEach("take " + item + " from", things);
        addEach("use " + item + " on", things);
        addEach("buy " + item + " from", things);
        addEach("sell " + item + " to", things);
        addEach("socket " + item + " in", items);
    }
    for (const Recipe& recipe : world.catalog().recipes) {
        steps.push_back("craft " + inQuotes(recipe.id));
    }
    return steps;
}

TEST_P(RandomPlay, ActionsAreExactlyTheStepsThatSucceed) {
    Game game(scene());
    Session& session = game.session();
    RandomSteps random(3, Role::player);
    const auto hashAfterPlaying = [&](const std::string& step) {
        const bool isDone = session.runText(step, Role::player).isDone();
        std::string hash = isDone ? session.hash() : "";
        if (session.hasChangedWorld()) {
            session.runText("undo");
        }
        return hash;
    };
    for (int round = 0; round < 4; ++round) {
        std::set<std::string> reached;
        const Words actions = legalActions(session, session.player());
        for (const std::string& action : actions) {
            ASSERT_NE(*reached.insert(hashAfterPlaying(action)).first, "")
                << action << " is listed, but fails";
        }
        EXPECT_EQ(std::set(actions.begin(), actions.end()).size(), actions.size());
        for (const std::string& step : everyConceivableAction(session)) {
            const std::string hash = hashAfterPlaying(step);
            ASSERT_TRUE(hash.empty() || reached.contains(hash)) << step << " succeeds, but is not listed";
        }
        for (int count = 0; count < 25; ++count) {
            session.runText(random.next(session), Role::player);
        }
    }
}

TEST_P(RandomPlay, AStepIsSpelledSoThatItParsesBack) {
    Game game(scene());
    Session& session = game.session();
    RandomSteps random(5, Role::author);
    for (int count = 0; count < 300; ++count) {
        const std::string text = random.next(session);
        Session other = session;
        if (session.runText(text).status != Status::error) {
            const std::string spelled = spell(parseStep(session.language(), text));
            other.runText(spelled);
            ASSERT_EQ(other.result(), session.result()) << text << " was spelled " << spelled;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Fixtures, RandomPlay,
                         testing::Values("basics", "sandbox", "survival", "arpg", "adventure", "town",
                                         "format-1/scene"));
INSTANTIATE_TEST_SUITE_P(Generated, RandomPlay, testing::Values("1", "2", "3", "4"));

}  // namespace
}  // namespace satchel::test
