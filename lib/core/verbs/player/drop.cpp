#include <array>
#include <optional>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/ground.hpp"
#include "rules/take_hooks.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

/// Whether no hook could see the dropped pile, in which case a trial need not create the pile.
bool setsNothingOff(const World& world, SlotRef from) {
    return world[from.container].isInert() && !world[from].entity && !world[world[from].item].entity &&
           !hasTakeHook(world, world[from], from.container);
}

bool drop(Call& call) {
    return call.withCopies(
        [&](SlotRef slot, std::optional<int> count) { return dropStack(call.act, slot, count); });
}

constexpr MoveKind dropMove = {
    .turn = 40,
    .purpose = Purpose::setsDown,
    .offer = [](Offers& offers) { offers.offerEach(offers.own(), {}); },
    .offerVariants = [](Offers& offers) { offers.offerParts(offers.own(), {}); },
    .rule = [](Act& act, const Move& move) { return dropStack(act, move.stack, move.countIfAny()); },
    .words =
        [](const Phrasing& say, std::string& out, const Move& move) {
            say.appendOwnStack(out += "drop ", move.stack);
            Phrasing::appendCount(out, move);
        },
};

}  // namespace

bool dropStack(Act& act, SlotRef from, std::optional<int> count) {
    const Stack stack = act.world[from];
    if (!mayLeave(act, from)) {
        return false;
    }
    if (!passesQuestRule(act, stack, "dropped")) {
        return false;
    }
    if (count > stack.count) {
        return refuseShortStack(act, stack, *count);
    }
    if (!mayLeave(act, from, Filter::When::drop)) {
        return false;
    }
    if (act.mayStopWhenSure() && setsNothingOff(act.world, from)) {
        act.world.checkRoomForEntities(1);
        return true;
    }
    const EntityId beside = outermostHolder(act.world, act.actor());
    const Stack dropped = lift(act, from, count.value_or(stack.count));
    const EntityId lying = putOnGround(act, dropped, beside);
    act.outcome.count = dropped.count;
    act.outcome.newEntity = act.world[lying].id;
    act.emit(act.actor(), dropped, {.type = Event::Type::dropped, .count = dropped.count});
    noteTaking(act, dropped, from.container, Spot{.lying = lying});
    act.trigger(lying, Hook::drop, dropped.item, Portion{{.lying = lying}, dropped.count});
    return true;
}

std::span<const VerbRow> dropVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"drop STACK [COUNT]",
         Audience::player,
         drop,
         "`drop` leaves COUNT copies where the actor stands. The default is the whole stack.",
         "drop potion 1",
         {.move = &dropMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
