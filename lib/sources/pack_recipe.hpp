#pragma once

#include <string>
#include <vector>
#include "sources/pack_tags.hpp"

namespace satchel::core {

struct PackRecipe {
    /// Null if it cannot be read.
    Value definition;
    /// Completes "left out a recipe".
    std::string whyNot;
    /// The ids of the items that it takes and gives, each at its place.
    Value::List mentioned;
};

/// Reads a recipe of Minecraft 1.13 to 1.21, or a mod's that has plain ingredients and a result.
PackRecipe readPackRecipe(const Value& document, PackTags& tags);

}  // namespace satchel::core
