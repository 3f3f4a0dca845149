#pragma once

#include "schema/shape.hpp"

namespace satchel::core {

/// Joins the definitions that several rows give for one id. A list that is the same on all the rows that have
/// it is kept once, and other lists are joined. Throws DocumentError if any other field differs.
Value joinRows(const Value::List& definitions, const Shape& shape);

}  // namespace satchel::core
