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

Exchange exchangeOfLearning(ItemId item) {
    return {.takes = {{item}}, .item = item};
}

bool learnFrom(Act& act, SlotRef slot) {
    if (!mayAlter(act, slot)) {
        return false;
    }
    act.noteReveal(act.world[slot]);
    const std::string recipe = act.world[act.world[slot].item].teaches;
    if (recipe.empty()) {
        return act.refuse(Code::noEffect, "{} teaches nothing", act.world[slot]);
    }
    if (contains(act.self().recipes.orEmpty(), recipe)) {
        return act.refuse(Code::noChange, "what {} teaches is learned already", act.world[slot]);
    }
    act.world.update(act.actor(), [&](Entity& learner) {
        Words& learned = learner.recipes.edit();
        learned.insert(std::lower_bound(learned.begin(), learned.end(), recipe), recipe);
    });
    act.account([&] { return exchangeOfLearning(act.world[slot].item); });
    return destroyCopies(act, slot, 1, true);
}

bool learn(Call& call) {
    const auto slot = call.stack(Resolver::Preference::expendable);
    return slot && learnFrom(call.act, *slot);
}

void offerLearning(Offers& offers) {
    offers.offerEach(offers.own(), {},
                     [](const ItemDef& item, const Stack& /*stack*/) { return !item.teaches.empty(); });
}

void listLessons(const World& world, std::vector<Exchange>& exchanges) {
    forEachItem(world, [&](ItemId id, const ItemDef& item) {
        if (!item.teaches.empty()) {
            exchanges.push_back(exchangeOfLearning(id));
        }
    });
}

constexpr MoveKind learnMove = {
    .turn = 110,
    .purpose = Purpose::teaches,
    .offer = offerLearning,
    .rule = [](Act& act, const Move& move) { return learnFrom(act, move.stack); },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendOwnStack(out += "learn ", move.stack, true); },
    .listExchanges = listLessons,
};

}  // namespace

std::span<const VerbRow> learnVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"learn STACK",
         Audience::player,
         learn,
         "Spends a copy and learns the recipe that it teaches.",
         "learn scroll",
         {.move = &learnMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
