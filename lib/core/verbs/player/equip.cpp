#include <array>
#include <optional>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

bool isBlocked(const World& world, SlotRef slot) {
    return world.catalog().hasGearRules() && !rivalsOf(world, {}, slot).empty();
}

/// The first free slot that accepts the stack. Failing that, a slot to swap with, or a slot whose filter will
/// explain the refusal.
std::optional<SlotRef> slotToWear(const Act& act, const Stack& stack) {
    std::optional<SlotRef> fallback;
    bool isFallbackOpen = false;
    for (const ContainerId container : act.self().containers().worn) {
        for (int index = 0; index < act.world[container].size(); ++index) {
            const SlotRef slot{container, index};
            const Obstacle obstacle = slotObstacle(act, stack, slot);
            const bool passes = !obstacle;
            if (!passes && obstacle.code != Code::filtered) {
                continue;
            }
            if (passes && !act.world[slot] && !isBlocked(act.world, slot)) {
                return slot;
            }
            // In a section, only the filters distinguish the slots.
            const bool isOpen = passes || act.world[container].isEquipment();
            if (!fallback || (isOpen && !isFallbackOpen)) {
                fallback = slot;
                isFallbackOpen = isOpen;
            }
        }
    }
    return fallback;
}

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

void offerWearing(Offers& offers) {
    offers.offerEach(offers.carried(), {}, [](const ItemDef& item, const Stack& /*stack*/) {
        return static_cast<bool>(item.equip);
    });
}

/// Offers each slot separately for an item that fits more than one slot.
void offerWearingInEachSlot(Offers& offers) {
    const World& world = offers.world;
    for (const auto& [from, stack] : offers.own()) {
        std::vector<SlotRef> slots;
        if (world[stack.item].equip) {
            for (const ContainerId id : offers.storage().worn) {
                for (int index = 0; index < world[id].size(); ++index) {
                    if (!world[id].isEquipment() ||
                        world[stack.item].equip->fits(world[id].slotName(index))) {
                        slots.push_back({id, index});
                    }
                }
            }
        }
        for (std::size_t index = 0; slots.size() > 1 && index < slots.size(); ++index) {
            offers.offer({.stack = from, .host = slots[index]});
        }
    }
}

void sayWear(const Phrasing& say, std::string& out, const Move& move) {
    say.appendOwnStack(out += "wear ", move.stack);
    if (move.host.container) {
        say.appendSlot(out += " to ", move.host);
    }
}

constexpr MoveKind wearMove = {
    .turn = 20,
    .purpose = Purpose::wears,
    .offer = offerWearing,
    .offerVariants = offerWearingInEachSlot,
    .rule =
        [](Act& act, const Move& move) {
            return equipStack(act, move.stack, move.host.container ? std::optional(move.host) : std::nullopt);
        },
    .words = sayWear,
    .isHintedFor =
        [](const World& world, SlotRef slot) {
            return world[world[slot].item].equip && !world[slot.container].isWorn();
        },
};

constexpr MoveKind unequipMove = {
    .turn = 30,
    .purpose = Purpose::altersGear,
    .offer = [](Offers& offers) { offers.offerEach(offers.stacksIn(offers.storage().worn), {}); },
    .rule = [](Act& act, const Move& move) { return unequipStack(act, move.stack); },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendWornStack(out += "unequip ", move.stack); },
};

}  // namespace

bool equipStack(Act& act, SlotRef from, std::optional<SlotRef> to) {
    const Order& worn = act.self().containers().worn;
    const Stack stack = act.world[from];
    if (!stack) {
        return mayLeave(act, from);
    }
    const Shared<Wearable>& wearable = act.world[stack.item].equip;
    if (!wearable) {
        return act.refuse(Code::notEquippable, "{} cannot be worn", stack);
    }
    if (!to && worn.empty()) {
        return act.refuse(Code::noEquipment, "{} has no equipment to wear it in", act.actor());
    }
    if (!to && contains(worn, from.container)) {
        return act.refuse(Code::noChange, "{} is worn already", stack);
    }
    to = to ? to : slotToWear(act, stack);
    if (!to || !act.world[to->container].isWorn()) {
        return act.refuse(Code::slotMismatch, "{} is worn as {}, and {}", stack,
                          listInProse(wearable->slots, "or"),
                          to ? "that is no equipment slot" : "there is no such slot");
    }
    return moveStack(act, from, {*to});
}

bool unequipStack(Act& act, SlotRef from) {
    if (act.world[from] && !act.world[from.container].isWorn()) {
        return act.refuse(Code::noChange, "{} is not being worn", act.world[from]);
    }
    if (!mayLeave(act, from)) {
        return false;
    }
    const Stack stack = lift(act, from, act.world[from].count);
    return stowTakenOff(act, stack, from.container, Containers(act.self().containers().pickup));
}

std::span<const VerbRow> equipVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"equip STACK [to SLOT]",
         Audience::player,
         equip,
         "`equip` puts the whole stack in the first free equipment slot that fits. If none is free, the "
         "stack swaps places with the one in the first slot that fits.",
         "equip sword",
         {.effect = VerbEffect::onStacks, .mirrorCheck = MirrorCheck::putsOn}},
        {"wear STACK [to SLOT]",
         Audience::player,
         equip,
         "The same as `equip`.",
         "wear sword",
         {.move = &wearMove, .effect = VerbEffect::onStacks, .mirrorCheck = MirrorCheck::putsOn}},
        {"unequip STACK",
         Audience::player,
         unequip,
         "`unequip` moves a worn stack to the first empty bag slot that accepts it.",
         "unequip head",
         {.move = &unequipMove, .effect = VerbEffect::onStacks, .mirrorCheck = MirrorCheck::takesOff}},
    });
    return rows;
}

}  // namespace satchel::core
