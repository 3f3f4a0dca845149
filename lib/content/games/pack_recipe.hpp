#pragma once

#include <optional>
#include <string>
#include <vector>
#include "games/pack_tags.hpp"

namespace satchel::core {

/// Any one of these items, or of the items with these tags.
struct PackIngredient {
    std::set<std::string> items;
    Words tags;
    double count = 1;
    SourcePosition position;
    bool isTool = false;
};

struct PackRecipe {
    std::vector<PackIngredient> ingredients;
    Value::List outputs;
    /// Where the recipe names a tool that Satchel cannot tell the items of, and leaves out.
    std::optional<SourcePosition> unreadTool;
    /// The ids of the items that the recipe takes and gives, each with its position in the file.
    Value::List mentioned;
    /// Why the recipe cannot be read, worded to follow "left out a recipe". Empty if it can be read.
    std::string whyNot;
};

/// Reads a recipe of Minecraft 1.13 to 1.21, or a mod's recipe in which every key is known. Load conditions
/// are ignored.
PackRecipe readPackRecipe(const Value& document);

/// The recipe as a scene defines it. Returns null, and sets `whyNot`, if the recipe needs a tag that has no
/// items or has too many ingredients.
Value definitionOf(PackRecipe& recipe, PackTags& tags);

}  // namespace satchel::core
