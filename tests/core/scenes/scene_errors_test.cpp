#include <gtest/gtest.h>

#include "support/game.hpp"

namespace satchel::test {
namespace {

using Rows = std::vector<std::pair<const char*, const char*>>;

void expectLoadErrors(const Rows& rows) {
    for (const auto& [scene, part] : rows) {
        const std::string error = loadError(scene);
        EXPECT_NE(error.find(part), std::string::npos) << scene << "\ngave: " << error;
    }
}

TEST(SceneErrors, AnErrorGivesItsLineAndColumn) {
    expectLoadErrors(Rows{
        {"items:\n  nut: {maxStack: lots}", "scene.yaml:2:19:"},
        {"items:\n  nut: {}\n  nut: {}", "scene.yaml:3:3:"},
        {"entities:\n  hero:\n    helth: 3", "scene.yaml:3:5:"},
        {"entities:\n  hero: {loot: nut}", "scene.yaml:2:16:"},
        {"entities:\n  hero:\n    hooks:\n      hit:\n        - frob", "scene.yaml:5:11:"},
        {"items:\n  nut: {hooks: {use: [undo]}}", "scene.yaml:2:23:"},
        {"items:\n  nut: {entity: {hooks: {hit: [frob]}}}", "scene.yaml:2:32:"},
        {"components:\n  odd: {hooks: {hit: [frob]}}", "scene.yaml:2:23:"},
        {"items: {a: {}}\nrecipes:\n  b: {inputs: [a], outputs: [a], requires: frob}", "scene.yaml:3:44:"},
        {"items: {}\n---\nitems: {}", "scene.yaml:3:"},
        {"{\"items\": {},\n \"items\": {}}", "scene.json:2:2:"},
    });
}

TEST(SceneErrors, AMisspeltNameGetsTheNearestOne) {
    expectLoadErrors({
        {"entitys: {}", "entities"},
        {"entities: {hero: {helth: 3}}", "health"},
        {"entities: {hero: {inventory: {maxWieght: 3}}}", "maxWeight"},
        {"items: {nut: {max_stack: 3}}", "maxStack"},
        {"items: {potion: , ale: {extends: potoin}}", "potion"},
        {"items: {potion: }\nentities: {pile: {loot: potoin}}", "potion"},
        {"entities: {cellar: {place: }, hero: {at: celar}}", "cellar"},
        {"player: heor\nentities: {hero: }", "hero"},
        {"components: {soil: {fields: {planted: 1}}}\nentities: {plot: {soil: {plantd: 2}}}", "planted"},
    });
}

TEST(SceneErrors, BadDefinitionsDoNotLoad) {
    for (const char* scene : {
             "satchel: 2",
             "tickSeconds: 0",
             "goal: has",
             "entities: {Nut: }",
             "items: {constructor: }",
             "items: [{id: a}, {id: a}]",
             "items: {a: {displayName: ''}}",
             R"(items: {a: {displayName: "x\ty"}})",
             "items: {a: {maxStack: 0}}",
             "items: {a: {maxStack: 2.5}}",
             "items: {a: {width: 33}}",
             "items: {a: {weight: -1}}",
             "items: {a: {weight: .nan}}",
             "items: {a: {quest: yes}}",
             "items: {a: {maxStack: 2, sockets: 1}}",
             "items: {a: {gem: {}, entity: {inventory: }}}",
             "items: {a: {use: {effects: [{type: heal, amount: -1}]}}}",
             "items: {a: {extends: b}, b: {extends: a}}",
             "items: {a: {teaches: b}}",
             "items: {a: {states: {x: b}}}",
             "items: {a: }\nrecipes: {r: {inputs: [a], outputs: []}}",
             "components: {a: {requires: [b]}, b: {requires: [a]}}",
             "meta: &a [*a]",
             "meta: \"unclosed\nitems: {}\n",
             "include: [missing.yaml]",
         }) {
        EXPECT_NE(loadError(scene), "") << scene;
    }
}

TEST(SceneErrors, ImpossibleEntitiesDoNotLoad) {
    for (const std::string entities : {
             "x: {inventory: {slots: 65537}}",
             "x: {inventory: {slots: 1, grid: {}}}",
             "x: {inventory: {slots: 1, contents: [nut, nut]}}",
             "x: {inventory: {slots: [{item: nut, count: 2}]}}",
             "x: {inventory: {slots: 1, active: 1}}",
             "x: {inventory: {overrides: {wand: {maxStack: 2}}}}",
             "x: {inventory: {grid: {}, stacks: [{id: s1, item: nut, x: 6, y: 0}]}}",
             "x: {inventory: {grid: {}, stacks: [{item: nut, x: 0, y: 0}, {item: nut, x: 0, y: 0}]}}",
             "x: {inventory: {grid: {}, nextId: 1, stacks: [{id: s1, item: nut, x: 0, y: 0}]}}",
             "x: {equipment: {worn: {head: nut}}}",
             "x: {inventory: , orders: {pickup: [belt]}}",
             "x: {sections: {y: }}, y: ",
             "x: {wallet: {coins: 5, max: 4}}",
             "x: {item: nut, inventory: {contents: [{entity: x}]}}",
             "x: {inventory: {contents: [{entity: y}, {entity: y}]}}, y: {item: nut}",
             "x: {place: , at: y}, y: {place: , at: x}",
             "x: {place: {exits: {up: y}}}, y: ",
         }) {
        EXPECT_NE(loadError("items: {nut: , wand: {maxCharges: 1}}\nentities: {" + entities + "}"), "")
            << entities;
    }
}

TEST(SceneErrors, LimitsAreNamed) {
    EXPECT_NE(loadError("meta: " + std::string(70, '[') + std::string(70, ']')).find("64"),
              std::string::npos);
    std::string aliases = "meta:\n- &a0 [1, 1]\n";
    for (int level = 1; level < 30; ++level) {
        const std::string last = "*a" + std::to_string(level - 1);
        aliases.append("- &a" + std::to_string(level) + " [")
            .append(last)
            .append(", ")
            .append(last)
            .append("]\n");
    }
    EXPECT_NE(loadError(aliases).find("alias"), std::string::npos);
}

}  // namespace
}  // namespace satchel::test
