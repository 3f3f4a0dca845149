#include <array>
#include <optional>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool putStack(Act& act, SlotRef from, EntityId holder, const Containers& into, std::optional<int> count,
              Extent extent) {
    if (!mayReach(act, holder)) {
        return false;
    }
    if (into.empty() && act.world[from]) {
        return act.refuse(Code::noSpace, "{} cannot hold anything", holder);
    }
    return carry(act, from, count.value_or(act.world[from].count), into, isExact(act.world, extent, into));
}

bool put(Call& call) {
    const std::string_view keyword = call.either("in", "on");
    const auto holding = call.resolve.openHolding(call[keyword].text);
    return holding && call.withCopies([&](SlotRef from, std::optional<int> count) {
        return putStack(call.act, from, holding->owner, holding->containers, count, call.extent());
    });
}

template <class Visit>
void forEachOpenHolder(const Offers& offers, Visit visit) {
    for (const EntityId thing : offers.inReach()) {
        if (const Order& pickup = offers.world[thing].containers().pickup;
            !pickup.empty() &&
            barrierTo(offers.world, offers.actor, pickup.front(), Sense::touch) == Code::none) {
            visit(thing);
        }
    }
}

void offerPutting(Offers& offers) {
    forEachOpenHolder(offers, [&](EntityId holder) { offers.offerEach(offers.own(), {.entity = holder}); });
}

void offerPuttingParts(Offers& offers) {
    forEachOpenHolder(offers, [&](EntityId holder) { offers.offerParts(offers.own(), {.entity = holder}); });
}

void sayPut(const Phrasing& say, std::string& out, const Move& move) {
    say.appendOwnStack(out += "put ", move.stack);
    Phrasing::appendCount(out, move);
    say.appendEntity(out += say.world[move.entity].traits().supporter ? " on " : " in ", move.entity);
}

constexpr MoveKind putMove = {
    .turn = 60,
    .purpose = Purpose::putsAway,
    .offer = offerPutting,
    .offerVariants = offerPuttingParts,
    .rule =
        [](Act& act, const Move& move) {
            return putStack(act, move.stack, move.entity,
                            Containers(act.world[move.entity].containers().pickup), move.countIfAny(),
                            Extent::usual);
        },
    .words = sayPut,
};

}  // namespace

std::span<const VerbRow> putVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"put STACK [COUNT] in|on ENTITY [exact|partial]",
         Audience::player,
         put,
         "`put` moves copies into a container, or onto a supporter such as a table.",
         "put potion 1 in chest",
         {.move = &putMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
