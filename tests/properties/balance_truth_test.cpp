#include <gtest/gtest.h>

#include <cmath>

#include "model/undoing.hpp"
#include "rules/admission.hpp"
#include "rules/loot.hpp"
#include "rules/stats.hpp"
#include "serialization/json.hpp"
#include "session/session.hpp"
#include "support/dice.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TEST(BalanceTruth, DropsAgreeWithRealRolls) {
    constexpr int rolls = 1'500;
    int compared = 0;
    for (const std::uint64_t seed : seeds(6)) {
        Game game(toJson(generateScene({.seed = seed})));
        World& world = game.session().world();
        for (const std::string item : {"ore", "sword"}) {
            const Value droppers = game.value("drops " + item);
            for (const Value& row : droppers.elements()) {
                const Undoing undoing(world);
                const EntityId victim = world.findEntity(row["entity"].text());
                Outcome outcome;
                StepLog log;
                Act act(world, victim, outcome, log);
                int hits = 0;
                for (int roll = 0; roll < rolls; ++roll) {
                    hits +=
                        std::ranges::any_of(rollLoot(act, victim, world[victim].traits().drops),
                                            [&](const Stack& stack) { return world[stack.item].id == item; })
                            ? 1
                            : 0;
                }
                const double chance = row["chance"].number();
                EXPECT_NEAR(1.0 * hits / rolls, chance, 5 * std::sqrt(chance * (1 - chance) / rolls) + 1e-9)
                    << seed;
                const double kills = row["killsFor90"].number();
                EXPECT_TRUE(std::pow(1 - chance, kills) <= 0.1 + 1e-9 &&
                            std::pow(1 - chance, kills - 1) > 0.1)
                    << seed;
                ++compared;
            }
        }
    }
    EXPECT_GT(compared, 3);
}

Value generateArmoury(Dice& dice) {
    const auto modifiers = [&] {
        Value all = Value::map();
        for (const char* stat : {"edge", "might"}) {
            const std::string term = dice.pick({"flat", "flat", "flat", "percent", "more"});
            const double amount = dice.between(dice.oneIn(4) ? -6 : 0, 4) * (term == "flat" ? 1 : 0.25);
            all.addUnlessEmpty(stat, dice.oneIn(2) ? Value::map().add(term, amount) : Value());
        }
        return all;
    };
    Value items;
    for (int index = 0; index < 8; ++index) {
        Value equip = dice.keys("slot: " + dice.pick({"hand", "[hand, side]", "side", "ring"}));
        equip.add("modifiers", modifiers())
            .addUnlessEmpty("blocks", dice.oneIn(4) ? dice.pick({"side", "ring", "ring2"}) : Value())
            .addUnlessEmpty("requires", dice.oneIn(2)
                                            ? Value::map().add(dice.pick({"might", "might", "edge", "level"}),
                                                               dice.between(1, 5))
                                            : Value());
        items.add(
            formatted("i{}", index),
            Value::map()
                .addUnlessEmpty("equip", dice.oneIn(8) ? Value() : equip)
                .addUnlessEmpty("held", dice.oneIn(4) ? Value::map().add("modifiers", modifiers()) : Value())
                .add("weight", dice.between(0, 4))
                .addUnlessEmpty("price", dice.oneIn(6) ? Value() : dice.between(0, 9)));
    }
    const Value bonuses = Value::map()
                              .add("2", Value::map().add("modifiers", modifiers()))
                              .add("3", Value::map().add("modifiers", modifiers()));
    const std::string withCharms =
        "equipment: {slots: [hand, side]}, sections: {charms: {slots: 2, equips: true, "
        "maxWeight: 4, overrides: {i3: {weight: 3}, i4: {weight: 0}}" +
        dice.pick({"}}", ", active: 0}}", ", filters: [{unique: true}]}}"});
    const std::string slots = dice.oneIn(3) ? withCharms : "equipment: {slots: [hand, side, ring1, ring2]}";
    const std::string load = dice.pick({"", "", ", maxWeight: 3", ", maxWeight: 7"});
    return yaml(formatted("entities: {{hero: {{{}{}, stats: {{edge: {}, might: 2, level: 3}}}}}}", slots,
                          load, dice.between(-1, 3)))
        .add("items", items)
        .add("sets", Value::map().add("kit", yaml("items: [i0, i1, i2]").add("bonuses", bonuses)));
}

