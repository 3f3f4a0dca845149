#include "support/generated_scene.hpp"

#include <cstdlib>
#include <numeric>
#include <regex>

#include "base/formatted.hpp"
#include "base/text.hpp"
#include "serialization/json.hpp"
#include "support/dice.hpp"

namespace satchel::test {
namespace {

using core::formatted;
using core::Member;

const Words commonItems = {"ore",  "ore",   "ruby", "ruby", "sword",  "ring", "potion", "wand", "torch",
                           "seal", "pouch", "pack", "key",  "scroll", "helm", "Axe +1", "7",    "buckler"};

/// With ids of a game's own, requirements, two hands and prices.
void addGear(Dice& dice, Value& items) {
    const std::string axe = dice.pick(
        {"blocks: offhand", "blocks: [offhand, ring], requires: {damage: 2}", "requires: {maxHealth: 10}"});
    items.add("Axe +1", dice.keys("equip: {slot: mainhand, modifiers: {damage: {flat: 1}}, " + axe + "}",
                                  {"weight: 1.5", "maxStack: 2", "aliases: [hatchet]"}));
    items.add("buckler",
              dice.keys("equip: {slot: offhand, requires: {damage: 1}, modifiers: {maxHealth: {flat: 1}}}",
                        {"weight: 1", "maxStack: 2"}));
    const std::string effect = dice.pick(
        {"heal, percent: 0.5", "raise, stat: damage, amount: 1", "raise, stat: maxHealth, amount: -2"});
    items.add(
        "7", dice.keys("maxStack: 4, use: {consume: true, others: true, effects: [{type: " + effect + "}]}"));
    items.add(
        "Loot: bag",
        dice.keys("entity: {container: {open: true}, inventory: {slots: 9, contents: [{table: scraps}]}}"));
    for (const std::string& id : items.keys()) {
        if (!dice.oneIn(4) || core::contains(Words{"potion", "pouch", "7", "ore"}, id)) {
            items.set(id, Value(items[id]).add("price", dice.between(0, 6)));
        }
    }
}

Value generateLootTables(Dice& dice) {
    Value tables;
    tables.add("scraps",
               dice.keys("entries: [{item: ore, count: [1, 3]}, 7, {item: sword, data: {durability: 2}}]",
                         {"rolls: [0, 3]"}));
    return tables.add("hoard", dice.keys("entries: [{table: scraps}, {nothing: true}, {item: pouch, chance: "
                                         "0.5}, {item: 'Loot: bag', chance: 0.3}]"));
}

Value generateItems(Dice& dice) {
    const auto hooks = [&](std::string_view event, const Words& steps) {
        return formatted("hooks: {{{}: ['{}']}}", event, dice.pick(steps));
    };
    const Words onUse = {"degrade $item 2", "remove $item", "add ore overflow=drop", "pay 1", "drop $item"};
    const std::string bag = "container: {open: true}, inventory: {slots: 3";
    Value items;
    items.add("ore",
              dice.keys("maxStack: 5, tags: [metal]", {"weight: 0.5", "displayName: Ore 2", "remainder: 7"}));
    items.add("ruby", dice.keys("gem: {modifiers: {damage: {flat: 1}}}",
                                {"maxStack: 3", "weight: 0.1", "tags: [metal]", "salvage: [ore]",
                                 "use: {consume: true, effects: [{type: coins, amount: 2}]}"}));
    items.add("sword", dice.keys("sockets: 2, maxDurability: 9, equip: {slot: [mainhand, offhand]}",
                                 {"weight: 2", "height: 2", "salvage: [{item: ore, count: 2}]",
                                  "held: {modifiers: {damage: {flat: 1}}}", hooks("use", onUse)}));
    items.add("ring", dice.keys("equip: {slot: ring, modifiers: {maxHealth: {flat: 2}}}",
                                {"maxStack: 2", hooks("unequip", {"say off", "pay -1"})}));
    items.add("helm", dice.keys("maxDurability: 4, equip: {slot: head, modifiers: {damage: {percent: 0.5}}}",
                                {"width: 2", hooks("equip", {"degrade $item 1", "add potion"})}));
    items.add("potion", dice.keys("maxStack: 3, use: {consume: true, cooldownSeconds: 1, effects: [{type: "
                                  "heal, amount: 2}, {type: modify, stat: damage, flat: 1, seconds: 3}]}",
                                  {"weight: 0.25", "unidentified: Vial", "remainder: key"}));
    items.add("wand", dice.keys("maxCharges: 2, use: {effects: [{type: coins, amount: -1}]}",
                                {"sockets: 1", "maxDurability: 5", hooks("use", onUse)}));
    const Words onOneCopy = {"degrade $item 3", "transform $item to lit", "enchant $item keen", "drop $item"};
    items.add("torch",
              dice.keys("maxDurability: 8, states: {lit: flame}", {"maxStack: 2", hooks("use", onOneCopy)}));
    items.add("flame", dice.keys("maxDurability: 3, states: {lit: torch, cut: ruby, sewn: pouch}"));
    items.add("seal", dice.keys("quest: true", {"gem: {}", "tags: [metal]"}));
    items.add("key", dice.keys("tags: [key]", {"use: {consume: true}", "displayName: Key"}));
    items.add("scroll", dice.keys("teaches: sword", {"displayName: Key", "sockets: 1"}));
    items.add("pouch", dice.keys("entity: {" + bag + dice.pick({"}}", ", maxWeight: 3}}", "}, wallet: {}}"}),
                                 {"weight: 0.2", "salvage: [ore]", "states: {cut: ruby}"}));
    items.add("pack", dice.keys("entity: {" + bag + ", contents: [pouch]}}",
                                {"width: 2", "equip: {slot: body}", "unidentified: Bundle"}));
    addGear(dice, items);
    // Two that a player cannot tell apart, and two that no player ever sees.
    for (const char* twin : {"elixir", "bane"}) {
        items.add(twin, dice.keys("unidentified: Brew, equip: {slot: neck}"));
    }
    items.add("relic", dice.keys("price: 1, tags: [metal], displayName: Old relic, aliases: [heirloom]"));
    return items.add("lost:idol", dice.keys("displayName: Idol 2, unidentified: Figurine"));
}

Value generateRecipes(Dice& dice) {
    Value recipes;
    recipes.add("sword", dice.keys("inputs: [{tag: metal, count: 2}], outputs: [sword]",
                                   {"mustLearn: true", "requires: health > 1"}));
    recipes.add("ruby", dice.keys("inputs: [{any: [ore, pouch, sword]}], outputs: [{item: ruby, count: 2}]"));
    recipes.add("pack", dice.keys("inputs: [{any: [ruby, ring, torch]}], outputs: [pack, ore]"));
    recipes.add("Dig 1", dice.keys("outputs: [ore], aliases: [delve]",
                                   {"coins: 2", "requires: (at yard or owns tag=key)"}));
    recipes.add("hone",
                dice.keys("inputs: [{any: [sword, helm], plain: true}], outputs: [Axe +1]", {"coins: 1"}));
    recipes.add(
        "smelt",
        dice.keys("inputs: [{tag: metal}, " +
                      dice.pick({"{item: torch, keep: true, wear: 3}",
                                 "{any: [sword, helm], keep: true, wear: 2}", "{tag: metal, keep: true}"}) +
                      "], outputs: [" +
                      dice.pick({"ring", "{item: ore, count: [0, 2]}", "7, {table: hoard, chance: 0.5}"}) +
                      "]",
                  {"seconds: 1.5"}));
    return recipes;
}

class EntityMaker {
public:
    EntityMaker(Dice& dice, const SceneRecipe& recipe) : dice_(dice), recipe_(recipe) {}

