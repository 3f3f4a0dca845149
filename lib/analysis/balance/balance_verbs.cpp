#include "balance/balance_verbs.hpp"

#include <cmath>

#include "balance/best_gear.hpp"
#include "balance/costs.hpp"
#include "base/numbers.hpp"
#include "rules/stats.hpp"
#include "session/call.hpp"

namespace satchel::core {
namespace {

bool drops(Call& call) {
    const World& world = call.world();
    const ItemId item = call.resolve.item(call["item"].text);
    OddsTable tables(world);
    std::vector<std::pair<EntityId, Odds>> droppers;
    for (const EntityId entity : world.entitiesById()) {
        if (const LootTableId table = world[entity].traits().drops;
            table && tables.of(table).contains(item)) {
            const Odds& odds = tables.of(table).at(item);
            droppers.emplace_back(entity, Odds{toTwelveDigits(odds.chance), toTwelveDigits(odds.mean)});
        }
    }
    std::ranges::stable_sort(droppers, std::greater(),
                             [](const auto& dropper) { return dropper.second.chance; });
    Value answer = Value::list();
    std::string text;
    for (const auto& [entity, odds] : droppers) {
        const double half = triesFor(odds.chance, 0.5);
        const double most = triesFor(odds.chance, 0.9);
        answer.push(Value::map()
                        .add("entity", world[entity].id)
                        .add("chance", odds.chance)
                        .add("mean", odds.mean)
                        .add("killsFor50", half)
                        .add("killsFor90", most));
        text += formatted("{}: chance {}, mean {}, killsFor50 {}, killsFor90 {}\n", world[entity].id,
                          formatNumber(odds.chance), formatNumber(odds.mean), formatNumber(half),
                          formatNumber(most));
    }
    return call.answer(std::move(answer), std::move(text));
}

bool cost(Call& call) {
    const World& world = call.world();
    const ItemId item = call.resolve.item(call["item"].text);
    const SupplyNetwork network(world, call.session().settings().auditOrDefaults().given);
    const std::optional<BillOfMaterials> bill = Costs(network).billFor(item);
    if (!bill) {
        return call.act.refuse(
            Code::unobtainable,
            "no shop, drop or chain of recipes gives {}; list raw materials under `audit.given`",
            call.act.inWords(item));
    }
    Value answer =
        Value::map().add("coins", toTwelveDigits(bill->coins)).add("seconds", toTwelveDigits(bill->seconds));
    std::string text = formatted("coins {}, seconds {}\n", answer["coins"].text(), answer["seconds"].text());
    const auto addAmounts = [&](std::string_view key, const auto& amounts) {
        std::map<std::string_view, double> byId;
        for (const auto& [id, amount] : amounts) {
            byId.emplace(world.catalog()[id].id, toTwelveDigits(amount));
        }
        Value map = Value::map();
        for (const auto& [id, amount] : byId) {
            map.add(id, amount);
            text += formatted("{} {} ×{}\n", key, id, formatNumber(amount));
        }
        answer.add(key, std::move(map));
    };
    addAmounts("bought", bill->bought);
    addAmounts("raw", bill->raw);
    addAmounts("batches", bill->batches);
    return call.answer(std::move(answer), std::move(text));
}

/// The scene's own spelling of a stat that the actor has, or that gear changes. Throws the error
/// `bad-argument`.
std::string gearStatCalled(const World& world, EntityId actor, const std::string& name) {
    const Words own = statsOf(world, actor);
    std::set<std::string> known(own.begin(), own.end());
    const auto addStats = [&](const Modifiers& modifiers) {
        std::ranges::for_each(modifiers, [&](const auto& entry) { known.insert(entry.first); });
    };
    forEachItem(world, [&](ItemId /*id*/, const ItemDef& item) { addStats(item.equip.orEmpty().modifiers); });
    for (const ItemSet& set : world.catalog().sets) {
        std::ranges::for_each(set.bonuses, [&](const auto& bonus) { addStats(bonus.second.modifiers); });
    }
    if (world[actor].health) {
        known.emplace(maxHealthStat);
    }
    const auto alike = std::ranges::find(known, foldCase(name), foldCase);
    if (alike == known.end()) {
        fail(Code::badArgument, "neither the actor nor any gear has the stat {}{}", cite(name),
             didYouMean(name, Words(known.begin(), known.end())));
    }
    return known.contains(name) ? name : *alike;
}

bool best(Call& call) {
    const World& world = call.world();
    const std::string stat = gearStatCalled(world, call.act.actor(), call["stat"].text);
    const std::optional<Coins> budget = call.find("budget") != nullptr
                                            ? std::optional(static_cast<Coins>(call.amount("budget")))
                                            : std::nullopt;
    const BestGear gear = findBestGear(call.act, stat, budget);
    Value worn = Value::map();
    std::string text = formatted("{} {}{}\n", stat, formatNumber(gear.value),
                                 gear.isProved ? "" : ", not proved to be the best");
    for (const auto& [slot, item] : gear.worn) {
        const Container& container = world[slot.container];
        const std::string name =
            (container.isEquipment() ? "" : container.name + ':') + container.slotName(slot.index);
        worn.add(name, world[item].id);
        text += formatted("{}: {}\n", name, world[item].id);
    }
    Value answer = Value::map().add("value", gear.value).add("worn", std::move(worn));
    return call.answer(answer.addUnlessEmpty("provedBest", gear.isProved ? Value() : false), std::move(text));
}

}  // namespace

VerbGroup balanceVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"drops ITEM", Audience::flow, drops,
         "`drops` lists each entity that can drop the item, as `{entity, chance, mean, killsFor50, "
         "killsFor90}`. The last two are the kills needed for a 50% and a 90% chance of a drop.",
         "drops ruby"},
        {"cost ITEM", Audience::flow, cost,
         "`cost` finds the cheapest way to get one copy, and returns `{coins, seconds, bought, raw, "
         "batches}`. The last three list the items bought, the items got without paying, and the runs of "
         "each recipe.",
         "cost dagger"},
        {"best STAT [budget=COINS]", Audience::flow, best,
         "`best` searches the whole catalog for the gear that maximizes STAT. It returns `{value, worn}`: "
         "the stat's value and the item in each slot.",
         "best armor budget=200"},
    });
    return {"Questions", rows};
}

}  // namespace satchel::core