bool isWithinWeightLimits(const Act& act) {
    TotalWeight load = 0;
    for (const ContainerId container : act.self().containers().worn) {
        if (act.world.weightOf(container) > act.world[container].rules->maxWeight) {
            return false;
        }
        load += act.world.weightOf(container);
    }
    const std::optional<Weight> mostLoad = act.self().traits().maxWeight;
    return !mostLoad || load <= *mostLoad;
}

std::vector<SlotRef> wornSlotsOf(const Act& act) {
    std::vector<SlotRef> slots;
    for (const ContainerId container : act.self().containers().worn) {
        for (int index = 0; index < act.world[container].size(); ++index) {
            slots.push_back({container, index});
        }
    }
    return slots;
}

/// Tries every item in each of these slots.
double bestByBruteForce(Act& act, std::span<const SlotRef> slots, std::optional<Coins> budget) {
    World& world = act.world;
    if (slots.empty()) {
        return isWithinWeightLimits(act) && idleSlotsOf(world, act.actor()).empty()
                   ? statValue(world, act.actor(), "edge")
                   : -limits::magnitude;
    }
    const SlotRef slot = slots.front();
    double best = bestByBruteForce(act, slots.subspan(1), budget);
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        const Stack stack{id, 1, {}, {}};
        if (!slotObstacle(act, stack, slot) && rivalsOf(world, stack, slot).empty() &&
            (!budget || (item.price && item.price <= budget))) {
            const Undoing undoing(world);
            world.setSlot(slot, stack);
            best = std::max(best, bestByBruteForce(act, slots.subspan(1),
                                                   budget ? std::optional(*budget - *item.price) : budget));
        }
    });
    return best;
}

TEST(BalanceTruth, BestAgreesWithBruteForce) {
    for (const std::uint64_t seed : seeds(120)) {
        Dice dice(seed);
        const Value scene = generateArmoury(dice);
        Game game(toJson(scene));
        Outcome outcome;
        StepLog log;
        Act act(game.session().world(), game.session().player(), outcome, log);
        const std::optional<Coins> budget =
            dice.oneIn(2) ? std::optional<Coins>(dice.between(0, 20)) : std::nullopt;
        EXPECT_EQ(
            game.value(budget ? formatted("best edge budget={}", *budget) : "best edge")["value"].number(),
            bestByBruteForce(act, wornSlotsOf(act), budget))
            << "seed " << seed << ", budget " << budget.value_or(-1) << " in " << toJson(scene);
    }
}

constexpr std::size_t factoryItems = 4;
/// What one unit of a way adds of each item, and then its coins.
using Column = std::array<double, factoryItems + 1>;

/// The coins of the one mix of these ways that gives exactly one of the item, if it has no negative amount.
std::optional<double> coinsOfBasis(const std::array<Column, factoryItems>& basis, std::size_t wanted) {
    std::array<Column, factoryItems> rows{};
    for (std::size_t row = 0; row < factoryItems; ++row) {
        std::ranges::transform(basis, rows[row].begin(), [&](const Column& way) { return way[row]; });
        rows[row].back() = row == wanted ? 1 : 0;
    }
    for (std::size_t step = 0; step < factoryItems; ++step) {
        std::swap(rows[step],
                  *std::ranges::max_element(std::span(rows).subspan(step), {},
                                            [&](const Column& row) { return std::abs(row[step]); }));
        if (std::abs(rows[step][step]) < 1e-9) {
            return std::nullopt;
        }
        for (std::size_t row = 0; row < factoryItems; ++row) {
            const double factor = row == step ? 0 : rows[row][step] / rows[step][step];
            std::ranges::transform(rows[row], rows[step], rows[row].begin(),
                                   [&](double own, double other) { return own - factor * other; });
        }
    }
    double coins = 0;
    for (std::size_t way = 0; way < factoryItems; ++way) {
        const double amount = rows[way].back() / rows[way][way];
        if (amount < -1e-9) {
            return std::nullopt;
        }
        coins += amount * basis[way].back();
    }
    return coins;
}