    Value make() {
        add("hall",
            dice_.keys("place: {exits: {out: " + dice_.pick({"yard", "{to: yard, door: gate}"}) + "}}"));
        add("yard", dice_.keys("place: {exits: {back: hall}}, aliases: [garden]"));
        add("gate", dice_.keys("at: hall, container: {}, inventory: {slots: 0}", {"lock: {accepts: key}"}));
        add("hero", hero());
        addHolders();
        addShops();
        for (int count = dice_.between(1, 3); count > 0; --count) {
            Value pile = dice_.keys(somewhere(), {"position: [2, 0, 0]", "hooks: {take: [say got $item]}"});
            add(formatted("pile{}", count), pile.add("loot", dice_.pick(commonItems)));
            add(formatted("thing{}", count), portable(1).addAll(dice_.keys(somewhere())));
        }
        addSecrets();
        return entities_;
    }

private:
    void add(const std::string& id, Value keys) { entities_.add(id, std::move(keys)); }
    std::string somewhere() { return dice_.oneIn(4) ? "at: garden" : "at: hall"; }

    /// Plain stacks, and now and then an entity of the scene's own.
    Value contents(int most, int depth) {
        Value stacks = dice_.stacks(commonItems, most);
        if (depth < 3 && dice_.oneIn(2)) {
            const std::string id = formatted("held{}", ++heldCount_);
            add(id, portable(depth + 1));
            stacks.push(Value::map().add("entity", id));
        }
        return stacks;
    }

