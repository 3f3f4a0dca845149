#pragma once

#include "language/condition.hpp"
#include "language/scanner.hpp"

namespace satchel::core {

/// Reads up to the end of the line, or up to `then` if it `endsAtThen`.
Condition takeCondition(Scanner& scanner, bool endsAtThen);

/// A whole text that is one condition.
Condition parseCondition(std::string_view text);

}  // namespace satchel::core
