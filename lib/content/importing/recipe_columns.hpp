#pragma once

#include "importing/guess.hpp"
#include "importing/guess_parts.hpp"

namespace satchel::core {

/// The columns of one ingredient or product. A cell of the `item` column may hold a whole list of items.
struct StackColumns {
    const SampleColumn* item = nullptr;
    const SampleColumn* count = nullptr;
};

/// The columns of a table that say what a recipe takes and what it makes.
struct RecipeColumns {
    std::vector<StackColumns> inputs;
    std::vector<StackColumns> outputs;
    /// The column with the count of the product, for use when no column names the product itself.
    const SampleColumn* yield = nullptr;
    /// A column such as `Recipe` that holds the names of the recipes.
    const SampleColumn* label = nullptr;
};

RecipeColumns findRecipeColumns(const Sample& sample, const ColumnsByRole& byRole);

/// The mapping of these stacks to a recipe's `inputs` or `outputs`.
Guess guessStacks(std::string_view key, const std::vector<StackColumns>& stacks);

/// Messages about what these columns leave unclear, such as a count that belongs to no stack.
Words doubtsAboutRecipes(const Sample& sample, const RecipeColumns& columns, bool isOfRecipes);

}  // namespace satchel::core
