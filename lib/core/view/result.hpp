#pragma once

#include <span>

#include "model/slot_changes.hpp"
#include "rules/outcome.hpp"

// A step's result as data and as text. The text is in users' golden files, and never changes within a
// version.

namespace satchel::core {

/// If `viewer` is set, the result is that player's view, and leaves out what the player cannot see.
Value describeResult(const World& world, const Outcome& outcome, std::span<const Change> changes,
                     std::span<const Event> events, EntityId viewer);

/// For a player, an unidentified stack has its stand-in name and nothing else.
Value describeStack(const World& world, const StackRecord& stack, bool isForPlayer);

/// `valueText` replaces the default rendering of the result's value, for a verb that has a better rendering.
void appendResultText(std::string& out, const Value& result, std::string_view valueText, bool withMessage);

}  // namespace satchel::core
