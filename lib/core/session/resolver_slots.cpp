#include "base/numbers.hpp"
#include "model/name_quoting.hpp"
#include "rules/ground.hpp"
#include "rules/name_lookup.hpp"
#include "session/resolver.hpp"

namespace satchel::core {

bool Resolver::isSlot(const Name& name) const {
    if (name.isQuoted) {
        return false;
    }
    if (parseDigits(name.text) || looksLikeNumber(name.text) || parseGridId(name.text)) {
        return true;
    }
    if (name.text.find(':') != std::string::npos) {
        return isPlayer() ? isSlotToPlayer(name.text) : itemsCalled(world_, name.text).empty();
    }
    const ContainerId equipment = act_.actorIfAny() ? act_.self().containers().equipment : ContainerId();
    return equipment && world_[equipment].slotNamed(name.text);
}

bool Resolver::isSlotToPlayer(std::string_view name) const {
    if (isKnownItem(name)) {
        return false;
    }
    const std::size_t colon = name.rfind(':');
    const std::string_view label = name.substr(colon + 1);
    return isSlot({std::string(label)}) || parseCell(label) || isHolding(name.substr(0, colon));
}

ContainerId Resolver::containerOfSlot(std::string_view name, std::string_view label) const {
    const bool isBare = name.size() == label.size();
    const auto found = isBare ? Holding{act_.actor(), Containers(act_.self().containers().inventory)}
                              : holding(name.substr(0, name.size() - label.size() - 1));
    if (!found || (!isBare && !mayReach(act_, found->owner, sense_))) {
        return {};
    }
    const ContainerId equipment = world_[found->owner].containers().equipment;
    const bool isWorn = equipment && label.substr(0, 1) > "9" && world_[equipment].slotNamed(label);
    const ContainerId container = isWorn                      ? equipment
                                  : found->containers.empty() ? ContainerId()
                                                              : found->containers.front();
    if (!container && mayAskAboutBagsOf(found->owner)) {
        static_cast<void>(act_.refuse(
            Code::noSuchSlot, "{} has no inventory with a slot {}; name the container, as in hotbar:0",
            found->owner, cite(label)));
    }
    return container && mayReach(act_, container, sense_) ? container : ContainerId();
}

std::optional<Destination> Resolver::slotIn(ContainerId id, std::string_view label) const {
    const Container& container = world_[id];
    if (container.layout == Layout::bag) {
        if (const auto index = parseDigits(label); index && *index < container.size()) {
            return Destination{{id, static_cast<int>(*index)}};
        }
        static_cast<void>(act_.refuse(Code::noSuchSlot, "{} has no slot {}; it has {}, numbered from 0", id,
                                      cite(label), container.size()));
    } else if (container.isEquipment()) {
        if (const auto index = container.slotNamed(label)) {
            return Destination{{id, *index}};
        }
        static_cast<void>(act_.refuse(Code::noSuchSlot, "{} has no slot {}, only {}", id, cite(label),
                                      listInProse(container.rules->slotNames, "and")));
    } else if (const auto cell = parseCell(label)) {
        return Destination{{id, container.grid().slotAt(*cell).value_or(Arrival::outside)}, true};
    } else if (const auto stackId = parseGridId(label)) {
        if (const auto index = container.grid().slotOfStack(*stackId)) {
            return Destination{{id, *index}};
        }
        static_cast<void>(act_.refuse(Code::notFound, "{} has no stack {}", id, cite(label)));
    } else {
        static_cast<void>(
            act_.refuse(Code::noSuchSlot, "{} is a grid; name a stack, as in s1, or a cell, as in 2,0", id));
    }
    return std::nullopt;
}

std::optional<Destination> Resolver::slot(const Name& name) const {
    // Most steps name a slot of the actor's own bag.
    if (const auto index = parseDigits(name.text)) {
        const ContainerId bag = act_.self().containers().inventory;
        if (bag && *index < world_[bag].size() && !world_[bag].isGrid()) {
            return Destination{{bag, static_cast<int>(*index)}};
        }
    }
    const std::string_view label = std::string_view(name.text).substr(name.text.rfind(':') + 1);
    const ContainerId container = containerOfSlot(name.text, label);
    return container ? slotIn(container, label) : std::nullopt;
}

std::optional<Destination> Resolver::slotNear(const Name& name, SlotRef near) const {
    if (world_[near.container].isGrid() && (parseCell(name.text) || parseGridId(name.text))) {
        const ContainerId inventory = act_.self().containers().inventory;
        if (!inventory || !world_[inventory].isGrid()) {
            return slotIn(near.container, name.text);
        }
    }
    return slot(name);
}

std::optional<SlotRef> Resolver::stackAt(const Destination& destination) const {
    const SlotRef slot = destination.slot;
    if (!destination.isCell) {
        return slot;
    }
    if (slot.index == Arrival::outside) {
        static_cast<void>(act_.refuse(Code::noSuchSlot, "that cell is outside {}", slot.container));
        return std::nullopt;
    }
    const Grid& grid = world_[slot.container].grid();
    return SlotRef{slot.container, grid.slotCovering(grid.cellOf(slot.index)).value_or(slot.index)};
}

std::optional<SlotRef> Resolver::stack(const Name& name, Preference preference) const {
    if (const Spot copy = name.isHookCopy ? hookCopy(name) : Spot{}) {
        return isInASlot(copy) ? std::optional(copy.slot) : std::nullopt;
    }
    if (isSlot(name)) {
        const std::optional<Destination> found = slot(name);
        return found ? stackAt(*found) : std::nullopt;
    }
    const StackName meaning(world_, name.text, act_.role);
    std::optional<SlotRef> found;
    if (preference == Preference::expendable) {
        const auto losesNothing = [&](const Stack& stack) { return isExpendable(world_, stack, true); };
        found = meaning.firstIn(Containers(act_.self().containers().carried), losesNothing);
    }
    found = found ? found : meaning.firstOn(act_.actor(), preference == Preference::worn);
    if (found) {
        noteChoice(name, *found);
    }
    return found || refuseNoStack(name.text, "among what you carry or wear") ? found : std::nullopt;
}

}  // namespace satchel::core
