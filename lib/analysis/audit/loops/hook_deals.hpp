#pragma once

#include "audit/loops/market_accounts.hpp"

namespace satchel::core {

/// Adds a deal for each use of an item, and for each way in which a player can set off hooks again and again.
void addHookDeals(const Session& session, MarketAccounts& accounts, double leastDamage);

}  // namespace satchel::core
