#include <array>
#include <optional>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool rotateStack(Act& act, SlotRef slot) {
    const Container& container = act.world[slot.container];
    if (act.world[slot] && !container.isGrid()) {
        return act.refuse(Code::noEffect, "only a stack in a grid can be rotated, and {} is no grid",
                          slot.container);
    }
    return moveStack(act, slot, {.slot = slot, .isCell = true}, !container.footprint(slot.index).rotated);
}

/// Access comes before the source, so the destination is looked at even when the stack is not found.
template <class Rule>
bool withStackAndSlot(Call& call, Rule rule) {
    const std::optional<SlotRef> from = call.stack();
    if (!from && isAboutAccess(call.act.outcome.code)) {
        return false;
    }
    const Argument* written = call.find("to");
    if (!from) {
        Outcome forSource = call.act.outcome;
        if (written == nullptr || call.resolve.slot(*written) || !isAboutAccess(call.act.outcome.code)) {
            call.act.outcome = std::move(forSource);
        }
        return false;
    }
    const std::optional<Destination> to =
        written != nullptr ? call.resolve.slotNear(*written, *from) : std::nullopt;
    return (to || written == nullptr) && rule(*from, to);
}

bool move(Call& call) {
    const std::optional<int> rotated = call.whole("rotated");
    return withStackAndSlot(call, [&](SlotRef from, std::optional<Destination> to) {
        return moveStack(call.act, from, *to, rotated ? std::optional(*rotated == 1) : std::nullopt);
    });
}

bool split(Call& call) {
    return withStackAndSlot(call, [&](SlotRef from, std::optional<Destination> to) {
        return splitStack(call.act, from, *call.whole("count"), to);
    });
}

bool merge(Call& call) {
    return withStackAndSlot(call, [&](SlotRef from, std::optional<Destination> to) {
        const std::optional<SlotRef> target = to->isCell ? call.resolve.stackAt(*to) : to->slot;
        return target && mergeStacks(call.act, from, *target);
    });
}

bool rotate(Call& call) {
    const auto slot = call.stack();
    return slot && rotateStack(call.act, *slot);
}

bool transfer(Call& call) {
    const auto to = call.holding("to", &Storage::pickup);
    const auto from = to ? call.stack() : std::nullopt;
    return from && carry(call.act, *from, call.whole("count").value_or(call.world()[*from].count),
                         to->containers, call.extent() != Extent::partial);
}

}  // namespace

std::span<const VerbRow> moveVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"move STACK to SLOT [rotated=BOOL]",
         Audience::player,
         move,
         "Moves a stack to an empty slot or a grid cell, merges it with its like, or swaps it with anything "
         "else.",
         "move 0 to 5",
         {.effect = VerbEffect::onStacks}},
        {"split STACK COUNT [to SLOT]",
         Audience::player,
         split,
         "Moves COUNT copies to an empty slot; by default the first of the same container.",
         "split potion 1",
         {.effect = VerbEffect::onStacks}},
        {"merge STACK to SLOT",
         Audience::player,
         merge,
         "Moves as many copies as fit onto a stack of the same item and data.",
         "merge 1 to 0",
         {.effect = VerbEffect::onStacks}},
        {"rotate STACK",
         Audience::player,
         rotate,
         "Turns a grid stack in place.",
         "rotate s1",
         {.effect = VerbEffect::onStacks}},
        {"transfer STACK [COUNT] to CONTAINER [exact|partial]",
         Audience::player,
         transfer,
         "Moves copies to another container, all or nothing unless `partial`. The default is the whole "
         "stack.",
         "transfer potion 1 to chest",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
