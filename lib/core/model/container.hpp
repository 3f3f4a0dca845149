#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/container_rules.hpp"
#include "model/grid.hpp"

namespace satchel::core {

inline constexpr std::string_view inventoryName = "inventory";
inline constexpr std::string_view equipmentName = "equipment";

/// Every container of an entity is a section, except its inventory and its equipment.
constexpr bool isSectionName(std::string_view containerName) {
    return containerName != inventoryName && containerName != equipmentName;
}

enum class Layout : std::uint8_t { bag, grid, equipment };

/// The state of a container that play changes, apart from its slots.
struct ContainerState {
    static constexpr std::int64_t nothingSelected = -1;

    std::int64_t revision = 0;
    std::int64_t nextGridId = 1;
    /// A slot's index; in a grid, a stack's id.
    std::int64_t selected = nothingSelected;

    bool operator==(const ContainerState&) const = default;
};

/// Aligned so that it is passed in one register, even inside an optional.
struct alignas(8) SlotRef {
    ContainerId container;
    int index = 0;

    bool operator==(const SlotRef&) const = default;
};

/// Slots that hold stacks. In a grid, a stack's slot is the cell of its top-left corner. A container keeps
/// its totals consistent with its slots, but enforces no rule; rules/placement.hpp does that.
class Container {
public:
    Container() = default;
    Container(EntityId ownerId, std::string ownName, Layout ownLayout, Shared<ContainerRules> ownRules,
              int slotCount, GridSize gridSize = {});

    EntityId owner;
    std::string name;
    Layout layout = Layout::bag;
    bool hasSelection = false;
    Shared<ContainerRules> rules;
    ContainerState state;

    bool isGrid() const { return layout == Layout::grid; }
    bool isEquipment() const { return layout == Layout::equipment; }
    /// Whether the container's contents count as worn.
    bool isWorn() const { return isEquipment() || rules->equips; }
    /// Whether adding and removing stacks here has no effect on the owner's stats or on what is in hand.
    bool isInert() const { return !isWorn() && !hasSelection; }
    /// Whether this is a bag that restricts its contents by nothing but weight.
    bool isPlainBag() const {
        return layout == Layout::bag && !rules->equips && rules->filters.empty() &&
               rules->overrides.empty() && !rules->capacity;
    }
    bool isAllOrNothing() const { return rules->allOrNothing.value_or(isGrid()); }

    /// Whether the container has so many slots that a checkpoint keeps only the changed slots.
    bool isLarge() const { return size() > fewSlots && !isGrid(); }
    /// Whether so many slots are in use that an index finds a stack sooner than a search.
    bool isLong() const { return usedSlots_ > fewSlots && isLarge(); }

    int size() const { return static_cast<int>(slots_.size()); }
    const Stack& operator[](int index) const { return slots_[static_cast<std::size_t>(index)]; }
    const std::vector<Stack>& slots() const { return slots_; }
    /// Every slot after these is empty.
    std::span<const Stack> slotsInUse() const {
        return {slots_.data(), static_cast<std::size_t>(std::min(size(), usedSlots_))};
    }
    const Grid& grid() const { return grid_; }
    Footprint footprint(int index) const { return isGrid() ? grid_.footprintAt(index) : Footprint{}; }

    int stackCount() const { return stackCount_; }
    /// The number of empty slots or, in a grid, of the cells that no stack covers.
    int freeSlots() const {
        int taken = isGrid() ? 0 : stackCount_;
        for (int cell = 0; isGrid() && cell < size(); ++cell) {
            taken += grid_.slotCovering(grid_.cellOf(cell)) ? 1 : 0;
        }
        return size() - taken;
    }
    /// Every slot before this index is filled.
    int firstFree() const { return firstFree_; }
    bool holdsEntities() const { return entityCount_ > 0; }
    /// The weight of the stacks, without the contents of any entities among them.
    TotalWeight ownWeight() const { return ownWeight_; }

    Bulk bulkOf(ItemId item, const Bulk& usual) const {
        if (rules->overrides.empty()) {
            return rules->single ? Bulk{1, usual.width, usual.height, usual.weight} : usual;
        }
        const auto found = rules->overrides.find(item);
        return found == rules->overrides.end() ? usual : found->second.over(usual);
    }

    /// The slots that hold a stack, first to last. Use this list in loops that change the container.
    std::vector<int> filledSlots() const;
    std::optional<int> selectedSlot() const;
    std::optional<int> slotNamed(std::string_view slotName) const;
    /// The slot that a filter means by `3`, `2,0` or `ring1`.
    std::optional<int> slotLabelled(std::string_view label) const;
    /// The slot's name in results and in the dump: `3`, `s4` or `ring1`.
    std::string slotName(int index) const;

    void addWeight(TotalWeight change) { ownWeight_ += change; }
    /// The caller must update the weight, with addWeight.
    void write(int index, const Stack& stack, const Footprint& footprint) {
        Stack& slot = slots_[static_cast<std::size_t>(index)];
        stackCount_ += (stack ? 1 : 0) - (slot ? 1 : 0);
        entityCount_ += (stack.entity ? 1 : 0) - (slot.entity ? 1 : 0);

        slot = stack;
        if (!stack) {
            firstFree_ = std::min(firstFree_, index);
        } else {
            firstFree_ += index == firstFree_ ? 1 : 0;
            usedSlots_ = std::max(usedSlots_, index + 1);
        }
        if (isGrid()) {
            grid_.write(index, footprint);
        }
    }

    /// Requires a bag whose slots past the new end are empty.
    void resize(int slotCount) { slots_.resize(static_cast<std::size_t>(slotCount)); }

private:
    static constexpr int fewSlots = 128;

    std::vector<Stack> slots_;
    int stackCount_ = 0;
    int entityCount_ = 0;
    int firstFree_ = 0;
    int usedSlots_ = 0;
    TotalWeight ownWeight_ = 0;
    Grid grid_;
};

}  // namespace satchel::core
