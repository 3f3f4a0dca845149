#include <gtest/gtest.h>

#include "fuzzer/random_steps.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// Steps aimed straight at what is hidden.
const Words probes = {"inspect guard.stash",
                      "inspect guard.pocket",
                      "inspect guard",
                      "take guard.stash:0",
                      "count relic in safe",
                      "take relic",
                      "take bane",
                      "count bane",
                      "look urn",
                      "look safe",
                      "take casket",
                      "inspect casket",
                      "take flask",
                      "identify Brew",
                      "inspect Brew",
                      "wear Brew",
                      "salvage Brew",
                      "put 0 in guard.pocket",
                      "sort guard.stash",
                      "has elixir"};

/// A step that really shows a secret is only asked about.
std::string harmless(const Session& session, const std::string& step) {
    Session trial = session;
    const bool isDone = trial.runText(step, Role::player).isDone();
    return isDone && trial.hasRevealed() ? "can " + step : step;
}

std::string allThatIsShown(Session& session, const std::string& step) {
    session.runText(step, Role::player);
    std::string shown = toJson(session.result()) + '\n' + session.valueText();
    return shown + session.tree(session.player()).text() +
           joinWith(legalActions(session, session.player()), "\n");
}

TEST(Secrets, WorldsThatDifferOnlyOutOfSightGiveAPlayerTheSameBytes) {
    for (const std::uint64_t seed : seeds(12)) {
        Game one(toJson(generateScene({.seed = seed, .secret = seed})));
        Game other(toJson(generateScene({.seed = seed, .secret = seed + 1000})));
        ASSERT_NE(one.session().hash(), other.session().hash());
        RandomSteps random(seed, Role::player);
        for (int count = 0; count < 120; ++count) {
            const std::string step =
                harmless(one.session(),
                         count % 3 == 0 ? probes[random.below(probes.size())] : random.next(one.session()));
            ASSERT_EQ(allThatIsShown(one.session(), step), allThatIsShown(other.session(), step))
                << "seed " << seed << ", step " << count << ": " << step;
        }
    }
}

TEST(Secrets, NoQuestionTellsTheSeed) {
    const auto town = [](int seed) { return formatted("{{include: [town.yaml], seed: {}}}", seed); };
    Game one(town(1));
    Game other(town(2));
    for (Game* game : {&one, &other}) {
        game->run("go north\nraise damage 50");
    }
    for (const char* step :
         {"can hit wolf", "can hit ogre", "can can hit ogre", "can open stump", "look", "look ogre"}) {
        EXPECT_EQ(allThatIsShown(one.session(), step), allThatIsShown(other.session(), step)) << step;
    }
    EXPECT_NE(allThatIsShown(one.session(), "hit ogre"), allThatIsShown(other.session(), "hit ogre"));
}

TEST(Secrets, NorDoesARoomTellThemApart) {
    for (const std::uint64_t seed : seeds(12)) {
        Game one(toJson(generateScene({.seed = seed, .secret = seed})));
        Game other(toJson(generateScene({.seed = seed, .secret = seed + 1000})));
        RandomSteps random(seed, Role::player);
        std::string step = "join ana\nsend ana take casket\nsend ana take flask\nsync";
        for (int count = 0; count < 20; ++count) {
            ASSERT_EQ(one.value(step), other.value(step)) << "seed " << seed << ": " << step;
            const Words actions = legalActions(one.session(), one.session().world().findEntity("ana"));
            const std::string action = actions.empty() ? "look" : actions[random.below(actions.size())];
            step = (action.starts_with("identify") ? "send ana can " : "send ana ") + action + "\nsync";
        }
    }
}

}  // namespace
}  // namespace satchel::test
