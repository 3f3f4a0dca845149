#include <gtest/gtest.h>

#include "base/json.hpp"
#include "search/census.hpp"
#include "search/invariants.hpp"
#include "search/random_steps.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"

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

}  // namespace
}  // namespace satchel::test
