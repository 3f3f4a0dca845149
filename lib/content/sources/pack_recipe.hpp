#pragma once

#include <string>
#include <vector>
#include "sources/pack_tags.hpp"

namespace satchel::core {

/// Any one of these items, or of the items with these tags.
struct PackIngredient {
    std::set<std::string> items;
    Words tags;
    double count = 1;
    SourcePosition position;
};

struct PackRecipe {
    std::vector<PackIngredient> ingredients;
    /// The stacks that it is sure to give.
    Value::List outputs;
    /// The results that come by chance, and are not among the outputs.
    std::vector<SourcePosition> chanceResults;
    /// The ids of the items that it takes and gives, each at its place.
    Value::List mentioned;
    /// Completes "left out a recipe". Empty unless it cannot be read.
    std::string whyNot;
};

/// Reads a recipe of Minecraft 1.13 to 1.21, or a mod's in which every key is known. It does not look at
/// load conditions.
PackRecipe readPackRecipe(const Value& document);

/// The recipe as a scene defines it. Gives null, and sets `whyNot`, if it needs a tag that has no items.
Value definitionOf(PackRecipe& recipe, PackTags& tags);

}  // namespace satchel::core