    /// Any item can be an entity, and any entity a bag.
    Value portable(int depth) {
        Value keys = Value::map().add(
            "item", dice_.pick({"ruby", "ruby", "ore", "sword", "scroll", "ring", "torch", "flame"}));
        if (dice_.oneIn(2)) {
            keys.add("container", Value::map().add("open", !dice_.oneIn(4)));
            keys.add("inventory", Value::map().add("slots", 3).add("contents", contents(1, depth)));
        }
        return keys;
    }

    Value hero() {
        Value bag = dice_.keys(dice_.pick({"slots: 5", "slots: 8", "grid: {columns: 5, rows: 4}"}),
                               {"maxWeight: 12", "active: null"});
        Value keys = dice_.keys(
            "at: hall, character: {}, health: {current: 6, maximum: 9}, wallet: {coins: 5, max: 30}",
            {"stats: {damage: 2}", "maxWeight: 16", "equipment: {single: true}",
             "hooks: {change: ['if has seal then say sealed']}"});
        Value sections = dice_.keys("", {"belt: {slots: 2, active: 0, filters: [{usable: true}]}",
                                         "tray: {grid: {columns: 2, rows: 2}, filters: [{unique: true}]}"});
        return keys.add("inventory", bag.add("contents", contents(3, 1))).add("sections", sections);
    }

    void addHolders() {
        const Words kinds = {"container: {open: true}", "container: {}", "supporter: {}", "health: 2",
                             "character: {}, health: 3"};
        const Words hooks = {"accept: [remove $item]",
                             "accept: [pay 2 to $actor, add ruby to $actor]",
                             "accept: [transfer $item to $self]",
                             "take: ['if has ore then remove ore']",
                             "take: [enchant $item keen]",
                             "take: ['if not has ruby in $actor then refuse guarded']",
                             "tick: ['if not has ore then add ore']",
                             "death: [despawn $self]"};
        for (int count = dice_.between(2, 4); count > 0; --count) {
            Value keys = dice_.keys(somewhere() + ", target: {}, " + dice_.pick(kinds),
                                    {"hooks: {" + dice_.pick(hooks) + "}", "name: Box 1", "drops: hoard"});
            if (recipe_.hasPartialSaves && dice_.oneIn(4)) {
                keys.add("persist", dice_.oneIn(2) ? Value(false) : Value::list().push("container"));
            }
            keys.add("inventory", Value::map().add("slots", 6).add("contents", contents(4, 1)));
            add(formatted("box{}", count), std::move(keys));
        }
    }

    void addShops() {
        for (int count = dice_.between(0, 2); count > 0; --count) {
            Value keys =
                dice_.keys(somewhere(), {"wallet: {coins: 6, max: 15}", "health: 3", "drops: scraps"});
            keys.add("shop", dice_.keys("", {"markup: 1.5", "buyback: 1", "keeps: true", "buys: [metal, key]",
                                             "endless: [potion, pouch, 7, ore]"}));
            const Value stock = contents(2, 1).push(Value::map().add("table", "scraps"));
            add(formatted("shop{}", count),
                keys.add("inventory", Value::map().add("slots", 12).add("contents", stock)));
        }
    }

    /// Its own dice, so that all else is the same whatever the secret.
    void addSecrets() {
        Dice secret(recipe_.secret);
        const auto hidden = [&] {
            return Value::map()
                .add("slots", 3)
                .add("contents", secret.stacks({"relic", "key", "bane"}, 2).push("relic"));
        };
        const std::string locked = "container: {}, lock: {accepts: none}";
        add("safe", secret.keys("at: hall, " + locked).add("inventory", hidden()));
        add("casket", secret.keys("at: hall, item: key, " + locked).add("inventory", hidden()));
        add("crypt", secret.keys("place: {}"));
        add("urn", secret.keys("at: crypt, supporter: {}").add("inventory", hidden()));
        Value sections = Value::map().add(secret.pick({"stash", "pocket"}), hidden());
        add("guard", secret.keys("at: hall, health: 1e9").add("sections", sections));
        const Value brew = secret.keys("item: " + secret.pick({"elixir", "bane"}), {"data: {curse: doom}"});
        add("flask", secret.keys("at: hall").add("loot", brew));
    }