/// A linear program has its least value at a vertex, so this tries every choice of four ways.
std::optional<double> leastOfAllVertices(const std::vector<Column>& ways, std::size_t wanted) {
    std::optional<double> least;
    std::vector<char> isChosen(ways.size());
    std::fill_n(isChosen.begin(), factoryItems, 1);
    for (bool hasMore = true; hasMore; hasMore = std::prev_permutation(isChosen.begin(), isChosen.end())) {
        std::array<Column, factoryItems> basis{};
        for (std::size_t way = 0, next = 0; way < ways.size(); ++way) {
            if (isChosen[way] != 0) {
                basis[next++] = ways[way];
            }
        }
        const std::optional<double> coins = coinsOfBasis(basis, wanted);
        least = coins && (!least || coins < least) ? coins : least;
    }
    return least;
}

/// A scene with cycles and by-products, and its ways by name. Throwing an item away is a way too.
Value generateFactory(Dice& dice, std::map<std::string, Column>& ways) {
    Value items;
    Value wares = Value::list();
    for (std::size_t item = 0; item < factoryItems; ++item) {
        const std::string id = formatted("i{}", item);
        const int price = dice.between(1, 30);
        items.add(id, Value::map().add("price", price));
        ways["waste " + id][item] = -1;
        if (dice.oneIn(2)) {
            wares.push(id);
            ways[id][item] = 1;
            ways[id].back() = price;
        }
    }
    Value recipes;
    for (int number = 0; number < 5; ++number) {
        Column& way = ways[formatted("r{}", number)];
        Value recipe = Value::map().add("coins", way.back() = dice.between(0, 3));
        for (const auto& [side, sign] : {std::pair("inputs", -1), {"outputs", 1}}) {
            Value stacks;
            for (int left = dice.between(1, 2); left > 0; --left) {
                const int item = dice.between(0, factoryItems - 1);
                const int count = dice.between(1, 3);
                const double chance = sign > 0 && dice.oneIn(4) ? 0.3 : 1;
                stacks.push(Value::map()
                                .add("item", formatted("i{}", item))
                                .add("count", count)
                                .addUnlessEmpty("chance", chance < 1 ? chance : Value()));
                way[static_cast<std::size_t>(item)] += sign * count * chance;
            }
            recipe.add(side, stacks);
        }
        recipes.add(formatted("r{}", number), recipe);
    }
    const Value shop = Value::map().add("shop", Value::map().addUnlessEmpty("endless", wares));
    return Value::map()
        .add("items", items)
        .add("recipes", recipes)
        .add("entities", yaml("hero: {character: {}}").add("stall", shop));
}

TEST(BalanceTruth, CostIsTheLeastOfAllVerticesAndItsBillAddsUp) {
    for (const std::uint64_t seed : seeds(30)) {
        Dice dice(seed);
        std::map<std::string, Column> ways;
        const Value scene = generateFactory(dice, ways);
        std::vector<Column> columns;
        std::ranges::transform(ways, std::back_inserter(columns), [](const auto& way) { return way.second; });
        Game game(toJson(scene));
        for (std::size_t item = 0; item < factoryItems; ++item) {
            SCOPED_TRACE(formatted("seed {}, i{} in {}", seed, item, toJson(scene)));
            const std::optional<double> least = leastOfAllVertices(columns, item);
            const Value bill = game.ask(formatted("cost i{}", item))["value"];
            ASSERT_EQ(least.has_value(), !bill.isNull());
            Column sum{};
            for (const char* key : {"bought", "batches"}) {
                for (const Member& line : bill[key].members()) {
                    std::ranges::transform(
                        sum, ways.at(line.key), sum.begin(),
                        [&](double total, double each) { return total + each * line.value.number(); });
                }
            }
            sum[item] -= least ? 1 : 0;
            EXPECT_GT(*std::min_element(sum.begin(), sum.end()), -1e-7);
            EXPECT_NEAR(sum.back(), least.value_or(0), 1e-7);
            EXPECT_NEAR(bill["coins"].number(), least.value_or(0), 1e-7);
        }
    }
}

}  // namespace
}  // namespace satchel::test
