#include <gtest/gtest.h>

#include "api/product.hpp"
#include "fuzzer/fuzzer.hpp"
#include "language/condition_parser.hpp"
#include "moves/offers.hpp"
#include "rules/stowing.hpp"
#include "session/call.hpp"
#include "session/opening.hpp"
#include "session/trials.hpp"
#include "solver/solver.hpp"
#include "verbs/rows.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

bool dig(Act& act, const Move& /*move*/) {
    const Stack gold{act.world.catalog().findItem("gold"), 1, {}, {}};
    act.accountFor(gold);
    return stowAll(act, gold, Containers(act.self().containers().pickup));
}

/// It says nothing of its purpose or its exchanges.
constexpr MoveKind digMove = {
    .offer = [](Offers& offers) { offers.offer({}); },
    .rule = dig,
    .words = [](const Phrasing& /*say*/, std::string& out, const Move& /*move*/) { out += "dig"; },
    .hints = {{{.add = [](Hints& hints, EntityId /*thing*/) { hints.add({}); }}}},
};

Session sessionWithDigging() {
    static constexpr auto rows = std::to_array<VerbRow>({{"dig",
                                                          Audience::player,
                                                          [](Call& call) { return dig(call.act, {}); },
                                                          "",
                                                          "",
                                                          {.move = &digMove}}});
    static const Language language(
        std::to_array<VerbGroup>({{"", rows}, {"", dropVerbs()}, {"", playerQuestionVerbs()}}));
    SceneLoader loader(language);
    Words warnings;
    const char* scene =
        "{items: {gold: {maxStack: 2}}, entities: {hero: {inventory: {slots: 1}}, mound: {}}}";
    return openScene(loader, loader.parse(scene, "scene.yaml"), {}, warnings);
}

TEST(MoveTable, GivesANewMoveToActionsAndTheTree) {
    Session session = sessionWithDigging();
    EXPECT_EQ(legalActions(session, session.player()), Words{"dig"});
    EXPECT_EQ(session.tree(session.player()).text(), "you (hero)\nmound (mound)\n  > dig\n");
    session.runText("dig");
    session.runText("dig");
    EXPECT_EQ(legalActions(session, session.player()), Words{"drop gold"});
}

TEST(MoveTable, TurnsPruningOffForAMoveThatSaysNothingOfItself) {
    Session session = sessionWithDigging();
    EXPECT_EQ(solve(session, session.player(), parseCondition("has gold 2"), {}).plan, (Words{"dig", "dig"}));
}

TEST(MoveTable, GivesANewMoveToTheFuzzer) {
    const auto failure =
        fuzz(sessionWithDigging(), {.steps = 200, .invariants = {parseCondition("not has gold")}});
    ASSERT_TRUE(failure);
    EXPECT_EQ(failure->script, (Words{"dig", "expect not has gold"}));
}

TEST(MoveTable, HasOrAccountsForEveryPlayerVerb) {
    for (const Verb& verb : satchelLanguage().verbs()) {
        const VerbTraits& traits = verb.traits;
        // Another verb's move does what these do.
        const bool isCovered =
            contains(Words{"equip", "press", "rotate", "close", "draw"}, std::string(verb.name));
        EXPECT_TRUE(verb.audience != Audience::player || traits.move != nullptr || traits.passesTime ||
                    isCovered)
            << verb.name << " needs a move, or the solver would call impossible what it can do";
    }
}

TEST(Trials, MakeNoRevisionAndNoPileThatNothingReads) {
    Session session = sessionWithDigging();
    session.runText("dig");
    const World& world = session.world();
    const SlotRef gold{world[session.player()].containers().inventory, 0};
    const Move drop{.kind = session.language().require("drop").traits.move, .stack = gold};

    EXPECT_TRUE(Trials(session, session.player(), Playing::forTheOutcome).play(drop));
    EXPECT_EQ(world.globals().nextEntityNumber, 1);
    EXPECT_TRUE(Trials(session, session.player(), Playing::forTheState).play(drop));
    EXPECT_TRUE(world.findEntity("loot-1"));
    EXPECT_EQ(world[gold.container].state.revision, 1);
}

}  // namespace
}  // namespace satchel::test
