#include "verifier/craft_outcomes.hpp"

#include "rules/ingredient_matching.hpp"
#include "serialization/json.hpp"
#include "worlds/hauls.hpp"

namespace satchel::core {

namespace {

/// The least and the most copies of an item that one batch gives, not counting what it spends.
struct Yield {
    double least = 0;
    double most = 0;
};

/// A rolled output that does not fit falls to the ground, which a game does not report.
bool mayHaveOverflowed(const AnsweredStep& answered) {
    const GameLayout& layout = answered.layout;
    const GameContainerId bag(0);
    return layout.world.catalog().hasWeights() || !layout.world[layout[bag].id].isPlainBag() ||
           std::ssize(answered.after.sortedStacksOf(bag)) >= layout[bag].slots;
}

/// Whether the step has removed a copy of the tool that may have had no more than `wear` left.
bool mayHaveWornOut(const AnsweredStep& answered, ItemId item, double wear) {
    return std::ranges::any_of(answered.changed, [&](const ChangedSlot& slot) {
        if (slot.before == nullptr || slot.before->item != item) {
            return false;
        }
        const Value left = parsedData(slot.before->data)["durability"];
        const std::optional<int> whenNew = answered.layout.world[item].maxDurability;
        return left.isNumber() ? left.number() <= wear
                               : whenNew && (*whenNew <= wear || !answered.reportsData);
    });
}

std::map<ItemId, Yield> yieldsOf(const AnsweredStep& answered, const Recipe& recipe,
                                 const CraftResult& result) {
    const Catalog& catalog = answered.layout.world.catalog();
    const Exchange& exchange = recipe.exchange;
    std::map<ItemId, Yield> yields;
    const auto add = [&](ItemId item, double least, double most) {
        yields[item] = {yields[item].least + least, yields[item].most + most};
    };
    for (const StackRecord& output : exchange.gives) {
        add(output.item, output.count, output.count);
    }
    for (const LootRolls& rolls : exchange.rolls) {
        MaximalHauls hauls(catalog);
        for (const auto& [kind, count] : hauls.of(rolls.table)) {
            add(kind.item, 0, count);
        }
        for (const LootEntry& entry : catalog[rolls.table].entries) {
            if (entry.item && entry.chance == 1.0 && !catalog[entry.item].retired &&
                !mayHaveOverflowed(answered)) {
                add(entry.item, entry.count.least, 0);
            }
        }
    }
    // Where the remainders depend on the copies that were spent, the copies that are gone tell which those
    // were.
    std::set<ItemId> counted;
    for (const Ingredient& input :
         exchange.mayLeave.empty() ? std::span<const Ingredient>() : exchange.takes) {
        for (const ItemId item : catalog.itemsMatching(input)) {
            const auto gain = result.gains.find(item);
            const double gone = gain != result.gains.end() ? std::max(-gain->second, 0.0) : 0;
            if (const ItemId left = catalog.remainderOf(item); left && contains(recipe.products, item)) {
                add(left, 0, input.count);
            } else if (left && counted.insert(item).second) {
                add(left, gone, gone);
            }
        }
    }
    for (const auto& [item, gain] : result.gains) {
        for (const Ingredient& tool : exchange.keeps) {
            const bool mayBeGone = tool.wear > 0 && tool.matches(item, catalog[item]) &&
                                   mayHaveWornOut(answered, item, tool.wear);
            add(item, mayBeGone ? -tool.count : 0, 0);
        }
        add(item, 0, 0);
    }
    return yields;
}

}  // namespace

CraftVerdict judgeCraft(const AnsweredStep& answered, const Recipe& recipe, const CraftResult& result) {
    if (result.gains.empty() && result.coins.value_or(0) == 0) {
        return CraftVerdict::allowed;
    }
    const auto cost = static_cast<double>(recipe.exchange.coins);
    bool isTooMuch = result.coins.value_or(cost) > cost;
    bool isTooLittle = result.coins.value_or(cost) < cost;
    // What was spent is what was given less what was gained. The copies that must have been spent are
    // assigned to the inputs first, and then those that may have been.
    Assignment assignment(answered.layout.world.catalog(), recipe.exchange.takes, 1);
    const auto assign = [&](ItemId item, double copies) {
        const auto whole =
            static_cast<int>(std::clamp<double>(copies, 0, limits::count * limits::recipeParts));
        return whole > 0 ? assignment.offer({item, whole, {}, {}}) : 0;
    };
    std::map<ItemId, double> perhapsSpent;
    for (const auto& [item, yield] : yieldsOf(answered, recipe, result)) {
        const double gain = result.gains.contains(item) ? result.gains.at(item) : 0;
        const int assigned = assign(item, yield.least - gain);
        isTooMuch = isTooMuch || gain > yield.most;
        isTooLittle = isTooLittle || assigned < yield.least - gain;
        perhapsSpent[item] = yield.most - gain - assigned;
    }
    for (const auto& [item, copies] : perhapsSpent) {
        assign(item, copies);
    }
    if (isTooMuch || !assignment.isComplete()) {
        const auto isALoss = [](const auto& entry) { return entry.second < 0; };
        const bool hasOnlyLost = result.coins.value_or(0) <= 0 && std::ranges::all_of(result.gains, isALoss);
        return hasOnlyLost ? CraftVerdict::tooLittle : CraftVerdict::tooMuch;
    }
    return isTooLittle ? CraftVerdict::tooLittle : CraftVerdict::allowed;
}

bool mayRemake(const Catalog& catalog, const Recipe& recipe, ItemId item) {
    const auto takesIt = [&](const Ingredient& input) { return input.matches(item, catalog[item]); };
    return item && contains(recipe.products, item) && std::ranges::any_of(recipe.exchange.takes, takesIt);
}

bool mayWearDown(const Catalog& catalog, const Recipe& recipe, ItemId item) {
    const auto wearsIt = [&](const Ingredient& tool) {
        return tool.wear > 0 && tool.matches(item, catalog[item]);
    };
    return item && std::ranges::any_of(recipe.exchange.keeps, wearsIt);
}

}  // namespace satchel::core
