#include "verifier/game_state.hpp"

#include "base/numbers.hpp"
#include "serialization/json.hpp"

namespace satchel::core {

const GameStack* GameState::stackAt(GamePlace place) const {
    const auto index = static_cast<std::size_t>(place.slot);
    if (!place.container || index >= (*this)[place.container].size()) {
        return nullptr;
    }
    const std::optional<GameStack>& stack = (*this)[place.container][index];
    return stack ? &*stack : nullptr;
}

double GameState::copiesIn(GameContainerId container, ItemId item) const {
    double copies = 0;
    for (const std::optional<GameStack>& stack : (*this)[container]) {
        copies += stack && stack->item == item ? stack->count : 0;
    }
    return copies;
}

std::vector<GameStack> GameState::sortedStacksOf(GameContainerId container) const {
    std::vector<GameStack> stacks;
    for (const std::optional<GameStack>& stack : (*this)[container]) {
        if (stack) {
            stacks.push_back(*stack);
        }
    }
    std::sort(stacks.begin(), stacks.end());
    return stacks;
}

std::vector<ChangedSlot> changedSlots(const GameLayout& layout, const GameState& before,
                                      const GameState& after) {
    std::vector<ChangedSlot> changed;
    const auto compare = [&](const ChangedSlot& slot) {
        if (slot.before != slot.after &&
            (slot.before == nullptr || slot.after == nullptr || *slot.before != *slot.after)) {
            changed.push_back(slot);
        }
    };
    for (std::size_t index = 0; index < layout.containers.size(); ++index) {
        const GameContainerId id(index);
        if (layout[id].isGrid && before.sortedStacksOf(id) == after.sortedStacksOf(id)) {
            continue;
        }
        for (int slot = 0; slot < std::max(std::ssize(before[id]), std::ssize(after[id])); ++slot) {
            compare({{id, slot}, {}, before.stackAt({id, slot}), after.stackAt({id, slot})});
        }
    }
    for (const auto& [name, stack] : before.equipment) {
        const auto now = after.equipment.find(name);
        compare({{}, name, &stack, now != after.equipment.end() ? &now->second : nullptr});
    }
    for (const auto& [name, stack] : after.equipment) {
        if (!before.equipment.contains(name)) {
            compare({{}, name, nullptr, &stack});
        }
    }
    return changed;
}

std::string describeGameStack(const GameStack* stack) {
    return stack == nullptr ? "empty"
                            : formatted("{} ×{}{}{}", stack->name, formatNumber(stack->count),
                                        stack->data.empty() ? "" : " ", stack->data);
}

Value parsedData(const std::string& data) {
    return data.empty() ? Value() : parseJson(data);
}

std::string markersOf(const std::string& data) {
    const Value whole = parsedData(data);
    Value markers;
    for (const Member& member : whole.members()) {
        if (contains(markerKeys, member.key)) {
            markers.addMember(member);
        }
    }
    return markers.isNull() ? "" : toJson(markers);
}

}  // namespace satchel::core
