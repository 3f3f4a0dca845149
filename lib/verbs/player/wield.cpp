#include <array>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

const WeaponRack* rackOf(const Act& act) {
    const ContainerId equipment = act.self().containers().equipment;
    return equipment && act.world[equipment].rules->weapons ? &*act.world[equipment].rules->weapons : nullptr;
}

bool refuseNoRack(Act& act) {
    return act.refuse(Code::noEquipment, "{} has no weapon slots", act.actor());
}

bool wieldSlot(Act& act, SlotRef slot) {
    const WeaponRack* rack = rackOf(act);
    if (rack == nullptr) {
        return refuseNoRack(act);
    }
    const std::string name = act.world[slot.container].slotName(slot.index);
    if (slot.container != act.self().containers().equipment || !contains(rack->slots, name)) {
        return act.refuse(Code::slotMismatch, "{} is no weapon slot; wield {}", slot,
                          listInProse(rack->slots, "or"));
    }
    const std::string wielded = name == rack->slots.front() ? "" : name;
    if (act.self().stance.orEmpty().wielded != wielded) {
        act.world.update(act.actor(), [&](Entity& wielder) { wielder.stance.edit().wielded = wielded; });
    }
    return true;
}

bool setSheathed(Act& act, bool isSheathed) {
    if (rackOf(act) == nullptr) {
        return refuseNoRack(act);
    }
    if (act.self().stance.orEmpty().sheathed == isSheathed) {
        return act.refuse(Code::noChange, "the weapon is {} already", isSheathed ? "sheathed" : "drawn");
    }
    act.world.update(act.actor(), [&](Entity& wielder) { wielder.stance.edit().sheathed = isSheathed; });
    return true;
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

}  // namespace

std::span<const VerbRow> wieldVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"wield SLOT",
         Audience::player,
         wield,
         "Chooses the weapon slot that is in hand.",
         "wield weapon2",
         {.effect = VerbEffect::onStacks}},
        {"sheathe",
         Audience::player,
         sheathe,
         "Puts the wielded weapon away.",
         "sheathe",
         {.effect = VerbEffect::onStacks}},
        {"draw",
         Audience::player,
         draw,
         "Draws the wielded weapon.",
         "draw",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
