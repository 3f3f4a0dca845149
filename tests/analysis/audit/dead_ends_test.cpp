#include "analysis/audit/auditing.hpp"
#include "serialization/json.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

std::string deadEndOf(const std::string& scene) {
    return scriptOf(FindingKind::deadEnd, scene);
}

/// Lays three dozen harmless things about the hall, and over the scene.
std::string withClutter(const std::string& scene) {
    const Words traits = {"price: 2",
                          "maxStack: 9, weight: 1",
                          "equip: {slot: head}",
                          "use: {consume: true, effects: [{type: heal, amount: 1}]}",
                          "salvage: [junk0]",
                          "use: {consume: true, effects: [{type: raise, stat: wit, amount: 1}]}"};
    Value whole = yaml(scene);
    Value items = whole["items"];
    Value entities = whole["entities"];
    for (std::size_t index = 0; index < 36; ++index) {
        const std::string id = formatted("junk{}", index);
        const Words holders = {"loot: " + id, "container: {}, inventory: {contents: [" + id + "]}",
                               "health: 30, inventory: {contents: [" + id + "]}"};
        items.add(id, yaml('{' + traits[index % traits.size()] + '}'));
        entities.add(formatted("thing{}", index), yaml("{at: hall, " + holders[index / 12] + '}'));
    }
    return toJson(whole.set("items", items).set("entities", entities));
}

constexpr std::string_view castle = R"(
items: {key: {tags: [key], use: {consume: true}}, ore: {maxStack: 9}, seal: {tags: [seal], quest: true}, crown: }
recipes: {crown: {inputs: [{item: ore, count: 2}, seal], outputs: [crown], requires: at vault}}
goal: has crown
entities:
  hero: {character: {bagSlots: 4}, health: 9, wallet: {coins: 500}, at: hall}
  hall: {place: {exits: {down: {to: vault, door: gate}}}}
  vault: {place: {exits: {up: {to: hall, door: gate}}}}
  gate: {at: hall, lock: {accepts: key}, container: {}}
  guard: {at: hall, health: 5000000, inventory: {contents: [key]}}
  chest: {at: hall, container: {}, inventory: {contents: [{item: ore, count: 2}]}}
  plinth: {at: vault, loot: seal}
  stall: {at: hall, shop: {}}
)";

TEST(DeadEnds, AreRuledOutAmongDozensOfHarmlessThings) {
    EXPECT_EQ(claimsIn(withClutter(std::string(castle))), Words{});
}

TEST(DeadEnds, AreFoundAmongDozensOfHarmlessThings) {
    const auto findings =
        audited(withClutter(std::string(castle) + "  box: {at: hall, container: {}, lock: {accepts: key}}"));
    EXPECT_EQ(findings.at("dead-end has crown").setup, Words{"damage 4999999 to guard"});
    EXPECT_EQ(findings.at("dead-end has crown").script,
              (Words{"hit guard", "take key from guard", "use key on box"}));
    const std::string bin = "  bin: {at: hall, container: {}, holder: {canTakeFrom: false}}";
    EXPECT_EQ(deadEndOf(withClutter(std::string(castle) + bin)),
              "hit guard; take key from guard; open bin; put key in bin");
}

TEST(DeadEnds, MayNeedAHarmlessStepFirst) {
    EXPECT_EQ(deadEndOf(R"(
items: {rock: , key: {tags: [key], use: {consume: true}}, crown: }
goal: has crown
entities:
  hero: {character: {bagSlots: 1}, inventory: {contents: [rock]}}
  pile: {loot: key}
  chest: {container: {}, lock: {accepts: key}, inventory: {contents: [crown]}}
  box: {container: {}, lock: {accepts: key}}
)"),
              "drop rock; take key; use key on box");
    EXPECT_EQ(deadEndOf(R"(
items: {sword: {equip: {slot: mainhand, modifiers: {damage: {flat: 1}}}}, crown: {price: 1}}
goal: has crown
entities:
  hero: {character: {}, wallet: {coins: 1}, stats: {damage: 0}, inventory: {contents: [sword]}}
  smith: {health: 1, shop: {endless: [crown]}}
)"),
              "wear sword; hit smith");
    EXPECT_EQ(deadEndOf(R"(
items: {ruby: {price: 10}, bone: {price: 4}}
goal: coins >= 5
entities:
  hero: {character: {}, wallet: {}, inventory: {contents: [ruby, bone]}}
  fence: {shop: {}, wallet: {coins: 5}}
)"),
              "sell bone to fence");
}

