#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/ground.hpp"
#include "rules/stack_data.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

Exchange exchangeOfSalvage(const World& world, ItemId item) {
    return {.takes = {{item}}, .gives = world[item].salvage, .item = item};
}

bool salvageStack(Act& act, SlotRef slot) {
    if (!mayAlter(act, slot)) {
        return false;
    }
    const Stack stack = act.world[slot];
    const ItemDef& item = act.world[stack.item];
    act.noteReveal(stack);
    if (!passesQuestRule(act, stack, "salvaged")) {
        return false;
    }
    if (item.salvage.empty()) {
        return act.refuse(Code::noEffect, "{} breaks into nothing", stack);
    }
    if (holdsCoins(act.world, stack)) {
        return refuseNotEmpty(act, stack);
    }
    for (const StackRecord& part : item.salvage) {
        requireMakeable(act.world, part.item);
    }
    act.account([&] { return exchangeOfSalvage(act.world, stack.item); });
    std::vector<StackRecord> yield = item.salvage;
    const CopyData data = dataIn(act.world, slot);
    yield.insert(yield.end(), data.sockets.begin(), data.sockets.end());
    return destroyCopies(act, slot, 1) &&
           std::all_of(yield.begin(), yield.end(),
                       [&](const StackRecord& part) { return stowInPickup(act, part); });
}

bool salvage(Call& call) {
    const auto slot = call.stack();
    return slot && salvageStack(call.act, *slot);
}

void offerSalvaging(Offers& offers) {
    offers.offerEach(offers.own(), {},
                     [](const ItemDef& item, const Stack& /*stack*/) { return !item.salvage.empty(); });
}

void listSalvages(const World& world, std::vector<Exchange>& exchanges) {
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        if (!item.salvage.empty()) {
            exchanges.push_back(exchangeOfSalvage(world, id));
        }
    });
}

constexpr MoveKind salvageMove = {
    .turn = 120,
    .purpose = Purpose::converts,
    .offer = offerSalvaging,
    .rule = [](Act& act, const Move& move) { return salvageStack(act, move.stack); },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendOwnStack(out += "salvage ", move.stack); },
    .listExchanges = listSalvages,
};

}  // namespace

std::span<const VerbRow> salvageVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"salvage STACK",
         Audience::player,
         salvage,
         "`salvage` destroys one copy, and gives the actor its parts and gems, all or nothing.",
         "salvage sword",
         {.move = &salvageMove}},
    });
    return rows;
}

}  // namespace satchel::core
