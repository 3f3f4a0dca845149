#include <gtest/gtest.h>

#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "support/generated_scene.hpp"
#include "support/satchel_as_a_game.hpp"
#include "verifier/step_chooser.hpp"
#include "verifier/verifier.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TEST(VerifyTruth, RaisesNoAlarmAboutSatchelItself) {
    std::map<GameVerb, std::size_t> played;
    std::size_t steps = 0;
    std::size_t hooked = 0;
    for (const std::uint64_t seed : seeds(30)) {
        const std::string scene = toJson(generateScene({seed, seed % 3 == 0}));
        Game game(scene);
        SatchelAsAGame link(scene);
        const GameLayout layout(game.session());
        const Verification verification = verify(game.session(), layout, link, {.steps = 500, .seed = seed});
        for (const VerifyFinding& finding : verification.findings) {
            ADD_FAILURE() << "seed " << seed << ": " << finding.title() << ": " << explain(layout, finding);
        }
        EXPECT_TRUE(verification.failure.empty() || verification.hooked > 0)
            << "seed " << seed << ": " << verification.failure;
        for (const auto& [verb, count] : verification.played) {
            played[verb] += count;
        }
        steps += verification.steps;
        hooked += verification.hooked;
    }
    played.erase(GameVerb::reload);
    EXPECT_EQ(played.size(), 11U);
    for (const auto& [verb, count] : played) {
        EXPECT_GT(count, 5U) << nameOf(verb);
    }
    EXPECT_LT(hooked, steps / 2);
}

TEST(VerifyTruth, EachStepReadsBackFromItsText) {
    for (const std::uint64_t seed : seeds(20)) {
        const std::string scene = toJson(generateScene({seed}));
        Game game(scene);
        SatchelAsAGame link(scene);
        const GameLayout layout(game.session());
        GameDriver driver(game.session(), layout, link, CompareMode::none, VerifyRequest::usualTimeout);
        StepChooser chooser(layout, seed);
        for (int count = 0; count < 300; ++count) {
            if (count % 30 == 0) {
                driver.startEpisode(chooser.planEpisode(driver.abilities()));
            }
            if (const std::optional<GameStep> step = chooser.next(driver.state())) {
                const std::string text = textOf(layout, *step);
                ASSERT_TRUE(gameStepOf(layout, parseStep(game.session().language(), text)) == *step)
                    << "seed " << seed << ": " << text;
                driver.play(*step);
            }
        }
    }
}

}  // namespace
}  // namespace satchel::test
