#include "briefing/item_facts.hpp"

#include "base/formatted.hpp"
#include "base/numbers.hpp"
#include "briefing/hidden_facts.hpp"
#include "model/display_names.hpp"
#include "view/dump_text.hpp"

namespace satchel::core {
namespace {

std::string modifiersInWords(const Modifiers& modifiers) {
    Words parts;
    for (const auto& [stat, modifier] : modifiers) {
        parts.push_back(stat + ' ' + modifierText(modifier));
    }
    return parts.empty() ? "" : ": " + joinWith(parts, ", ");
}

std::string secondsInWords(Millis time) {
    return formatNumber(toSeconds(time)) + 's';
}

std::string effectInWords(const Effect& effect) {
    const double amount = effect.amount.value_or(0);
    switch (effect.type) {
        case Effect::Type::modify:
            return formatted("{} {}{}", effect.stat, modifierText(effect),
                             effect.duration ? " for " + secondsInWords(*effect.duration) : "");
        case Effect::Type::coins:
            return formatted("{} {} coins", amount < 0 ? "costs" : "pays", formatNumber(std::abs(amount)));
        case Effect::Type::raise:
            return formatted("raises {} by {}", effect.stat, formatNumber(amount));
        default:
            const std::string share =
                effect.percent > 0 ? formatNumber(roundToMillionths(effect.percent * 100)) + '%' : "";
            if (amount == 0 && !share.empty()) {
                return "heals " + share;
            }
            return formatted("{} {}{}", amount < 0 ? "harms" : "heals", formatNumber(std::abs(amount)),
                             share.empty() ? "" : " and heals " + share);
    }
}

void addUseFacts(const Usable& use, Words& facts) {
    for (const Effect& effect : use.effects) {
        facts.push_back(effectInWords(effect));
    }
    if (use.others) {
        facts.emplace_back("can be used on others");
    }
    if (use.cooldown > Millis{0}) {
        facts.push_back("cooldown " + secondsInWords(use.cooldown));
    }
    if (use.consume) {
        facts.emplace_back("spent when used");
    }
}

void addGearFacts(const World& world, const Wearable& wearable, const CopyData& data, Words& facts) {
    facts.push_back("worn as " + listInProse(wearable.slots, "or") +
                    modifiersInWords(data.modifiers.value_or(wearable.modifiers)));
    for (const StackRecord& gem : data.sockets) {
        if (const ItemDef& item = world[gem.item]; item.gem && !isUnidentified(item, gem.data)) {
            facts.push_back("from " + item.displayName +
                            modifiersInWords(gem.data.orEmpty().modifiers.value_or(item.gem->modifiers)));
        }
    }
    for (const std::string& id : data.enchantments) {
        if (const auto found = world.catalog().enchantments.find(id);
            found != world.catalog().enchantments.end()) {
            facts.push_back("from " + id + modifiersInWords(found->second.modifiers));
        }
    }
    for (const auto& [stat, least] : wearable.requirements) {
        facts.push_back(formatted("requires {} {}", stat, formatNumber(least)));
    }
    if (!wearable.blocks.empty()) {
        facts.push_back("blocks " + listInProse(wearable.blocks, "and"));
    }
    if (!wearable.abilities.empty()) {
        facts.push_back("grants " + listInProse(wearable.abilities, "and"));
    }
}

void addWorkshopFacts(const World& world, const ItemDef& item, const CopyData& data, Words& facts) {
    if (item.gem) {
        facts.push_back("a gem" + modifiersInWords(data.modifiers.value_or(item.gem->modifiers)));
    }
    if (item.sockets) {
        facts.push_back(formatted("sockets {}", *item.sockets));
    }
    if (!item.teaches.empty()) {
        facts.push_back("teaches the recipe " + item.teaches);
    }
    Words parts;
    for (const StackRecord& part : item.salvage) {
        parts.push_back(formatted("{} {}", part.count, nameOf(world[part.item], part.data)));
    }
    if (!parts.empty()) {
        facts.push_back("salvages into " + listInProse(parts, "and"));
    }
}

}  // namespace

Words factsOfCopy(const World& world, const Stack& stack, Revealing revealing) {
    if (isUnidentified(world, stack)) {
        return {"unidentified"};
    }
    const ItemDef& item = world[stack.item];
    const CopyData& data = world[stack.data].orEmpty();
    Words facts;
    addUseFacts(item.use.orEmpty(), facts);
    if (item.equip) {
        addGearFacts(world, *item.equip, data, facts);
    }
    if (item.held && !item.held->modifiers.empty()) {
        facts.push_back("in hand" + modifiersInWords(item.held->modifiers));
    }
    for (const SetId set : item.sets) {
        facts.push_back("of the set " + world.catalog()[set].displayName);
    }
    addWorkshopFacts(world, item, data, facts);
    if (!item.tags.empty()) {
        facts.push_back("tagged " + listInProse(item.tags, "and"));
    }
    if (item.price) {
        facts.push_back(formatted("price {}", *item.price));
    }
    if (item.weight > 0) {
        facts.push_back("weighs " + formatNumber(inWeightUnits(item.weight)));
    }
    if (item.quest) {
        facts.emplace_back("a quest item");
    }
    if (revealing == Revealing::everything) {
        std::ranges::move(hiddenFactsOfItem(item), std::back_inserter(facts));
    }
    if (!item.description.empty()) {
        facts.push_back(onOneLine(item.description));
    }
    return facts;
}

}  // namespace satchel::core
