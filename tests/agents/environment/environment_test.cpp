#include "environment/environment.hpp"

#include <gtest/gtest.h>

#include "api/product.hpp"
#include "serialization/json.hpp"
#include "session/opening.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

Environment keyHunt(Role role) {
    const auto loader = makeSharedLoader();
    const SceneDocument scene = loader->parse(
        "{goal: has key, items: {key: {}}, entities: {hero: {character: {}}, pile: {loot: key}}}",
        "scene.yaml");
    Words warnings;
    Environment environment(loader, openScene(*loader, scene, {}, warnings), role);
    environment.allowEpisodesOf(scene, {});
    return environment;
}

TEST(Environment, StepsObservesAndResets) {
    Environment environment = keyHunt(Role::player);
    EXPECT_EQ(toJson(environment.observe(Observable::actions, environment.session().player())),
              R"(["take key"])");
    EXPECT_TRUE(environment.step("take key").isDone());
    EXPECT_TRUE(environment.isDone());
    environment.reset();
    EXPECT_FALSE(environment.isDone());
}

TEST(Environment, MakesAnOutcomeOfWhatItCannotReadOrAllow) {
    Environment environment = keyHunt(Role::player);
    EXPECT_EQ(environment.step("juggle").reason(), "unknown-verb");
    EXPECT_EQ(environment.lastRequest().step.verb, nullptr);
    EXPECT_EQ(environment.step("add key").reason(), "not-allowed");
    EXPECT_EQ(environment.answer(R"({"load": {}})")["error"].text(), "not-allowed");
}

TEST(Environment, ResetsOutOfATransaction) {
    Environment environment = keyHunt(Role::author);
    environment.step("begin");
    environment.step("take key");
    EXPECT_EQ(environment.reset(), (Words{"rollback", "reset"}));
    EXPECT_FALSE(environment.isDone());
}

TEST(Environment, ClonesGoTheirOwnWays) {
    Environment environment = keyHunt(Role::author);
    Environment clone = environment.clone();
    EXPECT_EQ(toJson(clone.answer(R"({"id": 7, "load": {"goal": "not has key"}})")),
              R"({"ok":true,"id":7,"done":true})");
    EXPECT_FALSE(environment.isDone());
}

}  // namespace
}  // namespace satchel::test
