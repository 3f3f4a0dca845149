#include <gtest/gtest.h>

#include "analysis/solver/solving.hpp"
#include "base/formatted.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

constexpr const char* smithy = R"(
items:
  nugget: {maxStack: 64}
  ingot: {maxStack: 64}
  block: {maxStack: 64}
  anvil: {}
  bars: {maxStack: 64}
recipes:
  melt: {inputs: [{item: nugget, count: 9}], outputs: [ingot]}
  chip: {inputs: [ingot], outputs: [{item: nugget, count: 9}]}
  press: {inputs: [{item: ingot, count: 9}], outputs: [block]}
  cut: {inputs: [block], outputs: [{item: ingot, count: 9}]}
  anvil: {inputs: [{item: block, count: 3}, {item: ingot, count: 4}], outputs: [anvil]}
  bars: {inputs: [{item: ingot, count: 400}], outputs: [{item: bars, count: 16}]}
entities:
  hero: {inventory: {slots: 64}}
)";

TEST(Solver, FindsTheFewestCrafts) {
    Game game(smithy);
    game.run("add ingot 30\nadd nugget 9");
    EXPECT_EQ(solved(game, "has anvil").plan.size(), 5U);
    EXPECT_EQ(solved(game, "has ingot").plan, Words{});
}

TEST(Solver, ProvesByCountingWhatHasTooManyStatesToList) {
    Game game(smithy);
    game.run("add ingot 399\nadd nugget 8");
    EXPECT_EQ(solved(game, "has bars", {.states = 2000}).statusName(), "impossible");
    game.run("add nugget");
    EXPECT_EQ(solved(game, "has bars").plan, (Words{"craft melt", "craft bars"}));
}

TEST(Solver, NamesTheIngredientsThatMatter) {
    Game game(R"(
items: {oak: {maxStack: 9, tags: [wood]}, ash: {maxStack: 9, tags: [wood]}, stick: {}, sign: {}}
recipes:
  stick: {inputs: [{tag: wood}], outputs: [stick]}
  sign: {inputs: [stick, oak], outputs: [sign]}
entities: {hero: {inventory: {contents: [oak, ash]}}}
)");
    EXPECT_EQ(solved(game, "has sign").plan, (Words{"craft stick using=ash", "craft sign"}));
}

TEST(Solver, WaitsForATickAndMakesRoom) {
    Game game(R"(
items: {egg: {}, rock: {}}
tickSeconds: 5
entities:
  hero: {character: {bagSlots: 1}, inventory: {contents: [rock]}}
  nest: {holder: {canPutInto: false}, inventory: {slots: 1}, hooks: {tick: [add egg]}}
)");
    EXPECT_EQ(solved(game, "has egg").plan, (Words{"drop rock", "wait 5", "take egg from nest"}));
}

TEST(Solver, DropsOnlyAsMuchJunkAsItMust) {
    Game game(smithy);
    game.run("resize 40\nadd ingot 40\nadd bars 2496");
    const Solution solution = solved(game, "has anvil", {.states = 2000});
    EXPECT_EQ(solution.plan.size(), 5U);
    EXPECT_TRUE(solution.isProvedShortest);
    EXPECT_EQ(solved(game, "coins >= 1", {.states = 2000}).statusName(), "impossible");
}

TEST(Solver, GivesAnUnprovedPlanAtItsLimit) {
    Game game("include: [adventure.yaml]");
    const std::string goal = game.value("goal").text();
    EXPECT_FALSE(solved(game, goal, {.states = 10}).isProvedShortest);
    EXPECT_TRUE(solved(game, goal).isProvedShortest);
}

/// Rooms in a row, each with a chest of junk. The hero has two slots, both full.
std::string corridor(int rooms, const std::string& items, const std::string& entities) {
    std::string scene = "items: {junk: , " + items +
                        "}\nentities:\n  hero: {at: r0, character: {bagSlots: 2}, stats: {damage: 1}, "
                        "inventory: {contents: [junk, junk]}}\n" +
                        entities;
    for (int room = 0; room < rooms; ++room) {
        scene += formatted("  r{}: {{place: {{exits: {{back: r{}, on: r{}}}}}}}\n", room,
                           std::max(room - 1, 0), std::min(room + 1, rooms - 1));
        scene += formatted("  c{0}: {{at: r{0}, container: {{}}, inventory: {{contents: [junk]}}}}\n", room);
    }
    return scene;
}

