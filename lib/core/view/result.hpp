#pragma once

#include <span>

#include "model/slot_changes.hpp"
#include "rules/outcome.hpp"

// A step's result as data and as text. The text is in users' golden files, and never changes within a
// version.

namespace satchel::core {

/// With a viewer, the player's: what is out of sight is left out.
Value describeResult(const World& world, const Outcome& outcome, std::span<const Change> changes,
                     std::span<const Event> events, EntityId viewer);

/// For a player, an unidentified stack has its stand-in name and nothing else.
Value describeStack(const World& world, const StackRecord& stack, bool isForPlayer);

/// `valueText` replaces the plain form of the value, where the verb has a better one.
void appendResultText(std::string& out, const Value& result, std::string_view valueText, bool withMessage);

}  // namespace satchel::core
