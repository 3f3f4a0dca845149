#include "rules/arranging.hpp"
#include "rules/ground.hpp"
#include "rules/looting.hpp"
#include "rules/using.hpp"
#include "session/call.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

bool equip(Call& call) {
    const auto from = call.stack();
    const Argument* written = call.find("to");
    if (!from || written == nullptr) {
        return from && equipStack(call.act, *from);
    }
    if (call.act.self().containers().worn.empty() && written->text.find(':') == std::string::npos) {
        return equipStack(call.act, *from);
    }
    const auto to = call.resolve.slot(*written);
    return to && equipStack(call.act, *from, to->slot);
}

bool unequip(Call& call) {
    const auto from = call.stack(Resolver::Preference::worn);
    return from && unequipStack(call.act, *from);
}

bool wield(Call& call) {
    const auto slot = call.resolve.stack(call["slot"], Resolver::Preference::worn);
    return slot && wieldSlot(call.act, *slot);
}

bool sheathe(Call& call) {
    return setSheathed(call.act, true);
}

bool draw(Call& call) {
    return setSheathed(call.act, false);
}

bool use(Call& call) {
    const bool hasTarget = call.find("on") != nullptr;
    const EntityId target = hasTarget ? call.entity("on") : EntityId();
    if (hasTarget && !(target && mayReach(call.act, target))) {
        return false;
    }
    auto slot = call.stack();
    if (slot && call.world()[*slot] && isSpentByUse(call.world(), call.world()[*slot])) {
        slot = call.stack(Resolver::Preference::expendable);
    }
    return slot && useStack(call.act, *slot, target);
}

bool press(Call& call) {
    const auto slot = call.stack();
    const bool isWearable = slot && call.world()[*slot] && call.world()[call.world()[*slot].item].equip;
    return slot && (isWearable ? equipStack(call.act, *slot) : use(call));
}

bool drop(Call& call) {
    const auto slot = call.stack();
    return slot && dropStack(call.act, *slot, call.whole("count"));
}

bool wait(Call& call) {
    const double seconds = call.amount("seconds");
    if (seconds > limits::waitSeconds) {
        fail(Code::limit, "one wait passes the limit of {} seconds", limits::waitSeconds);
    }
    call.runner.wait(call.act, toMillis(seconds));
    return true;
}

constexpr auto gearRows = std::to_array<VerbRow>({
    {"equip STACK [to SLOT]", Audience::player, equip,
     "Wears the whole stack in the first free slot that fits, else the first that fits. What was there takes "
     "the bag slot just left.",
     "equip sword"},
    {"wear STACK [to SLOT]", Audience::player, equip, "The same as `equip`.", "wear sword"},
    {"unequip STACK", Audience::player, unequip, "Takes it off, into the first empty slot that will have it.",
     "unequip head"},
    {"wield SLOT", Audience::player, wield, "Chooses the weapon slot that is in hand.", "wield weapon2"},
    {"sheathe", Audience::player, sheathe, "Puts the wielded weapon away.", "sheathe"},
    {"draw", Audience::player, draw, "Draws the wielded weapon.", "draw"},
    {"use STACK [on ENTITY]", Audience::player, use,
     "Runs its effects on the user, offers it to the entity, spends a copy or a charge, and starts its "
     "cooldown.",
     "use key on door"},
    {"press STACK", Audience::player, press,
     "A click on the bag panel: `equip` if it can be worn, else `use`.", "press 0"},
    {"drop STACK [COUNT]", Audience::player, drop, "Leaves it where the actor stands; by default all of it.",
     "drop potion 1"},
    {"wait SECONDS", Audience::player, wait,
     "Moves the clock, to the millisecond: buffs and cooldowns end, then `tick` hooks run.", "wait 2.5"},
});

}  // namespace

std::span<const VerbRow> gearVerbs() {
    return gearRows;
}

}  // namespace satchel::core
