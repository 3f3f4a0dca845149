#include <array>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

const WeaponRack* rackOf(const World& world, EntityId wielder) {
    const ContainerId equipment = world[wielder].containers().equipment;
    return equipment && world[equipment].rules->weapons ? &*world[equipment].rules->weapons : nullptr;
}

bool refuseNoRack(Act& act) {
    return act.refuse(Code::noEquipment, "{} has no weapon slots", act.actor());
}

bool wieldSlot(Act& act, SlotRef slot) {
    const WeaponRack* rack = rackOf(act.world, act.actor());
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
    if (rackOf(act.world, act.actor()) == nullptr) {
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

const WeaponRack* rackOf(const Offers& offers) {
    return rackOf(offers.world, offers.actor);
}

void offerWielding(Offers& offers) {
    const ContainerId equipment = offers.storage().equipment;
    if (rackOf(offers) == nullptr) {
        return;
    }
    // Copy the names, because trying an offer may write to the world.
    const Words names = rackOf(offers)->slots;
    for (const std::string& name : names) {
        offers.offer({.host = {equipment, offers.world[equipment].slotNamed(name).value_or(0)}});
    }
}

constexpr MoveKind wieldMove = {
    .purpose = Purpose::altersGear,
    .offerVariants = offerWielding,
    .rule = [](Act& act, const Move& move) { return wieldSlot(act, move.host); },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendSlot(out += "wield ", move.host); },
};

/// The move's `option` is 1 to sheathe the weapon, and 0 to draw it.
constexpr MoveKind sheatheMove = {
    .purpose = Purpose::altersGear,
    .offerVariants =
        [](Offers& offers) {
            if (rackOf(offers) != nullptr) {
                offers.offer({.option = offers.world[offers.actor].stance.orEmpty().sheathed ? 0 : 1});
            }
        },
    .rule = [](Act& act, const Move& move) { return setSheathed(act, move.option == 1); },
    .words = [](const Phrasing& /*say*/, std::string& out,
                const Move& move) { out += move.option == 1 ? "sheathe" : "draw"; },
};

}  // namespace

std::span<const VerbRow> wieldVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"wield SLOT",
         Audience::player,
         wield,
         "Chooses the weapon slot that is in hand.",
         "wield weapon2",
         {.move = &wieldMove, .effect = VerbEffect::onStacks}},
        {"sheathe",
         Audience::player,
         sheathe,
         "Puts the wielded weapon away.",
         "sheathe",
         {.move = &sheatheMove, .effect = VerbEffect::onStacks}},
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
