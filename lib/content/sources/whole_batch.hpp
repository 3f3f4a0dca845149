#pragma once

#include "base/value.hpp"

namespace satchel::core {

/// Multiplies a recipe that has a fraction in a count, with its coins, its seconds and the wear of its tools,
/// to the smallest batch whose counts are whole. Throws DocumentError if that batch passes the limit.
Value inWholeBatch(Value recipe);

}  // namespace satchel::core
