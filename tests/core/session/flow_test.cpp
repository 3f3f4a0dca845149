#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* flowScene = R"(
items:
  nut: {maxStack: 5}
  sack: {entity: {inventory: {slots: 1}}}
entities:
  hero: {character: {bagSlots: 2}}
  crate: {inventory: {grid: {}}}
)";

TEST(Flow, AFailureAbortsTheTransactionUpToItsCommit) {
    Game game(flowScene);
    for (const auto& [step, outcome] : Rows{
             {"begin", "ok"},
             {"add nut", "ok"},
             {"drop sack", "refused not-found"},
             {"add nut", "refused aborted"},
             {"count nut", "refused aborted"},
             {"commit", "refused aborted"},
             {"expect not has nut", "ok"},
             {"begin", "ok"},
             {"add nut", "ok"},
             {"add nutt", "error unknown-item"},
             {"commit", "refused aborted"},
             {"expect not has nut", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
}

TEST(Flow, TransactionsNeitherNestNorHoldHistory) {
    for (const char* step : {"begin", "undo", "checkpoint a", "restore start"}) {
        Game game(flowScene);
        EXPECT_EQ(game.outcome("commit"), "error not-allowed");
        game.run("checkpoint start\nbegin");
        EXPECT_EQ(game.outcome(step), "error not-allowed") << step;
    }
}

TEST(Flow, RollbackAndUndoGiveBackIdCounters) {
    Game game(flowScene);
    game.run("begin\nadd sack\nadd nut to crate\nrollback\nadd sack\ndrop sack\nundo\nundo");
    EXPECT_EQ(game.ask("add nut to crate")["stack"], yaml("s1"));
    game.run("add sack");
    EXPECT_EQ(game.stacks(), "0: sack ×1 (sack-1)");
}

TEST(Flow, UndoSkipsStepsThatChangedNothing) {
    Game game(flowScene);
    game.run(R"(begin
        add nut
        add sack
        commit
        count nut
        clear crate
        if has nut 9 then add nut
        undo)");
    EXPECT_EQ(game.stacks(), "");
    EXPECT_EQ(game.outcome("undo"), "refused no-change");
}

TEST(Flow, UndoGoesAThousandDeep) {
    Game game("entities: {hero: {wallet: {}}}");
    for (const char* step : {"pay 1", "undo"}) {
        for (int turn = 0; turn < 1000; ++turn) {
            game.run(step);
        }
    }
    EXPECT_EQ(game.at("hero/wallet/coins"), yaml("0"));
}

TEST(Flow, CheckpointsAreRestoredInAnyOrder) {
    Game game(flowScene);
    game.run(R"(add nut
        checkpoint one
        unregister sack
        add nut
        checkpoint two
        restore one
        add sack
        restore two)");
    EXPECT_EQ(game.stacks(), "0: nut ×2");
    EXPECT_EQ(game.outcome("add sack"), "error unknown-item");
    game.run("reset\nadd sack\nrestore one");
    EXPECT_EQ(game.stacks(), "0: nut ×1");
}

TEST(Flow, RevisionCountsCommittedStepsThatChangedTheContainer) {
    Game game(flowScene);
    game.run("add nut 7\ncan add nut\nadd nut to crate\nbegin\nadd nut\nrollback");
    EXPECT_EQ(game.outcome("add sack"), "refused no-space");
    EXPECT_EQ(game.value("inspect inventory")["revision"], Value(1));
}

TEST(Flow, CanTryAndIfPassOnTheInnerStepsOutcome) {
    Game game(flowScene);
    for (const auto& [step, outcome] : Rows{
             {"can add nutt", "error unknown-item"},
             {"can drop nut", "ok"},
             {"try add nutt", "refused unknown-item"},
             {"expect refused unknown-item", "ok"},
             {"try add nut 0", "refused bad-count"},
             {"try frob", "refused unknown-verb"},
             {"try drop nut", "refused not-found"},
             {"if has nut then drop sack", "ok"},
             {"if not has nut then drop sack", "refused not-found"},
             {"if not has nut then as crate add nut", "ok"},
         }) {
        EXPECT_EQ(game.outcome(step), outcome) << step;
    }
    EXPECT_EQ(game.stacks("crate"), "s1: nut ×1 at 0,0");
}

TEST(Flow, ChangesListOnlySlotsThatDifferAtTheEnd) {
    Game game(flowScene);
    game.run(R"(add nut
        spawn loop {"container": {}, "hooks": {"open": ["remove nut from hero", "add nut to hero"]}})");
    EXPECT_TRUE(game.ask("open loop")["changes"].isNull());
}

}  // namespace
}  // namespace satchel::test