TEST(DeadEnds, MayLieInAHookThatLooksIntoThePlayersBag) {
    const auto withHook = [](const std::string& steps) {
        return deadEndOf(R"(
items: {ore: {maxStack: 9}, pass: , crown: }
recipes: {crown: {inputs: [ore], outputs: [crown]}}
goal: has crown
entities:
  hero: {character: {}, inventory: {contents: [ore, pass]}}
  trap: {container: {}, hooks: {open: [)" +
                         steps + "]}}");
    };
    EXPECT_EQ(withHook("remove ore from $actor"), "open trap");
    EXPECT_EQ(withHook("remove pass from $actor, as $actor remove ore"), "open trap");
    EXPECT_EQ(withHook("if not has pass in $actor then refuse shut, as $actor remove ore"), "open trap");
}

TEST(DeadEnds, MayLieBeyondAOneWayExit) {
    const std::string scene = R"(
items: {key: {tags: [key], quest: QUEST}, crown: }
goal: has crown
entities:
  hero: {character: {}, at: hall, inventory: {contents: [key]}}
  hall: {place: {exits: {down: pit}}}
  pit: {place: {}}
  chest: {at: pit, container: {}, lock: {accepts: key}, inventory: {contents: [crown]}}
)";
    const auto withQuest = [&](const char* flag) {
        return std::string(scene).replace(scene.find("QUEST"), 5, flag);
    };
    EXPECT_EQ(deadEndOf(withQuest("false")), "drop key; go down");
    EXPECT_EQ(deadEndOf(withQuest("true")), "none");
}

TEST(DeadEnds, HaveNoLimitOnDepthUnlessOneIsGiven) {
    const std::string scene = R"(
items: {dart: {maxStack: 30, use: {consume: true, effects: [{type: heal, amount: 0}]}}, prize: }
recipes: {clear: {inputs: [{item: dart, count: 12}], outputs: [prize]}}
goal: has prize
entities: {hero: {character: {}, inventory: {contents: [{item: dart, count: 20}]}}}
)";
    EXPECT_EQ(audited(scene).at("dead-end has prize").script, Words(9, "use dart"));
    EXPECT_EQ(claimsIn(scene, {.depth = 9}), Words{"dead-end has prize"});
    Game game(scene);
    EXPECT_EQ(audit(game.session(), {.depth = 8}).toValue(), yaml("{findings: [], undecided: [], depth: 8}"));
}

TEST(DeadEnds, MayUseWhatIsGiven) {
    const auto findings = audited(R"(
items: {acid: , gem: , slag: , ring: }
recipes: {ruin: {inputs: [gem, acid], outputs: [slag]}, ring: {inputs: [gem], outputs: [ring]}}
audit: {given: acid}
goal: has ring
entities: {hero: {character: {}, inventory: {contents: [gem]}}}
)");
    EXPECT_EQ(findings.at("dead-end has ring").setup, Words{"add \"acid\" 1"});
    EXPECT_EQ(findings.at("dead-end has ring").script, Words{"craft ruin"});
}

TEST(DeadEnds, AreNotRuledOutIfOtherRollsHaveOne) {
    const std::string scene = R"(
items: {key: {tags: [key], use: {consume: true}}, crown: }
lootTables: {rat: {entries: [{item: key, chance: 0.999}]}}
goal: has crown
entities:
  hero: {character: {}, inventory: {contents: [key]}}
  rat: {health: 1, drops: rat}
  chest: {container: {}, lock: {accepts: key}, inventory: {contents: [crown]}}
  box: {container: {}, lock: {accepts: key}}
)";
    EXPECT_NE(doubtOf(FindingKind::deadEnd, scene).find("with other rolls of loot, after: use key on box"),
              std::string::npos);
    EXPECT_EQ(deadEndOf(scene + "audit: {respawns: rat}"), "none");
}

TEST(DeadEnds, AreNotRuledOutByTwoItemsThatNoOneRollGives) {
    const std::string scene = R"(
items: {ore: , pass: }
lootTables: {spoils: {entries: [ore, pass]}}
goal: has ore and has pass
entities:
  hero: {character: {bagSlots: 2}, inventory: {contents: [pass]}}
  toll: {container: {}, inventory: {contents: [pass]}, hooks: {open: [remove pass from $actor]}}
  rat: {health: 1, hooks: {death: [roll spoils to $actor]}}
)";
    for (int seed = 0; seed < 4; ++seed) {
        Game game(formatted("seed: {}{}", seed, scene));
        const AuditReport report = audit(game.session(), {});
        EXPECT_EQ(report.findings.size() + report.undecided.size(), 1U) << seed;
    }
}

TEST(DeadEnds, AreUndecidedWithAReasonIfTheSearchCannotFinish) {
    const std::string scene = withClutter(
        std::string(castle) + "  shrine: {at: hall, supporter: {}, hooks: {take: [heal 1 to $actor]}}");
    EXPECT_EQ(
        doubtOf(FindingKind::deadEnd, scene),
        "a `take` hook, which any stack can set off, and there are too many plays to try them all; audit a "
        "smaller part of the game, or narrow the claim with --depth");
}

}  // namespace
}  // namespace satchel::test
