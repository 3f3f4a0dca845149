// This program is linked against the core group and nothing else.

#include <gtest/gtest.h>

#include "session/opening.hpp"
#include "verbs/table.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

const Language& coreLanguage() {
    static const Language language(coreVerbs());
    return language;
}

TEST(CoreAlone, PlaysAndSaves) {
    SceneLoader loader(coreLanguage());
    Words warnings;
    const std::string scene = "{items: {key: {}}, entities: {hero: {character: {}}, pile: {loot: key}}}";
    Session session = openScene(loader, loader.parse(scene, "scene.yaml"), {}, warnings);
    for (const char* step : {"take key", "reload", "expect has key"}) {
        EXPECT_TRUE(session.runText(step).isDone()) << step;
    }
    EXPECT_EQ(session.runText("solve has key").code, Code::unknownVerb);
    EXPECT_EQ(session.runText("expect solvable (has key)").code, Code::notAllowed);
}

TEST(CoreAlone, RefusesSources) {
    SceneLoader loader(coreLanguage());
    EXPECT_THROW(loader.parse("sources: [{file: items.csv}]", "scene.yaml"), FileError);
}

}  // namespace
}  // namespace satchel::test
