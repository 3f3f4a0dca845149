#include <algorithm>
#include <array>
#include <span>

#include "base/numbers.hpp"
#include "rules/stack_data.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

/// The new durability is clamped between 0 and the maximum.
bool changeDurability(Act& act, Portion copies, double change) {
    if (!copies.spot.lying && !mayAlter(act, copies.spot.slot)) {
        return false;
    }
    const Stack stack = stackAt(act.world, copies.spot);
    CopyData data = act.world[stack.data].orEmpty();
    const auto maximum = act.world[stack.item].maxDurabilityOf(data);
    if (!maximum) {
        return act.refuse(Code::noEffect, "{} has no durability", stack);
    }
    data.durability = std::clamp(roundToMillionths(data.durability.value_or(*maximum) + change), 0.0,
                                 static_cast<double>(*maximum));
    reviseData(act, copies, std::move(data));
    return true;
}

bool enchantStack(Act& act, Portion copies, const std::string& enchantment) {
    const auto& known = act.world.catalog().enchantments;
    if (!known.contains(enchantment)) {
        fail(Code::badArgument, "unknown enchantment {}{}", cite(enchantment),
             didYouMean(enchantment, known));
    }
    if (!copies.spot.lying && !mayAlter(act, copies.spot.slot)) {
        return false;
    }
    const Stack stack = stackAt(act.world, copies.spot);
    CopyData data = act.world[stack.data].orEmpty();
    if (contains(data.enchantments, enchantment)) {
        return act.refuse(Code::noChange, "{} has {} already", stack, enchantment);
    }
    data.enchantments.push_back(enchantment);
    reviseData(act, copies, std::move(data));
    return true;
}

bool degrade(Call& call) {
    const double amount = call.amount("amount");
    return call.alterCopies([&](Portion copies) { return changeDurability(call.act, copies, -amount); });
}

bool repair(Call& call) {
    const double amount = call.find("amount") != nullptr ? call.amount("amount") : limits::magnitude;
    return call.alterCopies([&](Portion copies) { return changeDurability(call.act, copies, amount); });
}

bool enchant(Call& call) {
    return call.alterCopies(
        [&](Portion copies) { return enchantStack(call.act, copies, call["enchantment"].text); });
}

}  // namespace

std::span<const VerbRow> durabilityVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"degrade STACK AMOUNT",
         Audience::author,
         degrade,
         "`degrade` lowers the item's durability. At 0 the item is broken: it stays in its slot, but gives "
         "no modifiers and cannot be used.",
         "degrade sword 3",
         {.effect = VerbEffect::altersACopy, .durability = DurabilityChange::lowers}},
        {"repair STACK [AMOUNT]",
         Audience::author,
         repair,
         "`repair` raises the item's durability, by default to the maximum.",
         "repair sword",
         {.effect = VerbEffect::altersACopy, .durability = DurabilityChange::raises}},
        {"enchant STACK ENCHANTMENT",
         Audience::author,
         enchant,
         "Adds an enchantment.",
         "enchant sword keen",
         {.effect = VerbEffect::altersACopy}},
    });
    return rows;
}

}  // namespace satchel::core
