#pragma once

#include "language/condition.hpp"
#include "language/scanner.hpp"

namespace satchel::core {

/// What a condition may contain, which depends on where the condition appears.
struct ConditionSetting {
    bool endsAtThen = false;
    bool allowsSolvable = false;
};

/// Reads up to the end of the line, or up to `then`.
Condition takeCondition(Scanner& scanner, ConditionSetting setting);

/// Parses a text that consists of exactly one condition.
Condition parseCondition(std::string_view text, ConditionSetting setting = {});

}  // namespace satchel::core
