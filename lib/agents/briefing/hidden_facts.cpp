#include "briefing/hidden_facts.hpp"

#include "base/numbers.hpp"
#include "briefing/goal_words.hpp"
#include "economy/odds.hpp"

namespace satchel::core {
namespace {

template <class HookMap>
void addHookFacts(const HookMap& hooks, std::span<const std::string_view> names, Words& facts) {
    for (const auto& [hook, steps] : hooks) {
        Words spelt;
        for (const Parsed<Step>& step : steps) {
            spelt.push_back(spell(*step.form));
        }
        facts.push_back(
            onOneLine(formatted("on {}: {}", names[static_cast<std::size_t>(hook)], joinWith(spelt, "; "))));
    }
}

std::string dropsInWords(const World& world, LootTableId table) {
    Words drops;
    OddsTable odds(world);
    for (const auto& [item, itsOdds] : odds.of(table)) {
        const double chance = roundToMillionths(itsOdds.chance);
        drops.push_back(formatted("{} {}{}", formatNumber(roundToMillionths(itsOdds.mean / itsOdds.chance)),
                                  world[item].displayName,
                                  chance < 1 ? " with chance " + formatNumber(chance) : ""));
    }
    std::ranges::sort(drops);
    return "drops " + (drops.empty() ? "nothing" : listInProse(drops, "and"));
}

}  // namespace

Words hiddenFactsOfThing(const World& world, EntityId id) {
    const Entity& thing = world[id];
    Words facts;
    if (const std::optional<Target>& target = thing.traits().target) {
        facts.push_back(target->accepts.empty()
                            ? "accepts any item that is used on it"
                            : "accepts an item tagged " + listInProse(target->accepts, "and"));
    }
    if (thing.holder && !thing.holder->canTakeFrom) {
        facts.emplace_back("nothing can be taken from it");
    }
    if (thing.holder && !thing.holder->canPutInto) {
        facts.emplace_back("nothing can be put into it");
    }
    if (thing.traits().drops) {
        facts.push_back(dropsInWords(world, thing.traits().drops));
    }
    for (const Shared<ComponentDef>& component : thing.traits().components) {
        addHookFacts(component->hooks, hookNames, facts);
    }
    addHookFacts(thing.traits().hooks, hookNames, facts);
    return facts;
}

Words hiddenFactsOfItem(const ItemDef& item) {
    Words facts;
    if (item.width > 1 || item.height > 1) {
        facts.push_back(formatted("size {}×{}", item.width, item.height));
    }
    if (item.maxDurability) {
        facts.push_back(formatted("durability {} when new", *item.maxDurability));
    }
    if (item.maxCharges) {
        facts.push_back(formatted("charges {} when new", *item.maxCharges));
    }
    addHookFacts(item.hooks, itemHookNames, facts);
    return facts;
}

Words hiddenFactsOfTask(const Session& session) {
    const Settings& settings = session.settings();
    Words facts;
    if (settings.task && settings.goal && !settings.task->instruction.empty()) {
        facts.push_back(onOneLine("to win, " + conditionInWords(session.world(), *settings.goal->form)));
    }
    if (settings.task && settings.task->fail) {
        facts.push_back(
            onOneLine("you lose if you " + conditionInWords(session.world(), *settings.task->fail->form)));
    }
    return facts;
}

}  // namespace satchel::core