    Dice& dice_;
    const SceneRecipe& recipe_;
    Value entities_;
    int heldCount_ = 0;
};

Value withEntity(Value scene, const std::string& id, const Value& keys) {
    return scene.set("entities", Value(scene["entities"]).set(id, keys));
}

}  // namespace

Value generateScene(const SceneRecipe& recipe) {
    Dice dice(recipe.seed);
    Value scene = dice.keys("player: hero, enchantments: {keen: {modifiers: {damage: {more: 0.5}}}}");
    scene.add("items", generateItems(dice));
    scene.add("recipes", generateRecipes(dice));
    scene.add("lootTables", generateLootTables(dice)).add("seed", recipe.seed);
    scene.add("sets",
              dice.keys("", {"kit: {items: [ring, helm, Axe +1], bonuses: {1: {modifiers: {damage: {flat: "
                             "1}}}, 2: {modifiers: {maxHealth: {flat: 3}}, abilities: [glow]}}}"}));
    scene.add("entities", EntityMaker(dice, recipe).make());
    scene.add("audit", dice.keys("", {"given: [ore]", "respawns: [\"*\"]", "ignore: [unreachable *]"}));
    scene.addAll(
        core::parseYaml("{goal: count ore >= 90, task: {maxSteps: 100000, milestones: [has ore]}, phrases: "
                        "{toss THING away: drop THING}}"));
    if (recipe.hasPartialSaves) {
        Value parts = Value::list();
        for (const char* part :
             {"inventory", "stats", "health", "wallet", "cooldowns", "character", "world"}) {
            if (!dice.oneIn(3)) {
                parts.push(part);
            }
        }
        scene.add("save", Value::map().add("include", parts));
    }
    return scene;
}

Patch generatePatch(const Value& scene, std::uint64_t seed, Patching patching) {
    Dice dice(seed);
    Patch patch{scene, Value::map()
                           .add("items", scene["items"])
                           .add("recipes", scene["recipes"])
                           .add("lootTables", scene["lootTables"])};
    const auto add = [&](const std::string& id, Value keys) {
        patch.additions = withEntity(patch.additions, id, keys);
        patch.scene = withEntity(patch.scene, id, keys.add("at", "hall"));
    };
    // These sort before and after the others, so the entities that they hold take ids that are in the save.
    for (const char* id : {"a-crate", "z-crate"}) {
        const Value contents = dice.stacks({"pouch", "pack", "ore"}, 3);
        add(id, dice.keys("supporter: {}").add("inventory", Value::map().add("contents", contents)));
    }
    if (dice.oneIn(2)) {
        add(formatted("loot-{}", dice.between(1, 12)), dice.keys("loot: relic"));
    }
    if (patching == Patching::addsOnly) {
        return patch;
    }
    if (dice.oneIn(2)) {
        Value ore = Value(scene["items"]["ore"]).set("maxStack", 1);
        patch.scene.set("items", Value(scene["items"]).set("ore", ore));
    }
    if (dice.oneIn(2)) {
        patch.scene = withEntity(patch.scene, "hero", Value(scene["entities"]["hero"]).erase("sections"));
    }
    return patch;
}

Value generateMistakes(const Value& scene, std::uint64_t seed) {
    Dice dice(seed);
    Value entities;
    for (Member entity : scene["entities"].members()) {
        const bool isNamedElsewhere = entity.value.find("place") != nullptr || entity.key == "gate" ||
                                      entity.key == "hero" || entity.key.starts_with("held");
        if (!isNamedElsewhere && dice.oneIn(6)) {
            continue;
        }
        for (const char* key : {"wallet", "sections"}) {
            if (dice.oneIn(5)) {
                entity.value.erase(key);
            }
        }
        if (entity.value.find("inventory") != nullptr && dice.oneIn(8)) {
            entity.value.set("inventory", Value(entity.value["inventory"]).erase("contents"));
        }
        entities.addMember(entity);
    }
    const Words ids = {"ore",  "ruby",  "sword",  "ring",   "potion", "torch", "flame", "pouch", "pack",
                       "seal", "relic", "scroll", "keen",   "belt",   "tray",  "hero",  "yard",  "box1",
                       "box2", "shop1", "pile1",  "thing1", "held1",  "held2", "casket"};
    std::string text = toJson(Value(scene).set("entities", entities));
    for (int count = dice.between(1, 5); count > 0; --count) {
        const std::string id = dice.pick(ids);
        text = std::regex_replace(text, std::regex("\\b" + id + "\\b"), id + 'x');
    }
    return core::parseJson(text);
}

std::vector<std::uint64_t> seeds(std::uint64_t usual) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
    const char* given = std::getenv("SATCHEL_SEEDS");
    const std::string range = given != nullptr ? given : formatted("1-{}", usual);
    const std::uint64_t first = std::stoull(range);
    std::vector<std::uint64_t> all(std::stoull(range.substr(range.find('-') + 1)) - first + 1);
    std::iota(all.begin(), all.end(), first);
    return all;
}

}  // namespace satchel::test
