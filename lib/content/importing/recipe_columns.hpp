#pragma once

#include "importing/guess.hpp"
#include "importing/guess_parts.hpp"

namespace satchel::core {

/// The columns of one ingredient or product. The item's column may have a whole list of them.
struct StackColumns {
    const SampleColumn* item = nullptr;
    const SampleColumn* count = nullptr;
};

/// The columns of a table that say what a recipe takes and what it makes.
struct RecipeColumns {
    std::vector<StackColumns> inputs;
    std::vector<StackColumns> outputs;
    /// The count of what is made, where no column names that.
    const SampleColumn* yield = nullptr;
    /// A column such as `Recipe` that has the recipes' names.
    const SampleColumn* label = nullptr;
};

RecipeColumns findRecipeColumns(const Sample& sample, const ColumnsByRole& byRole);

/// The mapping of these stacks to a recipe's `inputs` or `outputs`.
Guess guessStacks(std::string_view key, const std::vector<StackColumns>& stacks);

/// What these columns leave unclear, such as a count that belongs to no stack.
Words doubtsAboutRecipes(const Sample& sample, const RecipeColumns& columns, bool isOfRecipes);

}  // namespace satchel::core
