#include "support/generated_game.hpp"

#include "base/formatted.hpp"
#include "support/dice.hpp"

namespace satchel::test {
namespace {

class GameMaker {
public:
    explicit GameMaker(std::uint64_t seed) : dice_(seed) {}

    Value make() {
        Value items = Value::map().add("a", item()).add("b", item()).add("c", specialItem());
        Value scene = keys(
            "player: hero, lootTables: {spoils: {entries: " +
            dice_.pick({"[a, b]", "[a, b]", "[{item: @, chance: 0.5}]", "[{item: a, count: [1, 2]}, c]"}) +
            "}}");
        if (dice_.oneIn(2)) {
            scene.add("recipes",
                      keys("make: {" +
                           dice_.pick({"inputs: [a], outputs: [b]", "inputs: [a, b], outputs: [c]",
                                       "inputs: [{item: a, count: 2}], outputs: [@]",
                                       "inputs: [{any: [a, c]}], outputs: [b]",
                                       "inputs: [@], outputs: [@], coins: 1",
                                       "inputs: [a], outputs: [b], requires: at yard",
                                       "inputs: [a, {item: c, keep: true, wear: 1}], outputs: [@]",
                                       "inputs: [{any: [a, c], keep: true, wear: 1}], outputs: [b]",
                                       "inputs: [@, {item: @, keep: true}], outputs: [@]",
                                       "inputs: [a], outputs: [{item: @, chance: 0.5}]",
                                       "inputs: [b], outputs: [@], requires: has a"}) +
                           "}"));
        }
        if (dice_.oneIn(12)) {
            items.set("a", keys("price: 4, gem: {modifiers: {}}")).set("c", keys("price: 1, sockets: 1"));
            scene.set("recipes",
                      keys("make: {inputs: [b], outputs: [{item: c, data: {sockets: [{item: a}]}}]}"));
        }
        const std::string goal =
            dice_.pick({"has @", "has @", "has b", "has b", "has @ 2", "has a and has b", "has a and has b",
                        "has @ and at yard", "at yard", "coins >= 3", "owns @", "has @ or coins >= 4",
                        "stat damage >= 2", "has @ in chest"});
        return scene.add("items", items)
            .add("entities", entities(goal.ends_with("chest")))
            .add("goal", filled(goal));
    }

private:
    /// Each `@` becomes an item, and each `#` a count.
    std::string filled(std::string_view text) {
        std::string out;
        for (const char letter : text) {
            out += letter == '@'   ? dice_.pick({"a", "b", "c"})
                   : letter == '#' ? dice_.pick({"1", "2"})
                                   : std::string(1, letter);
        }
        return out;
    }

    Value keys(const std::string& text) { return dice_.keys(filled(text)); }

    Value item() {
        std::string text = "maxStack: " + dice_.pick({"1", "1", "3"});
        text += dice_.sometimes(
            1, {"meta: 0", "meta: 0", "meta: 0", "tags: [key]", "tags: [key], use: {consume: true}",
                "tags: [key], use: {consume: true}", "quest: true", "salvage: [@]",
                "equip: {slot: hand, modifiers: {damage: {flat: 1}}}",
                "use: {consume: true, effects: [{type: coins, amount: 2}]}",
                "use: {consume: true}, hooks: {use: [add @]}",
                "use: {consume: true, effects: [{type: raise, stat: damage, amount: -1}]}",
                "use: {consume: true, effects: [{type: modify, stat: damage, flat: 1, seconds: 1}]}",
                "displayName: c", "unidentified: Thing"});
        text += dice_.sometimes(2, {"price: 1", "price: 2", "price: 4", "price: 1, sellPrice: 2"});
        text += dice_.sometimes(4, {"remainder: @", "maxDurability: 2", "maxDurability: 1"});
        return keys(text + dice_.sometimes(4, {"weight: 1", "weight: 2"}));
    }

