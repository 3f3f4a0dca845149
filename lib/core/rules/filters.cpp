#include "rules/filters.hpp"

#include "base/numbers.hpp"

namespace satchel::core {
namespace {

bool coversSlot(const Filter& filter, const Container& container, int index) {
    const auto isThisSlot = [&](const std::string& label) { return container.slotLabelled(label) == index; };
    return !filter.slots || std::any_of(filter.slots->begin(), filter.slots->end(), isThisSlot);
}

bool isWornAt(const ItemDef& item, const std::string& name) {
    const auto isOfThatKind = [&](const std::string& slot) { return Wearable::nameFits(name, slot); };
    return item.equip && (item.equip->fits(name) ||
                          std::any_of(item.equip->slots.begin(), item.equip->slots.end(), isOfThatKind));
}

bool wouldBeSecondStack(const Container& container, int index, const Stack& stack) {
    const auto hasTheItem = [&](const Stack& other) { return other.item == stack.item; };
    return !container[index].mergesWith(stack) &&
           std::any_of(container.slots().begin(), container.slots().end(), hasTheItem);
}

std::string describeRule(const Filter& filter) {
    Words parts;
    if (!filter.tags.empty()) {
        parts.push_back("items tagged " + listInProse(filter.tags, "and"));
    }
    if (!filter.equip.empty()) {
        parts.push_back("what is worn as " + filter.equip);
    }
    if (filter.usable) {
        parts.emplace_back("usable items");
    }
    if (filter.unique) {
        parts.emplace_back("one stack of each item");
    }
    return filter.deny ? "nothing" : "only " + joinWith(parts, ", and only ");
}

}  // namespace

const Filter* findStoppingFilter(const World& world, SlotRef slot, const Stack& stack, Filter::When when) {
    const Container& container = world[slot.container];
    const ItemDef& item = world[stack.item];
    for (const Filter& filter : container.rules->filters) {
        if (!contains(filter.when, when) || !coversSlot(filter, container, slot.index)) {
            continue;
        }
        const bool isRepeat =
            filter.unique && when == Filter::When::add && wouldBeSecondStack(container, slot.index, stack);
        if (filter.deny || isRepeat || !item.hasTags(filter.tags) || (filter.usable && !item.use) ||
            (!filter.equip.empty() && !isWornAt(item, filter.equip))) {
            return &filter;
        }
    }
    return nullptr;
}

bool refuseByFilter(Act& act, const Filter& filter, ContainerId container, const Stack& stack,
                    Filter::When when) {
    constexpr auto motions = std::to_array<std::string_view>({"go into", "leave", "be dropped from"});
    return act.refuse(Code::filtered, "{} cannot {} {}{}, whose filter passes {}", stack,
                      motions.at(static_cast<std::size_t>(when)), filter.slots ? "that slot of " : "",
                      container, act.explains ? describeRule(filter) : "");
}

void checkFilterSlots(const Container& container, SourcePosition position) {
    for (const Filter& filter : container.rules->filters) {
        for (const std::string& label : filter.slots.value_or(Words{})) {
            // A bag can be resized, so any number may later become a valid slot.
            if (container.layout == Layout::bag ? !parseDigits(label) : !container.slotLabelled(label)) {
                failAt(position, "a filter covers {}, which is no slot of {}{}", cite(label), container.name,
                       container.isGrid() ? "; name a grid's cell as \"2,0\"" : "");
            }
        }
    }
}

}  // namespace satchel::core