TEST(Solver, ProvesHowManyTripsASmallBagTakes) {
    Game game(corridor(9, "a: , b: , c: ",
                       "  a: {at: r0, loot: a}\n  b: {at: r0, loot: b}\n  c: {at: r0, loot: c}\n  altar: "
                       "{at: r8, supporter: {}}\n"));
    const Solution solution = solved(game, "has a in altar and has b in altar and has c in altar");
    EXPECT_EQ(solution.steps, 2 + 3 + 3 + 3 * 8U);
    EXPECT_TRUE(solution.isProvedShortest);
}

TEST(Solver, FetchesGearForAFight) {
    Game game(corridor(12, "axe: {equip: {slot: mainhand, modifiers: {damage: {flat: 19}}}}",
                       "  axe: {at: r11, loot: axe}\n  troll: {at: r0, health: 100}\n"));
    EXPECT_EQ(solved(game, "dead troll", {.states = 20'000}).steps, 11 + 3 + 11 + 5U);
}

TEST(Solver, TriesEveryCountAndSlot) {
    Game game(R"(
items: {apple: {maxStack: 5}, key: {tags: [key]}}
entities:
  hero: {inventory: {slots: 3, contents: [{item: apple, count: 4}]}}
  basket: {container: {open: true}}
)");
    EXPECT_EQ(solved(game, "has apple 1 in basket and has apple 3").plan, Words{"put apple 1 in basket"});
    EXPECT_EQ(solved(game, "/entities/hero/inventory/slots/2/count == 3").plan, Words{"split apple 3 to 2"});
    EXPECT_EQ(solved(game, "/entities/hero/position == [4, 0, 2]").plan, Words{"walk 4 0 2"});
    EXPECT_EQ(solved(game, "/time >= 90").plan, Words{"wait 90"});
}

TEST(Solver, CountsEachBatchButOneTrade) {
    Game game(R"(
items: {ore: {maxStack: 9, price: 1}, bar: {maxStack: 9}}
recipes: {bar: {inputs: [ore], outputs: [bar], requires: not has bar}}
entities: {hero: {inventory: {}, wallet: {coins: 5}}, stall: {shop: {endless: [ore]}}}
)");
    const Solution solution = solved(game, "has bar 3");
    EXPECT_EQ(solution.plan, (Words{"buy ore 3 from stall", "craft bar 3"}));
    EXPECT_EQ(solution.steps, 4U);
    EXPECT_TRUE(solution.isProvedShortest);
}

TEST(Solver, UsesAThingWhereItLiesIfNothingElseWill) {
    Game game(R"(
items: {key: {tags: [key]}}
entities:
  hero: {inventory: {slots: 0}}
  rack: {supporter: {}, inventory: {contents: [key]}}
  gate: {lock: {accepts: key}}
)");
    EXPECT_EQ(solved(game, "/entities/gate/lock/open == true").plan, Words{"use rack.inventory:0 on gate"});
}

TEST(Solver, SaysWhichLimitItMetAndWhatKeptItFromPruning) {
    Game game(R"(
items: {ore: {maxStack: 99}}
entities:
  hero: {inventory: {contents: [{item: ore, count: 99}]}, hooks: {change: [sort]}}
)");
    const std::string goal = "count ore == 1 and count ore == 2";
    EXPECT_EQ(solved(game, goal, {.states = 500}).toValue(),
              yaml(R"({status: unknown, plan: [], limit: states, obstacle: a hook's step "sort"})"));
    EXPECT_EQ(solved(game, goal, {.time = std::chrono::seconds(0)}).limit, Solution::StopReason::time);
}

TEST(Solver, DoesNotCallImpossibleWhatAnUntriedWalkMightReach) {
    Game game("entities: {hero: {inventory: {}}}");
    const Solution solution =
        solved(game, "/entities/hero/position/0 > 1 and /entities/hero/position/0 < 1.5");
    EXPECT_EQ(solution.statusName(), "unknown");
    EXPECT_EQ(solution.limit, Solution::StopReason::untriedSteps);
}

TEST(Solver, FindsItsWayBackToDeepStates) {
    Game game(R"(
entities:
  hero: {inventory: {slots: 1}}
  a: {container: {}, wallet: {}, hooks: {open: [pay 1, close $self]}}
  b: {container: {}, wallet: {}, hooks: {open: [pay 1, close $self]}}
)");
    EXPECT_EQ(solved(game, "/entities/a/wallet/coins == 40 and /entities/b/wallet/coins == 45").steps, 85U);
}

TEST(Solver, AllowsForRulesThatWorkTogether) {
    struct Case {
        const char* items;
        const char* entities;
        const char* goal;
        std::size_t steps;
    };
    const auto cases = std::to_array<Case>({
        {"sack: {entity: {container: {open: true}, inventory: {contents: [gem]}}}",
         "pile: {at: a, loot: sack}", "has gem", 2},
        {"maul: {equip: {slot: mainhand, modifiers: {damage: {flat: 8}}}}",
         "pile: {at: a, loot: maul}, golem: {at: a, health: 9, hooks: {hit: [if not dead $self then refuse "
         "no]}}",
         "dead golem", 3},
        {"rock: ",
         "boulder: {at: a, loot: rock, lock: {accepts: none}}, b: {place: {exits: {n: {to: c, door: "
         "boulder}}}}, c: {place: }",
         "at c", 3},
        {"ring: {equip: {slot: ring}, hooks: {equip: [add gem]}}",
         "bell: {at: a, container: {}, hooks: {open: [add ring to $actor equip=auto, remove gem from "
         "$actor]}}",
         "wearing ring", 1},
        {"sword: {sockets: 1}, case: ",
         "case: {at: a, item: case, container: {}, lock: {accepts: none}, inventory: {contents: [{item: "
         "sword, data: {sockets: [gem]}}]}}",
         "owns gem", 1},
        {"charm: {equip: {slot: neck, modifiers: {maxHealth: {flat: 20}}}}",
         "lich: {at: a, character: {}, health: {current: 21, maximum: 1}, equipment: {worn: {neck: charm}}}, "
         "altar: {at: a, container: {}, hooks: {open: [remove charm from lich.equipment]}}",
         "dead lich", 2},
        {"tonic: {use: {effects: [{type: modify, stat: damage, flat: 1, seconds: 3}]}}",
         "pile: {at: b, loot: tonic}, bank: {hooks: {tick: [pay 1 to $actor]}}, b: {place: }",
         "stat damage >= 2", 3},
    });
    for (const Case& one : cases) {
        const bool hasExit = std::string_view(one.entities).find("b: {place") != std::string_view::npos;
        Game game(
            formatted("items: {{gem: {{gem: {{}}}}, {}}}\nentities: {{hero: {{at: a, character: {{}}, "
                      "wallet: {{}}, stats: {{damage: 1}}}}, a: {{place: {{exits: {{{}}}}}}}, {}}}",
                      one.items, hasExit ? "n: b" : "", one.entities));
        const Solution solution = solved(game, one.goal);
        EXPECT_EQ(solution.steps, one.steps) << one.goal;
        EXPECT_TRUE(solution.isProvedShortest) << one.goal;
    }
}

TEST(Solver, AStatNeedsOnlyTheGearThatNothingElseCanReplace) {
    Game game(R"(
items:
  helm: {equip: {slot: head, modifiers: {might: {flat: 3}}}}
  mail: {equip: {slot: body, modifiers: {might: {flat: 2}}}}
  tonic: {use: {consume: true, effects: [{type: modify, stat: might, flat: 2}]}}
entities:
  hero: {character: {}, stats: {might: 0}, inventory: {contents: [helm, tonic]}}
  chest: {container: {}, inventory: {contents: [mail]}}
)");
    for (const auto& [least, steps] : {std::pair(2, 1U), {5, 2U}, {7, 5U}}) {
        const Solution solution = solved(game, formatted("stat might >= {}", least));
        EXPECT_EQ(std::pair(solution.steps, solution.isProvedShortest), std::pair(std::size_t{steps}, true))
            << least;
    }
}

TEST(Solver, KnowsThatASectionWearsAnythingAndAPouchStillCounts) {
    Game game(R"(
items: {charm: , a: , b: , pouch: {entity: {container: {open: true}}}, anvil: {weight: 9}}
entities:
  hero: {inventory: {slots: 2, maxWeight: 8, contents: [charm, pouch]}, sections: {belt: {slots: 1, equips: true}}, orders: {pickup: [inventory]}}
  table: {supporter: {}, inventory: {contents: [a, b, anvil]}}
)");
    EXPECT_EQ(solved(game, "wearing charm").steps, 1U);
    EXPECT_EQ(solved(game, "owns a and owns b and owns charm").steps, 4U);
}

TEST(Solver, OwnsWhatFitsOnlyInAPouchOrASocket) {
    const auto planFor = [](const std::string& prize, const std::string& tool) {
        Game game(formatted("items: {{prize: {{{}}}, tool: {{{}}}}}", prize, tool) + R"(
entities:
  hero: {maxWeight: 5, inventory: {grid: {columns: 1, rows: 1}, contents: [tool]}}
  table: {supporter: {}, inventory: {contents: [prize]}}
)");
        const core::Solution solution = solved(game, "owns prize");
        return solution.status == core::Solution::Status::impossible ? Words{"impossible"} : solution.plan;
    };
    const std::string pouch = "entity: {container: {open: true}, inventory: {slots: 1";
    const Words stowing = {"put table.inventory:0 in tool"};
    EXPECT_EQ(planFor("width: 2", pouch + "}}"), stowing);
    EXPECT_EQ(planFor("width: 2", "entity: {container: {open: true}}"), stowing);
    EXPECT_EQ(planFor("weight: 6", pouch + ", overrides: {prize: {weight: 5}}}}"), stowing);
    EXPECT_EQ(planFor("weight: 6", pouch + "}}"), Words{"impossible"});
    EXPECT_EQ(planFor("weight: 6, gem: {}", "sockets: 1"), Words{"socket table.inventory:0 in tool"});
    EXPECT_EQ(planFor("weight: 6, gem: {}", ""), Words{"impossible"});
}

TEST(Solver, OwnsWhatAPlayerWithoutABagCanWear) {
    Game game(R"(
items: {plate: {equip: {slot: body}}, sack: {equip: {slot: back}, entity: {container: {open: true}}}, rock: }
entities:
  hero: {equipment: {slots: [body, back]}}
  table: {supporter: {}, inventory: {contents: [plate, sack, rock]}}
)");
    EXPECT_EQ(solved(game, "owns plate").steps, 1U);
    EXPECT_EQ(solved(game, "owns rock").steps, 2U);
}

TEST(Solver, RulesOutWhatIsTooHeavyEvenInAPouchWithoutTryingEveryPlay) {
    Game game(R"(
items: {anvil: {weight: 9, gem: {}}, pouch: {entity: {container: {open: true}}}, a: , b: , c: , d: , e: , f: }
entities:
  hero: {inventory: {maxWeight: 5}}
  table: {supporter: {}, inventory: {contents: [anvil, a, b, c, d, e, f]}}
)");
    EXPECT_EQ(solved(game, "owns anvil", {.states = 100}).statusName(), "impossible");
}

TEST(Solver, UsesAnItemThatOnlyAHookMakesWorthUsing) {
    Game game(R"(
items: {purse: {use: {consume: true, effects: [{type: coins, amount: 5}]}}, toy: {}}
entities:
  hero: {character: {}, wallet: {}, inventory: {contents: [purse]}}
  machine: {container: {}, hooks: {open: [pay -3 to $actor, add toy to $actor]}}
)");
    EXPECT_EQ(solved(game, "has toy").plan, (Words{"use purse", "open machine"}));
    EXPECT_EQ(solved(game, "near loot").plan, Words{"drop purse"});
}

TEST(Solver, CountsChoicesOfIngredientsAgainstItsLimit) {
    std::string items;
    std::string contents;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        items += formatted("herb-{}: {{tags: [herb]}}, ", letter);
        contents += formatted("herb-{}, ", letter);
    }
    Game game(formatted(
        "items: {{{}tea: }}\nrecipes: {{tea: {{inputs: [{{tag: herb, count: 13}}], outputs: [tea]}}}}\n"
        "entities: {{hero: {{inventory: {{slots: 26, contents: [{}]}}}}}}",
        items, contents));
    EXPECT_EQ(solved(game, "fact nothing", {.states = 100}).statusName(), "unknown");
}

TEST(Solver, AllowsForHooksOnWhatOthersWear) {
    const std::string items = R"(
items:
  gold: {}
  collar: {equip: {slot: neck}, hooks: {unequip: [add gold to hero]}}
  heart: {equip: {slot: ring, modifiers: {maxHealth: {flat: 10}}}}
entities:
  hero: {character: {}}
  crypt: {place: {}}
  lich: {at: crypt, character: {}, stats: {maxHealth: 0}, health: {current: 1, maximum: 10},
         equipment: {slots: [neck, ring], worn: {neck: collar, ring: heart}}}
)";
    for (const auto& [step, goal] : {std::pair("remove collar from lich.equipment", "has gold"),
                                     {"clear lich.equipment", "has gold"},
                                     {"remove heart from lich.equipment", "dead lich"}}) {
        Game game(items + formatted("  lever: {{container: {{}}, hooks: {{open: [{}]}}}}", step));
        EXPECT_EQ(solved(game, goal).plan, Words{"open lever"}) << step;
    }
}

TEST(Solver, AllowsForAWearerThatPlayMakes) {
    Game game(R"(
items:
  horse: {entity: {equipment: {slots: [back]}}}
  saddle: {equip: {slot: back}, hooks: {equip: [add gold to hero]}}
  gold: {}
recipes: {foal: {outputs: [horse]}}
entities: {hero: {character: {}, inventory: {contents: [saddle]}}}
)");
    EXPECT_NE(solved(game, "has gold", {.states = 2000}).statusName(), "impossible");
}

TEST(Solver, KnowsWhoseContainerAHookMeans) {
    Game game(R"(
items: {egg: {}, hen: {}}
entities:
  hero: {character: {}}
  nest: {supporter: {}, holder: {canPutInto: false}, inventory: {contents: [hen]},
         hooks: {change: [if not has egg then add egg to $container]}}
)");
    EXPECT_EQ(solved(game, "has egg in nest").plan, Words{"take hen from nest"});
}

TEST(Solver, CanBuyEveryWare) {
    for (const char* items :
         {"cord: {displayName: Lash, price: 1}, lash: {price: 4}",
          "cord: {unidentified: true, price: 50}, lash: {unidentified: true, price: 5}"}) {
        Game game(
            formatted("items: {{{}}}\nentities: {{hero: {{character: {{}}, wallet: {{coins: 20}}}}, smith: "
                      "{{shop: {{endless: [cord, lash]}}, inventory: {{slots: 2}}}}}}",
                      items));
        EXPECT_EQ(solved(game, "has lash 3").plan, Words{"buy \"smith:3\" 3 from smith"}) << items;
        EXPECT_TRUE(
            contains(game.askAsPlayer("actions")["value"].elements(), Value("buy \"smith:3\" from smith")));
        EXPECT_EQ(game.outcomeAsPlayer("buy smith:4"), "refused not-for-sale");
    }
}

TEST(Solver, SortsFirstIfThatSavesSteps) {
    Game game(
        "{items: {a: {maxStack: 9}}, entities: {hero: {character: {}}, box: {supporter: {}, inventory: "
        "{slots: [a, a, a, a]}}}}");
    EXPECT_EQ(solved(game, "has a 4").plan, (Words{"sort box.inventory", "take a from box"}));
}

TEST(Solver, NamesTheSeedIfAProofDependsOnARoll) {
    Game game(R"(
seed: 7
items: {pearl: , moon: }
lootTables: {clam: {entries: [{item: pearl, chance: 0.000001}]}}
entities: {hero: {character: {}}, clam: {health: 1, drops: clam}}
)");
    EXPECT_EQ(game.value("solve has pearl"), yaml("{status: impossible, plan: [], seed: 7}"));
    EXPECT_EQ(game.value("solve has moon"), yaml("{status: impossible, plan: []}"));
    EXPECT_EQ(game.value("solve has pearl 2"), yaml("{status: impossible, plan: []}"));
}

}  // namespace
}  // namespace satchel::test
