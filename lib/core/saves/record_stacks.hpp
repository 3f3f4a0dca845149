#pragma once

#include <functional>

#include "base/value.hpp"

// Edits the stacks of a save's record as they are written, without reading them against a catalog.

namespace satchel::core {

/// In a record while it is being loaded: stacks that belong to the entity and have no slot.
inline constexpr std::string_view looseKey = "$loose";

struct SavedSlot {
    /// Empty for a loose stack.
    std::string_view container;
    /// A position in the container's list, or the name of an equipment slot. Null if the stack has neither.
    Value slot;
};

using ContainerEditor = std::function<Value(std::string_view name, const Value& container)>;
/// Gives the stack to put in the place of this one, or null for none.
using StackEditor = std::function<Value(const SavedSlot& where, const Value& stack)>;

Value withContainersEdited(Value record, const ContainerEditor& edit);
/// Covers the stacks in the record's containers and its loose stacks, but not its `loot`.
Value withStacksEdited(const Value& record, const StackEditor& edit);
/// The stack may come from a grid.
void addLooseStack(Value& record, const Value& stack);

/// An item's id alone stands for one copy.
inline const Value& itemOfSaved(const Value& stack) {
    return stack.isScalar() ? stack : stack["item"];
}
inline double countOfSaved(const Value& stack) {
    return stack["count"].isNumber() ? stack["count"].number() : 1;
}

}  // namespace satchel::core
