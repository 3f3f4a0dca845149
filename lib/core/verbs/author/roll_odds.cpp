#include <algorithm>
#include <array>
#include <span>
#include "base/numbers.hpp"
#include "economy/odds.hpp"
#include "rules/loot.hpp"
#include "session/call.hpp"
#include "session/session.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {

namespace {

Exchange exchangeOfRolling(const World& world, const Step& step) {
    const LootTableId table = world.catalog().findLootTable(step.find("table")->text);
    return table ? Exchange{.rolls = {{table}}} : Exchange();
}

bool roll(Call& call) {
    const LootTableId table = call.resolve.lootTable(call["table"].text);
    const Holding holding = call.holding("to", &Storage::pickup).value();
    // Keep the storage alive: `holding` is a view of one of its orders, and writes to the owner could free
    // it.
    const Shared<Storage> storage = call.world()[holding.owner].storage;
    Outcome& outcome = call.act.outcome;
    int count = 0;
    int remainder = 0;
    std::string firstOnGround;
    for (const Stack& stack : rollLoot(call.act, call.act.actor(), table)) {
        if (!addCopies(
                call.act,
                {.stack = stack, .owner = holding.owner, .to = holding.containers, .dropsOverflow = true})) {
            return false;
        }
        count += *outcome.count;
        remainder += *outcome.remainder;
        firstOnGround = firstOnGround.empty() && outcome.remainder > 0 ? outcome.newEntity : firstOnGround;
    }
    outcome.count = count;
    outcome.remainder = remainder;
    outcome.newEntity = firstOnGround.empty() ? outcome.newEntity : firstOnGround;
    return true;
}

bool odds(Call& call) {
    const World& world = call.world();
    OddsTable tables(world);
    const OddsByItem& all = tables.of(call.resolve.lootTable(call["table"].text));
    if (const Argument* name = call.find("item")) {
        const auto found = all.find(call.resolve.item(name->text));
        const Odds one = found != all.end() ? found->second : Odds();
        const Value answer =
            Value::map().add("chance", toTwelveDigits(one.chance)).add("mean", toTwelveDigits(one.mean));
        return call.answer(answer,
                           formatted("chance {}, mean {}\n", answer["chance"].text(), answer["mean"].text()));
    }
    std::map<std::string_view, Odds> byId;
    for (const auto& [item, one] : all) {
        byId[world[item].id] = {toTwelveDigits(one.chance), toTwelveDigits(one.mean)};
    }
    Value answer = Value::map();
    std::string text;
    for (const auto& [id, one] : byId) {
        answer.add(id, Value::map().add("chance", one.chance).add("mean", one.mean));
        text += formatted("{}: chance {}, mean {}\n", id, formatNumber(one.chance), formatNumber(one.mean));
    }
    return call.answer(std::move(answer), std::move(text));
}

}  // namespace

std::span<const VerbRow> lootVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"roll TABLE [to CONTAINER]",
         Audience::author,
         roll,
         "`roll` makes the actor's next roll on a loot table, and adds the resulting items. Copies that do "
         "not fit fall to the ground.",
         "roll gems",
         {.effect = VerbEffect::rolls, .exchange = exchangeOfRolling}},
        {"odds TABLE [item=ITEM]",
         Audience::author,
         odds,
         "`odds` reports on each item of a loot table, or only on ITEM. It gives the `chance` that a roll "
         "yields at least one copy, and the `mean` number of copies.",
         "odds gems",
         {.effect = VerbEffect::none}},
    });
    return rows;
}

}  // namespace satchel::core