    Value specialItem() {
        return dice_.oneIn(3)
                   ? keys(dice_.pick(
                         {"price: 1, entity: {container: {open: true}, inventory: {slots: 1, contents: [a]}}",
                          "price: 2, entity: {container: {}, inventory: {slots: 1}}",
                          "entity: {shop: {endless: [a], buyback: 1.5}, inventory: {slots: 0}}",
                          "price: 1, sockets: 1", "price: 2, gem: {modifiers: {}}",
                          "unidentified: Thing, price: 1",
                          "price: 1, maxCharges: 2, use: {effects: [{type: coins, amount: 1}]}",
                          "tags: [key], maxDurability: 1, hooks: {use: [degrade $item 1]}"}))
                   : item();
    }

    std::string hook() {
        return dice_.pick({"open: [if not has @ in $actor then refuse no]", "open: [pay -1 to $actor]",
                           "open: [remove @ from $actor]", "close: [set $self.lock.open false]",
                           "accept: [remove $item from $actor, add @ to $actor]",
                           "accept: [remove $item from $actor, pay 3 to $actor]", "take: [pay -1 to $actor]",
                           "open: [if has @ in $actor then pay 1 to $actor]",
                           "open: [teleport $actor to yard]",
                           "accept: [remove $item from $actor, add @ 2 to $actor]"});
    }

    std::string thing() {
        const std::string hooks = "hooks: {" + hook() + "}";
        const std::string forHooks = hooks.find("accept") != std::string::npos ? "target: {}, "
                                     : hooks.find("lock") != std::string::npos
                                         ? "lock: {accepts: key, open: true}, "
                                         : "";
        return dice_.pick({"loot: @", "loot: @", "loot: a", "loot: b", "lock: {accepts: key}",
                           "container: {}, lock: {accepts: key}, inventory: {slots: 1, contents: [@]}",
                           "container: {}, holder: {canTakeFrom: false}, inventory: {slots: 1}",
                           "container: {}, inventory: {slots: 2, contents: [{table: spoils}]}",
                           "container: {}, inventory: {slots: 1, contents: [@]}, " + forHooks + hooks,
                           "container: {}, inventory: {slots: 1, contents: [@]}, " + forHooks + hooks,
                           "supporter: {}, inventory: {slots: [a, a]}", "health: #, drops: spoils",
                           "health: 1, inventory: {slots: 1, contents: [@]}",
                           "health: 1, hooks: {death: [roll spoils to $actor]}",
                           "shop: {endless: [@]}, inventory: {slots: 0}",
                           "shop: {endless: [c, @]}, inventory: {slots: 0}",
                           "shop: {endless: [@], buys: []}, inventory: {slots: 0}, health: 2",
                           "shop: {keeps: true, buyback: 1}, wallet: {coins: #}, inventory: {slots: 1}",
                           "shop: {buyback: 1.5}, inventory: {slots: 1, contents: [@]}"});
    }

    Value entities(bool hasChest) {
        std::string hero = "at: hall, character: {}, equipment: {slots: [hand]}, stats: {damage: " +
                           dice_.pick({"1", "1", "1", "0"});
        hero += "}, wallet: {coins: " + dice_.pick({"0", "1", "2"});
        hero += dice_.sometimes(5, {"max: 3"}) + "}, inventory: {slots: #";
        hero += dice_.sometimes(4, {"maxWeight: 2"});
        hero += dice_.sometimes(2, {"contents: [@]"}) + "}";
        Value all = Value::map().add("hero", keys(hero));
        const std::string way = dice_.pick({"", "out: yard", "out: yard", "out: {to: yard, door: gate}"});
        all.add("hall", keys("place: {exits: {" + way + "}}"));
        all.add("yard", keys(dice_.pick({"place: {}", "place: {exits: {back: hall}}"})));
        if (way.ends_with("}")) {
            all.add("gate", keys("at: hall, lock: {accepts: key}"));
        }
        if (hasChest) {
            all.add("chest", keys("at: hall, inventory: {slots: 1}, holder: {canTakeFrom: " +
                                  dice_.pick({"true", "false"}) + "}"));
        }
        for (int count = dice_.between(1, 3); count > 0; --count) {
            const std::string place = way.empty() ? "hall" : dice_.pick({"hall", "hall", "yard"});
            all.add(core::formatted("thing{}", count), keys("at: " + place + ", " + thing()));
        }
        return all;
    }

    Dice dice_;
};

}  // namespace

Value generateGame(std::uint64_t seed) {
    return GameMaker(seed).make();
}

}  // namespace satchel::test
