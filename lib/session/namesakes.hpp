#pragma once

#include "rules/act.hpp"

namespace satchel::core {

/// A stack that a step named, and that others may answer to as well.
struct Choice {
    std::string_view name;
    SlotRef slot;
};

/// For the end of a refusal: the other stacks of that name that might have done, or nothing.
std::string mentionNamesakes(const Act& act, const Choice& choice);

}  // namespace satchel::core
