#pragma once

#include <string>
#include <vector>

#include "base/value.hpp"

namespace satchel::core {

/// One thing that differs between two dumps. A side that lacks it is null.
struct Difference {
    /// Empty if the difference is in the clock.
    std::string entity;
    /// `inventory 3`, `stats speed value`; empty for the entity as a whole.
    std::string where;
    Value before;
    Value after;
};

std::vector<Difference> differencesBetween(const Value& beforeDump, const Value& afterDump);

/// Compares two maps by id of one kind of definition. In the results, `entity` is the definition's id.
std::vector<Difference> differencesOfDefinitions(const Value& before, const Value& after);

/// `hero inventory 0: empty -> potion ×3`
std::string differenceText(const Difference& difference);

}  // namespace satchel::core
