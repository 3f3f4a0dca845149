#pragma once

#include "audit/inquiry.hpp"
#include "audit/trades.hpp"

namespace satchel::core {

/// The finding for a loop, with steps that have been seen to pay twice in a row. Without a message if no such
/// steps were found.
Finding demonstrate(Inquiry& inquiry, const Market& market, const Loop& loop);

}  // namespace satchel::core
