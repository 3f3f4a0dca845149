#pragma once

#include "importing/entry_columns.hpp"
#include "importing/guess_parts.hpp"

namespace satchel::core {

/// The columns of a table that say what a recipe takes and what it makes.
struct RecipeColumns {
    std::vector<EntryColumns> inputs;
    std::vector<EntryColumns> outputs;
    /// The column with the count of the product, for use when no column names the product itself.
    const SampleColumn* yield = nullptr;
    /// A column such as `Recipe` that holds the names of the recipes.
    const SampleColumn* label = nullptr;

    /// Whether a row has room for only one ingredient and one product.
    bool hasOneIngredient() const;
};

RecipeColumns findRecipeColumns(const Sample& sample, const ColumnsByRole& byRole);

/// The mapping of these stacks to a recipe's `inputs` or `outputs`.
Guess guessStacks(std::string_view key, const std::vector<EntryColumns>& stacks, const Sample& sample);

/// Messages about what these columns leave unclear, such as a count that belongs to no stack.
Words doubtsAboutRecipes(const Sample& sample, const RecipeColumns& columns, bool isOfRecipes,
                         bool isGrouped);

}  // namespace satchel::core
