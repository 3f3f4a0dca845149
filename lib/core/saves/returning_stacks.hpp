#pragma once

#include "model/catalog.hpp"

namespace satchel::core {

/// Puts the `stacks` entries of a bundle back into a record. Each stack goes to the slot that it had or, if
/// that slot is taken, among the record's loose stacks.
Value withStacksReturned(const Catalog& catalog, const Value& record, const Value::List& entries);

}  // namespace satchel::core
