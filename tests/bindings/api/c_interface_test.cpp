#include <gtest/gtest.h>

#include <cmath>

#include "base/keyed_dice.hpp"
#include "base/text.hpp"
#include "satchel/satchel.h"
#include "serialization/json.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {
namespace {

using core::Value;

constexpr const char* sceneForC = R"(
items: {key: {displayName: 열쇠}, gem: }
entities:
  hero: {character: {}, inventory: {slots: 1}}
  pile: {loot: key}
goal: has key
)";

Value taken(char* text) {
    const std::unique_ptr<char, void (*)(char*)> owned(text, satchel_free_text);
    EXPECT_TRUE(core::isUtf8(text));
    return core::parseJson(text, 0, core::limits::nesting);
}

std::string errorOf(char* text) {
    const Value result = taken(text);
    EXPECT_FALSE(result["ok"].isTrue() || result["message"].text().empty());
    return result["error"].text();
}

class CInterface : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(taken(satchel_parse(sceneForC, &world))["ok"].isTrue()); }
    void TearDown() override { satchel_free(world); }

    std::string hashOfWorld() { return taken(satchel_observe(world, "hash"))["value"].text(); }

    satchel_world* world = nullptr;
};

TEST_F(CInterface, RunsPlaysAndRefuses) {
    EXPECT_EQ(errorOf(satchel_play(world, "add gem")), "not-allowed");
    EXPECT_TRUE(taken(satchel_play(world, "take 열쇠"))["ok"].isTrue());
    EXPECT_EQ(taken(satchel_run(world, "add gem"))["reason"].text(), "no-space");
    EXPECT_EQ(errorOf(satchel_run(world, "add gme")), "unknown-item");
    EXPECT_EQ(core::toJson(taken(satchel_observe(world, "actions"))["value"]), R"(["drop 열쇠"])");
}

TEST_F(CInterface, SolvesAndAudits) {
    EXPECT_EQ(core::toJson(taken(satchel_solve(world, nullptr, 0, 0))["value"]["plan"]), R"(["take 열쇠"])");
    EXPECT_EQ(taken(satchel_solve(world, "has gem", 1000, 1))["value"]["status"].text(), "impossible");
    EXPECT_NE(core::toJson(taken(satchel_audit(world, 0))["value"]["findings"]).find("gem"),
              std::string::npos);
}

TEST_F(CInterface, ACloneOutlivesItsOriginalAndSharesNothing) {
    const std::string before = hashOfWorld();
    satchel_world* copy = nullptr;
    taken(satchel_clone(world, &copy));
    taken(satchel_run(world, "add gem"));
    satchel_free(std::exchange(world, copy));
    EXPECT_EQ(hashOfWorld(), before);
}

TEST_F(CInterface, LoadsAFileWithItsSave) {
    satchel_free(world);
    const Value result = taken(satchel_load(SATCHEL_FIXTURES "/format-1/scene.yaml",
                                            SATCHEL_FIXTURES "/format-1/save.json", &world));
    EXPECT_NE(core::toJson(result["warnings"]).find("retired"), std::string::npos);
    EXPECT_NE(world, nullptr);
}

TEST_F(CInterface, ANullOrBadArgumentIsAnErrorThatChangesNothing) {
    const std::string before = hashOfWorld();
    for (const char* text : {static_cast<const char*>(nullptr), "add \xFF", "\xC3", "\xED\xA0\x80"}) {
        satchel_world* made = world;
        for (char* result :
             {satchel_load(text, nullptr, &made), satchel_parse(text, &made), satchel_run(world, text),
              satchel_play(world, text), satchel_observe(world, text)}) {
            EXPECT_EQ(errorOf(result), "bad-argument");
        }
        EXPECT_EQ(made, nullptr);
    }
    satchel_world* made = nullptr;
    for (char* result :
         {satchel_load("scene.yaml", nullptr, nullptr), satchel_load("scene.yaml", "\xFF", &made),
          satchel_parse(sceneForC, nullptr), satchel_clone(world, nullptr), satchel_clone(nullptr, &made),
          satchel_run(nullptr, "look"), satchel_play(nullptr, "look"), satchel_observe(nullptr, "hash"),
          satchel_observe(world, "soul"), satchel_solve(nullptr, nullptr, 0, 0),
          satchel_solve(world, "\xFF", 0, 0), satchel_solve(world, nullptr, -1, 0),
          satchel_solve(world, nullptr, 0, std::nan("")), satchel_audit(nullptr, 0),
          satchel_audit(world, -1)}) {
        EXPECT_EQ(errorOf(result), "bad-argument");
    }
    EXPECT_EQ(errorOf(satchel_load("no such file.yaml", nullptr, &made)), "bad-file");
    EXPECT_EQ(errorOf(satchel_parse("items: [", &made)), "bad-file");
    satchel_free(nullptr);
    satchel_free_text(nullptr);
    EXPECT_EQ(hashOfWorld(), before);
}

TEST_F(CInterface, AWorldWithoutAPlayerAnswersEveryCall) {
    satchel_free(world);
    ASSERT_TRUE(taken(satchel_parse("items: {gem: }", &world))["ok"].isTrue());
    for (const char* view : {"dump", "snapshot", "tree", "details", "actions", "hash"}) {
        EXPECT_NE(taken(satchel_observe(world, view)).find("ok"), nullptr) << view;
    }
    for (char* result :
         {satchel_play(world, "drop gem"), satchel_solve(world, "has gem", 0, 0), satchel_audit(world, 0)}) {
        EXPECT_EQ(errorOf(result), "unknown-entity");
    }
}

TEST(CInterfaceOnGeneratedScenes, ADamagedSceneLoadsOrIsAnError) {
    for (const std::uint64_t seed : seeds(10)) {
        std::string scene = core::toJson(generateScene({.seed = seed}));
        core::KeyedDice dice(scene);
        for (int damage = 0; damage < 4; ++damage) {
            satchel_world* world = nullptr;
            const bool isLoaded = taken(satchel_parse(scene.c_str(), &world))["ok"].isTrue();
            EXPECT_EQ(world != nullptr, isLoaded);
            EXPECT_TRUE(isLoaded || damage > 0) << "seed " << seed;
            EXPECT_EQ(taken(satchel_observe(world, "dump"))["ok"].isTrue(), isLoaded);
            satchel_free(world);
            const auto byte = static_cast<char>(dice.between(1, 255));
            dice.pick(scene) = byte;
        }
    }
}

}  // namespace
}  // namespace satchel::test
