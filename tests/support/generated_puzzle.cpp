#include "support/generated_puzzle.hpp"

#include "base/formatted.hpp"
#include "support/dice.hpp"

namespace satchel::test {
namespace {

using core::formatted;

class PuzzleMaker {
public:
    explicit PuzzleMaker(std::uint64_t seed) : dice_(seed) {}

    Puzzle make() {
        Value scene = keys(
            "player: hero, enchantments: {keen: {}}, lootTables: {spoils: {entries: [@, {item: @, count: [1, "
            "2]}]}}");
        Value items;
        for (int index = 0; index < 4; ++index) {
            items.add(formatted("i{}", index), item());
        }
        Value recipes = Value::map();
        for (int count = dice_.between(1, 2); count > 0; --count) {
            recipes.add(formatted("r{}", count), recipe(count));
        }
        scene.add("items", items)
            .add("recipes", recipes)
            .add("entities", entities())
            .add("seed", dice_.between(0, 9));
        Words goals(16);
        std::ranges::generate(goals, [&] {
            std::string text = goal();
            const std::string joint = dice_.pick({"", "", " and ", " and ", " or "});
            return filled(joint.empty() ? text : text.append(joint).append(goal()));
        });
        return {scene, goals};
    }

private:
    /// Each `@` becomes an item, and each `#` a count.
    std::string filled(std::string_view text) {
        std::string out;
        for (const char letter : text) {
            out += letter == '@'   ? formatted("i{}", dice_.between(0, 3))
                   : letter == '#' ? std::to_string(dice_.between(1, 2))
                                   : std::string(1, letter);
        }
        return out;
    }

    Value keys(const std::string& text) { return dice_.keys(filled(text)); }

    std::string goal() {
        return dice_.pick({"has @", "has @", "has @ 2", "has @ 3", "wearing @", "health >= 3", "count @ == 1",
                           "not has @", "has @ # in box", "coins >= 4", "stat damage >= 3", "at yard",
                           "/entities/box/container/open == true", "owns @", "owns @ 2", "not has @ in box",
                           "has tag=key", "near loot", "coins == 0"});
    }

    Value item() {
        const std::string trait = dice_.sometimes(
            1, {"meta: 0",
                "tags: [key]",
                "tags: [key], use: {consume: true}",
                "equip: {slot: head}",
                "salvage: [@]",
                "salvage: [{item: @, count: 2}]",
                "use: {effects: [{type: heal, amount: 1}], cooldownSeconds: 1}",
                "equip: {slot: [head, hand], modifiers: {damage: {flat: 1}}}",
                "equip: {slot: hand, requires: {damage: 2}, blocks: head, modifiers: {damage: {flat: 2}}}",
                "use: {consume: true, effects: [{type: modify, stat: damage, flat: 1, seconds: 2}]}",
                "use: {consume: true, effects: [{type: coins, amount: 2}]}",
                "use: {consume: true}, hooks: {use: [add @]}",
                "maxDurability: 2, hooks: {use: [degrade $item 1]}",
                "teaches: r1",
                "quest: true",
                "gem: {modifiers: {damage: {flat: 2}}}",
                "sockets: 1, equip: {slot: hand}",
                "maxCharges: 1, use: {effects: [{type: heal, amount: 1}]}",
                "tags: [key], unidentified: Thing",
                "equip: {slot: head}, hooks: {equip: [remove @], unequip: [heal 1]}"});
        const std::string price = dice_.sometimes(2, {"price: 1", "price: 2", "price: 4"});
        const std::string text = "maxStack: " + dice_.pick({"1", "2", "3"}) + trait + price;
        return dice_.oneIn(15)
                   ? keys(dice_.pick({"entity: {container: {open: true}, inventory: {slots: 1}}",
                                      "entity: {container: {open: true}, inventory: {slots: 1, overrides: "
                                      "{@: {weight: 0}}}}",
                                      "entity: {health: 2, drops: spoils}"}))
                   : keys(text + dice_.sometimes(3, {"weight: 1", "weight: 1", "weight: 3", "width: 3"}));
    }

