#include <array>
#include <optional>
#include <span>

#include "model/display_names.hpp"
#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/stack_data.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

/// Without `count`, identifies the whole stack.
bool identifyStack(Act& act, SlotRef slot, std::optional<int> count = {}) {
    if (!mayAlter(act, slot)) {
        return false;
    }
    if (!isUnidentified(act.world, act.world[slot])) {
        return act.refuse(Code::noChange, "{} is identified already", act.world[slot]);
    }
    CopyData data = dataIn(act.world, slot);
    act.noteReveal(act.world[slot]);
    data.identified = true;
    reviseData(act, {{slot}, count.value_or(act.world[slot].count)}, std::move(data));
    return true;
}

bool identify(Call& call) {
    return call.withCopies(
        [&](SlotRef slot, std::optional<int> count) { return identifyStack(call.act, slot, count); });
}

void offerIdentifying(Offers& offers) {
    offers.offerEach(offers.own(), {}, [&](const ItemDef& item, const Stack& stack) {
        return isUnidentified(item, offers.world[stack.data]);
    });
}

constexpr MoveKind identifyMove = {
    .turn = 130,
    .purpose = Purpose::altersGear,
    .offer = offerIdentifying,
    .rule = [](Act& act, const Move& move) { return identifyStack(act, move.stack); },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendOwnStack(out += "identify ", move.stack); },
};

}  // namespace

std::span<const VerbRow> identifyVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"identify STACK",
         Audience::player,
         identify,
         "Reveals an unidentified item's name.",
         "identify Dull blade",
         {.move = &identifyMove, .effect = VerbEffect::altersACopy}},
    });
    return rows;
}

}  // namespace satchel::core
