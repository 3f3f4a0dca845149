#include <gtest/gtest.h>

#include "economy/census.hpp"
#include "fuzzer/invariants.hpp"
#include "fuzzer/random_steps.hpp"
#include "serialization/json.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"
#include "support/holdings.hpp"
#include "view/dump.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TEST(GeneratedPlay, KeepsEveryPromiseOfTheEngine) {
    int withHooks = 0;
    for (const std::uint64_t seed : seeds(40)) {
        Game game(toJson(generateScene({seed})));
        const Role role = seed % 2 == 0 ? Role::author : Role::player;
        RandomSteps random(seed, role);
        for (int count = 0; count < 250; ++count) {
            const std::string step = random.next(game.session());
            ASSERT_EQ(runAndCheck(game.session(), step, role).value_or(""), "")
                << "seed " << seed << ", step " << count << ": " << step;
            withHooks += game.session().hasRunHooks() ? 1 : 0;
        }
        ASSERT_EQ(findSnapshotFault(game.session()).value_or(""), "") << "seed " << seed;
    }
    EXPECT_GT(withHooks, 100);
}

void playAtRandom(Session& session, std::uint64_t seed, int steps) {
    RandomSteps random(seed, Role::player);
    for (int count = 0; count < steps; ++count) {
        session.runText(random.next(session), Role::player);
    }
}

TEST(GeneratedPlay, AWholeSaveGivesTheSameWorld) {
    for (const std::uint64_t seed : seeds(30)) {
        const std::string scene = toJson(generateScene({seed}));
        Game game(scene);
        game.run("join ana\nadd pack to ana\nsend ana take thing1\nsync\njoin bo\nleave ana");
        playAtRandom(game.session(), seed, 150);
        Game later(scene, game.session().save());
        EXPECT_EQ(later.warnings(), Words()) << "seed " << seed;
        game.run("join ana\nleave bo");
        later.run("join ana\nleave bo");
        ASSERT_EQ(later.value("dump"), game.value("dump")) << "seed " << seed;
    }
}

TEST(GeneratedPlay, ASaveLosesNothingToAPatch) {
    for (const std::uint64_t seed : seeds(30)) {
        const Value scene = generateScene({seed});
        const Patch patch = generatePatch(scene, seed, Patching::alsoShrinks);
        Game game(toJson(scene));
        playAtRandom(game.session(), seed, 150);
        const Census expected = withAdditions(takeCensus(game.session().world()), patch);
        Game later(toJson(patch.scene), game.session().save());
        ASSERT_EQ(takeCensus(later.session().world()), expected) << "seed " << seed;
        later.run("reload");
        ASSERT_EQ(takeCensus(later.session().world()), expected) << "seed " << seed;
    }
}

TEST(GeneratedPlay, ASaveKeepsEveryCopyAndCoinOnceThroughMistakesInTheScene) {
    int withSetAside = 0;
    for (const std::uint64_t seed : seeds(60)) {
        const Value scene = generateScene({seed});
        Game game(toJson(scene));
        playAtRandom(game.session(), seed, 150);
        Value save = game.session().save();
        for (std::uint64_t edit = 0; edit <= seed % 2; ++edit) {
            save = Game(toJson(generateMistakes(scene, seed * 2 + edit)), save).session().save();
            withSetAside += toJson(save).find("etAside") != std::string::npos ? 1 : 0;
        }
        Game mended(toJson(scene), parseJson(toJson(save)));
        const auto expected = copiesAndCoinsIn(game.session().world());
        ASSERT_EQ(copiesAndCoinsIn(mended.session().world()), expected) << "seed " << seed;
        mended.run("reload");
        ASSERT_EQ(copiesAndCoinsIn(mended.session().world()), expected) << "seed " << seed;
    }
    EXPECT_GT(withSetAside, 0);
}

TEST(GeneratedPlay, APartialSaveHoldsWhatReloadKeeps) {
    for (const std::uint64_t seed : seeds(40)) {
        const Value scene = generateScene({.seed = seed, .hasPartialSaves = true});
        Game game(toJson(scene));
        game.run("join ana\nadd pack to ana\nsend ana take thing1\nsync\njoin bo\nleave ana");
        playAtRandom(game.session(), seed, 150);
        const Census carried = carriedBy(game.session().world(), "hero");
        const Value save = game.session().save();
        Game later(toJson(scene), save);
        game.run("reload\njoin ana\nleave bo");
        later.run("join ana\nleave bo");
        ASSERT_EQ(later.value("dump"), game.value("dump")) << "seed " << seed;
        if (contains(scene["save"]["include"].elements(), Value("inventory"))) {
            const Patch patch = generatePatch(scene, seed, Patching::addsOnly);
            Game patched(toJson(patch.scene), save);
            patched.run("join ana");
            ASSERT_EQ(carriedBy(patched.session().world(), "hero"), carried) << "seed " << seed;
            ASSERT_EQ(carriedBy(patched.session().world(), "a-crate"),
                      carriedBy(Game(toJson(patch.additions)).session().world(), "a-crate"))
                << "seed " << seed;
        }
    }
}

}  // namespace
}  // namespace satchel::test
