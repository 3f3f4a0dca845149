#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "base/numbers.hpp"
#include "rules/stack_data.hpp"
#include "schema/copy_data.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

/// The durability or charges that a used copy keeps when its maximum changes. The amount stays the same
/// unless it would fill the new maximum, in which case it is scaled down in proportion.
double carriedOver(double left, std::optional<int> oldMaximum, std::optional<int> newMaximum, double unit) {
    if (!newMaximum || left < *newMaximum) {
        return left;
    }
    const double fraction = left / (oldMaximum ? *oldMaximum : left + 1);
    return std::min(roundToMillionths(std::floor(fraction * *newMaximum / unit + 1e-6) * unit),
                    *newMaximum - unit);
}

CopyData dataAfterTransform(CopyData data, const ItemDef& before, const ItemDef& after) {
    if (data.durability && !data.maxDurability) {
        data.durability = carriedOver(*data.durability, before.maxDurability, after.maxDurability, 1e-6);
    }
    if (data.charges) {
        data.charges = static_cast<int>(carriedOver(*data.charges, before.maxCharges, after.maxCharges, 1));
    }
    return data;
}

bool transformStack(Act& act, Portion copies, std::string_view state) {
    World& world = act.world;
    const SlotRef slot = copies.spot.slot;
    if (!mayAlter(act, slot)) {
        return false;
    }
    const Stack old = world[slot].withCount(copies.count);
    const auto& states = world[old.item].states;
    const auto found = std::find_if(states.begin(), states.end(),
                                    [&](const auto& entry) { return foldCase(entry.first) == state; });
    if (found == states.end()) {
        return act.refuse(Code::noEffect, "{} has no state {}{}", old, cite(state),
                          didYouMean(state, states));
    }
    const ItemId becomes = found->second;
    requireMakeable(world, becomes);
    const CopyData data = dataAfterTransform(dataIn(world, slot), world[old.item], world[becomes]);
    if (std::ssize(data.sockets) > world[becomes].sockets.value_or(0)) {
        return act.refuse(Code::noSocket, "{} has too few sockets for the gems in {}", becomes, old);
    }
    act.noteReveal(old);
    Stack stack{becomes, old.count, world.intern(sealData(world.catalog(), becomes, data)), old.entity};
    act.accountFor(old, -1);
    act.accountFor(stack);
    if (old.count < world[slot].count) {
        setApart(act, copies, stack);
        return true;
    }
    const Footprint footprint = world[slot.container].footprint(slot.index);
    lift(act, slot, old.count);
    if (!stack.entity && stack.count == 1 && world[becomes].entity) {
        stack = instantiate(act, stack);
    }
    act.log.trail.became(stack);
    return place(act, {.stack = stack, .slot = slot, .origin = slot.container, .footprint = footprint});
}

bool transform(Call& call) {
    return call.alterCopies([&](Portion copies) {
        return call.resolve.isInASlot(copies.spot) && transformStack(call.act, copies, call["to"].text);
    });
}

}  // namespace

std::span<const VerbRow> transformVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"transform STACK to STATE",
         Audience::author,
         transform,
         "`transform` turns the stack into the item listed for STATE in its `states`. The stack keeps its "
         "count, data and slot.",
         "transform torch to lit",
         {.effect = VerbEffect::transforms}},
    });
    return rows;
}

}  // namespace satchel::core