    Value recipe(int number) {
        const std::string inputs = dice_.pick({"{item: @, count: #}", "@, @", "{any: [i0, i1], count: #}",
                                               "@, {any: [i1, i2, i3]}", "{item: @, count: #}", ""});
        const std::string text =
            "inputs: [" + inputs + "], outputs: [" + dice_.pick({"@", "{item: @, count: 2}", "@, @"}) + "]";
        return keys(text + dice_.sometimes(number + 1, {"coins: 1", "requires: has @", "requires: at yard",
                                                        "mustLearn: true", "requires: not has @",
                                                        "requires: stat damage >= 2"}));
    }

    Value hero() {
        Value bag = keys(dice_.pick({"slots: 1", "slots: 2", "slots: 2", "slots: 3", "slots: 2, maxWeight: 2",
                                     "grid: {columns: 2, rows: 1}"}));
        Value hero = keys(
            "at: hall, character: {}, equipment: {slots: [head, hand]}, health: {current: 1, maximum: 3}, "
            "stats: {damage: 1}, wallet: {coins: #, max: 6}" +
            dice_.sometimes(8,
                            {"sections: {tray: {slots: 1, filters: [{tags: [key]}]}}",
                             "sections: {bench: {slots: 1}}, orders: {craft: [bench]}",
                             "sections: {belt: {slots: 1, equips: true}}, orders: {pickup: [inventory]}"}));
        return hero.add("inventory", bag.addAll(keys("contents: [@]")));
    }

    Value entities() {
        Value all = Value::map().add("hero", hero());
        all.add("hall",
                keys(dice_.pick({"place: {}", "place: {exits: {out: yard}}", "place: {exits: {out: yard}}",
                                 "place: {exits: {out: {to: yard, door: gate}}}"})));
        all.add("yard", keys(dice_.oneIn(4) ? "place: {}" : "place: {exits: {back: hall}}"));
        all.add("gate", keys("at: hall, lock: {accepts: key}"));
        const auto place = [&](int oneIn, const std::string& id, const std::string& text) {
            if (dice_.oneIn(oneIn)) {
                all.add(id, keys(dice_.pick({"at: hall, ", "at: hall, ", "at: yard, "}) + text));
            }
        };
        const std::string hook = dice_.pick(
            {"open: [if health > 1 then add @ to $actor]", "open: [remove @ from $actor, add @ 2 to $actor]",
             "tick: [add @]", "close: [remove @ 2 from $actor, add @]",
             "open: [if not has @ in $actor then refuse no]", "open: [if has @ in $actor then refuse no]",
             "take: [pay -1 to $actor]", "close: [if has @ 2 then add @ to $actor]",
             "open: [teleport $actor to yard]", "open: [pay -2 to $actor, add @]",
             "close: [heal 1 to $actor]", "tick: [pay 1 to $actor]",
             "open: [add @ to $actor equip=auto, as $actor if stat damage < 2 then refuse no]",
             "take: [if not has @ in $actor then refuse no]", "accept: [enchant $item keen]",
             "accept: [remove $item, add @ to $actor]"});
        const std::string lock = dice_.sometimes(3, {"lock: {accepts: key}", "target: {}"});
        place(1, "box",
              "container: {}, inventory: {slots: #, contents: [@]}" + lock +
                  dice_.sometimes(2, {"hooks: {" + hook + "}"}));
        place(2, "pile", "loot: {item: @, count: 1}");
        place(3, "heap", "loot: {item: @, count: #}");
        place(4, "rat",
              dice_.pick({"health: 3, drops: spoils",
                          "health: 2, hooks: {hit: [if not dead $self then refuse no]}",
                          "health: #, inventory: {slots: 1, contents: [@]}",
                          "health: 4, hooks: {death: [add @ to $actor]}"}));
        place(
            4, "stall",
            dice_.pick(
                {"shop: {endless: [@]}, inventory: {slots: 0}",
                 "shop: {buyback: 1, keeps: true}, wallet: {coins: 3}, inventory: {slots: 2, contents: [@]}",
                 "shop: {}, inventory: {slots: 1, contents: [@]}"}));
        return all;
    }

    Dice dice_;
};

}  // namespace

Puzzle generatePuzzle(std::uint64_t seed) {
    return PuzzleMaker(seed).make();
}

}  // namespace satchel::test
