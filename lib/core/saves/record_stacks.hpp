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
/// Returns the replacement for a stack, or null to remove the stack.
using StackEditor = std::function<Value(const SavedSlot& where, const Value& stack)>;

Value withContainersEdited(Value record, const ContainerEditor& edit);
/// Covers the stacks in the record's containers and its loose stacks, but not its `loot`.
Value withStacksEdited(const Value& record, const StackEditor& edit);
/// Adds a stack to the record's loose stacks, and drops any grid id, position and rotation.
void addLooseStack(Value& record, const Value& stack);

/// Adds the keys of `fallback` that `map` lacks, recursing into nested maps to a depth of `levels`.
Value withMissingKeys(Value map, const Value& fallback, int levels);

/// A stack may be written as a bare item id, which means one copy.
inline const Value& itemOfSaved(const Value& stack) {
    return stack.isScalar() ? stack : stack["item"];
}
inline double countOfSaved(const Value& stack) {
    return stack["count"].isNumber() ? stack["count"].number() : 1;
}

}  // namespace satchel::core
