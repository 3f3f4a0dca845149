#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// Takes coins from an entity, or refuses with `too-poor`.
[[nodiscard]] bool charge(Act& act, EntityId payer, Coins amount);
/// Adds coins, or takes them if `amount` is negative. May refuse with `wallet-limit`.
[[nodiscard]] bool payEntity(Act& act, EntityId entity, Coins amount);

}  // namespace satchel::core
