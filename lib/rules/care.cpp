#include "rules/care.hpp"

#include <algorithm>

#include "model/display_names.hpp"
#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/reach.hpp"
#include "rules/stowing.hpp"
#include "rules/supply.hpp"
#include "rules/using.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {
namespace {

/// For a stack that is changed where it lies, so that no filter has a say.
bool mayAlter(Act& act, SlotRef slot) {
    return mayTakeFrom(act, slot.container) && (act.world[slot] || mayLeave(act, slot));
}

CopyData dataIn(const World& world, SlotRef slot) {
    return world[world[slot].data].orEmpty();
}

/// What a used copy has left once its maximum is another: the same, unless that would make it full.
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

bool stowInPickup(Act& act, const StackRecord& record) {
    const Shared<Storage> storage = act.self().storage;
    return stowAll(act, act.world.toStack(record), Containers(storage.orEmpty().pickup));
}

}  // namespace

bool changeDurability(Act& act, Spot spot, double change) {
    if (!spot.lying && !mayAlter(act, spot.slot)) {
        return false;
    }
    const Stack stack = stackAt(act.world, spot);
    CopyData data = act.world[stack.data].orEmpty();
    const auto maximum = data.maxDurability ? data.maxDurability : act.world[stack.item].maxDurability;
    if (!maximum) {
        return act.refuse(Code::noEffect, "{} has no durability", stack);
    }
    data.durability = std::clamp(roundToMillionths(data.durability.value_or(*maximum) + change), 0.0,
                                 static_cast<double>(*maximum));
    reviseData(act.world, spot, std::move(data));
    return true;
}

bool enchantStack(Act& act, Spot spot, const std::string& enchantment) {
    const auto& known = act.world.catalog().enchantments;
    if (!known.contains(enchantment)) {
        fail(Code::badArgument, "unknown enchantment {}{}", cite(enchantment),
             didYouMean(enchantment, known));
    }
    if (!spot.lying && !mayAlter(act, spot.slot)) {
        return false;
    }
    const Stack stack = stackAt(act.world, spot);
    CopyData data = act.world[stack.data].orEmpty();
    if (contains(data.enchantments, enchantment)) {
        return act.refuse(Code::noChange, "{} has {} already", stack, enchantment);
    }
    data.enchantments.push_back(enchantment);
    reviseData(act.world, spot, std::move(data));
    return true;
}

bool transformStack(Act& act, SlotRef slot, std::string_view state) {
    World& world = act.world;
    if (!mayAlter(act, slot)) {
        return false;
    }
    const Stack old = world[slot];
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
    const Footprint footprint = world[slot.container].footprint(slot.index);
    Stack stack = lift(act, slot, old.count);
    stack.item = becomes;
    stack.data = world.intern(sealData(world.catalog(), becomes, data));
    if (!stack.entity && stack.count == 1 && world[becomes].entity) {
        stack = instantiate(act, stack);
    }
    act.log.trail.became(stack);
    return place(act, {.stack = stack, .slot = slot, .origin = slot.container, .footprint = footprint});
}

bool identifyStack(Act& act, SlotRef slot) {
    if (!mayAlter(act, slot)) {
        return false;
    }
    if (!isUnidentified(act.world, act.world[slot])) {
        return act.refuse(Code::noChange, "{} is identified already", act.world[slot]);
    }
    CopyData data = dataIn(act.world, slot);
    act.noteReveal(act.world[slot]);
    data.identified = true;
    reviseData(act.world, {slot}, std::move(data));
    return true;
}

bool socketGem(Act& act, SlotRef gem, SlotRef host) {
    World& world = act.world;
    if (!mayPutInto(act, host.container) || !mayAlter(act, gem) || !mayAlter(act, host)) {
        return false;
    }
    if (!world[world[gem].item].gem) {
        return act.refuse(Code::notAGem, "{} is not a gem", world[gem]);
    }
    CopyData data = dataIn(world, host);
    if (std::ssize(data.sockets) >= world[world[host].item].sockets.value_or(0)) {
        return act.refuse(Code::noSocket, "{} has no free socket", world[host]);
    }
    if (gem == host) {
        return act.refuse(Code::sameStack, "{} cannot go into its own socket", world[gem]);
    }
    // In its socket a gem is a plain copy, even if it was an entity.
    const Stack spent = world[gem];
    if (!destroyCopies(act, gem, 1)) {
        return false;
    }
    data.sockets.push_back(world.toRecord({spent.item, 1, spent.data, {}}));
    reviseData(world, {host}, std::move(data));
    noteTaking(act, {spent.item, 1, spent.data, {}}, gem.container, {host.container, Arrival::outside});
    return true;
}

bool unsocketGem(Act& act, SlotRef host, int index) {
    if (!mayAlter(act, host)) {
        return false;
    }
    act.noteReveal(act.world[host]);
    CopyData data = dataIn(act.world, host);
    if (index >= std::ssize(data.sockets)) {
        const bool hasSocket = index < act.world[act.world[host].item].sockets.value_or(0);
        return act.refuse(hasSocket ? Code::emptySlot : Code::noSocket, "{} has no gem in socket {}",
                          act.world[host], index);
    }
    const StackRecord gem = data.sockets[static_cast<std::size_t>(index)];
    data.sockets.erase(data.sockets.begin() + index);
    reviseData(act.world, {host}, std::move(data));
    return stowInPickup(act, gem);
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
    return destroyCopies(act, slot, 1, true);
}

bool salvageStack(Act& act, SlotRef slot) {
    if (!mayAlter(act, slot)) {
        return false;
    }
    const Stack stack = act.world[slot];
    const ItemDef& item = act.world[stack.item];
    act.noteReveal(stack);
    if (!passesQuestRule(act, stack, "salvaged")) {
        return false;
    }
    if (item.salvage.empty()) {
        return act.refuse(Code::noEffect, "{} breaks into nothing", stack);
    }
    for (const StackRecord& part : item.salvage) {
        requireMakeable(act.world, part.item);
    }
    std::vector<StackRecord> yield = item.salvage;
    const CopyData data = dataIn(act.world, slot);
    yield.insert(yield.end(), data.sockets.begin(), data.sockets.end());
    return destroyCopies(act, slot, 1) &&
           std::all_of(yield.begin(), yield.end(),
                       [&](const StackRecord& part) { return stowInPickup(act, part); });
}

}  // namespace satchel::core
