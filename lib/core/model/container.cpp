#include "model/container.hpp"

#include "base/numbers.hpp"

namespace satchel::core {

Container::Container(EntityId ownerId, std::string ownName, Layout ownLayout, Shared<ContainerRules> ownRules,
                     int slotCount, GridSize gridSize)
    : owner(ownerId),
      name(std::move(ownName)),
      layout(ownLayout),
      rules(std::move(ownRules)),
      slots_(static_cast<std::size_t>(slotCount)),
      grid_(isGrid() ? Grid(gridSize) : Grid()) {}

std::vector<int> Container::filledSlots() const {
    if (isGrid()) {
        return grid_.oldestFirst();
    }
    std::vector<int> filled;
    for (int index = 0; index < size(); ++index) {
        if ((*this)[index]) {
            filled.push_back(index);
        }
    }
    return filled;
}

std::optional<int> Container::selectedSlot() const {
    if (state.selected == ContainerState::nothingSelected) {
        return std::nullopt;
    }
    return isGrid() ? grid_.slotOfStack(state.selected) : static_cast<int>(state.selected);
}

std::optional<int> Container::slotNamed(std::string_view slotName) const {
    const Words& names = rules->slotNames;
    if (isLarge()) {
        const auto nameAt = [&](int index) -> const std::string& {
            return names[static_cast<std::size_t>(index)];
        };
        std::string lowered(slotName);
        std::ranges::transform(lowered, lowered.begin(), toLowerAscii);
        const auto found = std::ranges::lower_bound(rules->slotsByName, lowered, {}, nameAt);
        return found != rules->slotsByName.end() && nameAt(*found) == lowered ? std::optional(*found)
                                                                              : std::nullopt;
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (equalsIgnoringCase(names[index], slotName)) {
            return static_cast<int>(index);
        }
    }
    return std::nullopt;
}

std::optional<int> Container::slotLabelled(std::string_view label) const {
    if (isEquipment()) {
        return slotNamed(label);
    }
    if (isGrid()) {
        const auto cell = parseCell(label);
        return cell ? grid_.slotAt(*cell) : std::nullopt;
    }
    const auto number = parseDigits(label);
    return number && *number < size() ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::string Container::slotName(int index) const {
    if (isEquipment()) {
        return rules->slotNames[static_cast<std::size_t>(index)];
    }
    return isGrid() ? gridIdName(grid_.footprintAt(index).id) : std::to_string(index);
}

}  // namespace satchel::core
