#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

constexpr const char* hookScene = R"(
items:
  coin: {maxStack: 9, tags: [coin], use: {consume: true}}
  soda: {}
  idol: {}
  pouch: {entity: {inventory: {slots: 2}}}
  bell: {hooks: {use: [say ring $item $self]}}
  cap: {equip: {slot: head}, hooks: {equip: [say on $item], unequip: [say off $item]}}
  hat: {extends: cap}
entities:
  hero: {character: {bagSlots: 3}, health: 5}
  vault: {place: {}}
  store: {at: vault, inventory: {contents: [soda]}}
  machine:
    target: {accepts: coin}
    hooks: {accept: [say got $item from $actor, "transfer store:0 to $actor"]}
  chest:
    container: {}
    inventory: {contents: [{entity: statue}, coin]}
    hooks: {open: [say creak], close: [say thud], take: [say lost $item]}
  statue: {item: idol, hooks: {take: [say lifted], drop: [say fell]}}
  pile: {loot: coin, position: [5, 0, 0], hooks: {take: [say clink $item]}}
  imp:
    health: 2
    inventory: {contents: [soda]}
    hooks: {hit: [say ouch], death: [say argh, drop soda]}
  crate:
    inventory: {contents: [pouch]}
    sections: {lid: {slots: 2}}
    hooks: {change: [say changed $container]}
  trap: {container: {}, hooks: {open: [add coin to crate, open chest, damage 9 to imp, say sprung]}}
  safe: {container: {}, hooks: {open: [add coin to $actor, if not has coin then refuse too-weak Try harder]}}
  mirror: {description: A mirror., hooks: {list: [add coin to hero, say Your own face.]}}
)";

/// What a step makes entities say, as `who: text; `.
std::string said(Game& game, const std::string& step) {
    std::string lines;
    const Value result = game.run(step);
    for (const Value& event : result["events"].elements()) {
        if (event["type"].text() == "said") {
            lines += event["entity"].text() + ": " + event["text"].text() + "; ";
        }
    }
    return lines;
}

void expectSaid(Game& game, const Rows& rows) {
    for (const auto& [step, lines] : rows) {
        EXPECT_EQ(said(game, step), lines) << step;
    }
}

TEST(Hooks, AcceptRunsAfterTheStepsOwnWorkAndFreeOfReach) {
    Game game(hookScene);
    game.run("add bell 2\nadd coin");
    EXPECT_EQ(said(game, "use coin on machine"), "machine: got coin from hero; ");
    EXPECT_EQ(game.stacks(), "0: bell ×1, 1: bell ×1, 2: soda ×1");
}

TEST(Hooks, ARefusalInAHookRefusesTheWholeStep) {
    Game game(hookScene);
    game.run("add bell 2\nadd coin 2");
    EXPECT_EQ(game.outcome("use coin on machine"), "refused no-space");
}

TEST(Hooks, TakeRunsOnTheThingAndThenOnItsHolderByAnyVerb) {
    Game game(hookScene);
    expectSaid(game, Rows{
                         {"open chest", "chest: creak; "},
                         {"take statue", "statue: lifted; chest: lost idol; "},
                         {"put idol in chest", ""},
                         {"move chest:0 to 0", "statue: lifted; chest: lost idol; "},
                         {"move 0 to 1", ""},
                         {"transfer chest:1 to inventory", "chest: lost coin; "},
                         {"move 0 to chest:0", ""},
                         {"move idol to chest:0", "chest: lost coin; "},
                         {"take idol from chest", "statue: lifted; chest: lost idol; "},
                         {"drop idol", "statue: fell; "},
                         {"close chest", "chest: thud; "},
                         {"walk to pile", "pile: clink coin; "},
                     });
}

TEST(Hooks, DeathFollowsHitOnceAndActsThoughDead) {
    Game game(hookScene);
    expectSaid(game, {{"hit imp", "imp: ouch; "}, {"hit imp", "imp: ouch; imp: argh; "}});
    EXPECT_EQ(game.stacks("imp"), "");
    EXPECT_TRUE(game.ask("damage 1 to imp")["events"].isEmpty());
    game.run("heal 1 to imp\nadd soda to imp");
    EXPECT_EQ(said(game, "damage 5 to imp"), "imp: argh; ");
}

TEST(Hooks, AnItemsHooksRunOnItsUserByAnyVerb) {
    Game game(hookScene);
    expectSaid(game, {
                         {"add bell\npress bell", "hero: ring bell hero; "},
                         {"add cap equip=auto", "hero: on cap; "},
                         {"add hat\nwear hat", "hero: off cap; hero: on hat; "},
                         {"move head to 2", "hero: off hat; "},
                         {"move cap to head", "hero: on cap; "},
                         {"drop head", "hero: off cap; "},
                         {"wear hat\nremove head", "hero: off hat; "},
                         {"add hat equip=auto\nclear equipment", "hero: off hat; "},
                     });
}

TEST(Hooks, ChangeRunsOncePerContainerAndSeesInsideCarriedEntities) {
    Game game(hookScene);
    expectSaid(game, {
                         {"add soda 3 to crate", "crate: changed inventory; "},
                         {"add coin to pouch-1", "crate: changed inventory; "},
                         {"move crate:1 to crate.lid:0", "crate: changed inventory; crate: changed lid; "},
                         {"add coin", ""},
                     });
}

TEST(Hooks, ListReplacesTheDescriptionAndAllElseIsUndone) {
    Game game(hookScene);
    const std::string prose = game.value("look mirror").text();
    EXPECT_NE(prose.find("Your own face."), std::string::npos);
    EXPECT_EQ(prose.find("A mirror."), std::string::npos);
    EXPECT_EQ(game.stacks(), "");
}

TEST(Hooks, HooksRunInsideTheStepThatSetThemOffAndChangeRunsLast) {
    Game game(hookScene);
    EXPECT_EQ(said(game, "open trap"), "chest: creak; imp: argh; trap: sprung; crate: changed inventory; ");
}

TEST(Hooks, RefuseGivesItsOwnReason) {
    Game game(hookScene);
    EXPECT_EQ(game.outcome("open safe"), "refused too-weak");
    EXPECT_EQ(game.ask("open safe")["message"], yaml("Try harder"));
}

TEST(Hooks, EndlessHooksHitTheDepthLimit) {
    Game game(hookScene);
    game.run(R"(spawn echo {"container": {}, "hooks": {"open": ["close $self"], "close": ["open $self"]}})");
    EXPECT_EQ(game.outcome("open echo"), "error limit");
}

TEST(Hooks, HooksThatFanOutHitTheStepLimit) {
    std::string scene = "entities:\n  hero: {character: }\n  e7: {health: 1e9}\n";
    for (int level = 0; level < 7; ++level) {
        const std::string hitNext = "&hit hit e" + std::to_string(level + 1);
        scene += "  e" + std::to_string(level) + ": {health: 1e9, hooks: {hit: [" + hitNext +
                 ", *hit, *hit, *hit, *hit, *hit, *hit, *hit]}}\n";
    }
    EXPECT_EQ(Game(scene).outcome("hit e0"), "error limit");
}

TEST(Hooks, OfTheFlowVerbsAHookMayUseOnlyIf) {
    for (const std::string step : {"wait 1", "undo", "begin", "reset", "try say a", "expect ok", "sync",
                                   "if ok then undo", "can wait 1", "frob"}) {
        EXPECT_NE(loadError("entities: {hero: {hooks: {hit: [" + step + "]}}}"), "") << step;
    }
}

}  // namespace
}  // namespace satchel::test
