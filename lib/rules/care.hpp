#pragma once

#include <optional>
#include <string_view>

#include "rules/act.hpp"

namespace satchel::core {

// What happens to single copies: wear, enchantment, gems, and being used up for what they hold.

/// Within 0 and the maximum.
[[nodiscard]] bool changeDurability(Act& act, Spot spot, double change);
[[nodiscard]] bool enchantStack(Act& act, Spot spot, const std::string& enchantment);
[[nodiscard]] bool transformStack(Act& act, SlotRef slot, std::string_view state);
[[nodiscard]] bool identifyStack(Act& act, SlotRef slot);
[[nodiscard]] bool socketGem(Act& act, SlotRef gem, SlotRef host);
[[nodiscard]] bool unsocketGem(Act& act, SlotRef host, int index = 0);
[[nodiscard]] bool learnFrom(Act& act, SlotRef slot);
[[nodiscard]] bool salvageStack(Act& act, SlotRef slot);

}  // namespace satchel::core
