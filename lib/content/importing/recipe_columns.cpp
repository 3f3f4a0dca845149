#include "importing/recipe_columns.hpp"

#include <algorithm>

#include "base/numbers.hpp"

namespace satchel::core {
namespace {

using Side = StackColumnName::Side;

/// Whether the column's name says that each cell has one ingredient.
bool holdsOneIngredient(const SampleColumn& column) {
    const std::string plain = plainColumnName(column.name);
    return !column.holdsLists && !column.holdsMaps && !plain.ends_with('s') && !plain.ends_with("recipe");
}

bool isWithin(const SampleColumn& inner, const SampleColumn& outer) {
    return inner.name.starts_with(outer.name + '/');
}

class RecipeColumnFinder {
public:
    RecipeColumnFinder(const Sample& sample, const ColumnsByRole& byRole)
        : sample_(sample), byRole_(byRole) {}

    RecipeColumns find() {
        const SampleColumn* input = nullptr;
        for (const SampleColumn* column : byRole_.all(ColumnRole::inputs)) {
            const bool isLabel = plainColumnName(column->name) == "recipe" && !column->holdsLists &&
                                 !column->holdsMaps &&
                                 (input != nullptr || column == &sample_.columns.front());
            if (isLabel) {
                found_.label = column;
            } else if (input == nullptr) {
                input = column;
            }
        }
        for (const SampleColumn* cost : {sample_.find("cost"), sample_.find("costs"), sample_.find("Cost")}) {
            input = input == nullptr && cost != nullptr && cost->holdsMaps ? cost : input;
        }
        const auto& outputs = byRole_.all(ColumnRole::output);
        const auto plain = std::ranges::find(outputs, false, &SampleColumn::holdsMaps);
        const SampleColumn* output = plain != outputs.end() ? *plain : byRole_.first(ColumnRole::output);
        // A list such as `Make` is known by the word with which it starts.
        for (const SampleColumn& column : sample_.columns) {
            const std::optional<StackColumnName> name = stackColumnNameOf(column.name);
            if (name && name->side != Side::unstated && column.holdsLists && column.holdsMaps) {
                const SampleColumn*& own = name->side == Side::input ? input : output;
                own = own != nullptr ? own : &column;
            }
        }
        findNumbered();
        addPlain(Side::input, input);
        addPlain(Side::output, output);
        findPlainCounts(input, output);
        for (const auto& [key, stack] : stacks_) {
            if (stack.item != nullptr) {
                (key.first == Side::input ? found_.inputs : found_.outputs).push_back(stack);
            }
        }
        // A `Source` or `From` column is an ingredient only if the table has products. Otherwise it says
        // where an item is found.
        for (const SampleColumn& column : sample_.columns) {
            const std::string name = plainColumnName(column.name);
            if (found_.inputs.empty() && !found_.outputs.empty() && column.filled == sample_.rows &&
                (name == "source" || name == "from")) {
                found_.inputs.push_back({&column});
            }
        }
        return found_;
    }

private:
    /// The number that is given to a stack whose column names have no number.
    static constexpr std::int64_t unnumbered = -1;

    /// In `{"needs": {"1001": 2}}`, the number is an item's id.
    bool isKeyOfMap(const SampleColumn& column) const {
        const std::size_t slash = column.name.rfind('/');
        return slash != std::string::npos && parseDigits(column.name.substr(slash + 1)) &&
               sample_.find(column.name.substr(0, slash)) != nullptr;
    }

    void findNumbered() {
        // A column such as `Count 2` belongs to the nearest item on its left.
        Side side = Side::input;
        for (const SampleColumn& column : sample_.columns) {
            const std::optional<StackColumnName> name = stackColumnNameOf(column.name);
            if (!name || !name->number || column.isInAList() || column.holdsMaps || column.filled == 0 ||
                isKeyOfMap(column)) {
                continue;
            }
            side = name->side != Side::unstated ? name->side : name->isCount ? side : Side::input;
            EntryColumns& stack = stacks_[{side, *name->number}];
            const SampleColumn*& own = name->isCount ? stack.count : stack.item;
            own = own != nullptr ? own : &column;
        }
    }

    /// `Ingredient` is the first stack if the numbered ones start at `Ingredient 2`.
    void addPlain(Side side, const SampleColumn* column) {
        const bool hasFirst = std::ranges::any_of(stacks_, [&](const auto& entry) {
            return entry.first.first == side && entry.first.second <= 1 && entry.second.item != nullptr;
        });
        if (column == nullptr || hasFirst) {
            return;
        }
        EntryColumns entry = entryColumnsWithin(*column, sample_);
        // An ingredient that names a tag is read whole, if its keys are Satchel's own.
        if (entry.item == nullptr || sample_.find(column->name + "/*/tag") != nullptr) {
            entry = {column};
        }
        entry.weight = nullptr;
        if (side == Side::input) {
            entry.chance = entry.least = entry.most = nullptr;
        }
        stacks_[{side, unnumbered}] = entry;
    }

    /// Whether a column such as `Amount` or `Counts` counts the inputs or the outputs.
    static Side sideOfCount(const SampleColumn& count, const SampleColumn* input,
                            const SampleColumn* output) {
        if (input == nullptr) {
            return Side::output;
        }
        const bool followsOutput = output != nullptr && input < output && output < &count;
        const bool isPlural = count.holdsLists || plainColumnName(count.name).ends_with('s');
        return isPlural ? (followsOutput && !holdsOneIngredient(*output) ? Side::output : Side::input)
                        : (&count == input + 1 && holdsOneIngredient(*input) ? Side::input : Side::output);
    }

    void findPlainCounts(const SampleColumn* input, const SampleColumn* output) {
        // A count column whose name says input or output takes precedence over one whose name does not.
        for (const bool isStated : {true, false}) {
            for (const SampleColumn& column : sample_.columns) {
                const std::optional<StackColumnName> name = stackColumnNameOf(column.name);
                if (!name || name->number || !name->isCount || column.holdsMaps || column.filled == 0 ||
                    (name->side != Side::unstated) != isStated) {
                    continue;
                }
                const Side side = isStated ? name->side : sideOfCount(column, input, output);
                EntryColumns& stack = stacks_[{side, unnumbered}];
                if (stack.count == nullptr &&
                    (stack.item == nullptr || !(stack.item->holdsMaps || stack.item->isInAList()))) {
                    stack.count = &column;
                }
                if (side == Side::output && isStated && found_.yield == nullptr) {
                    found_.yield = &column;
                }
            }
        }
    }

    const Sample& sample_;
    const ColumnsByRole& byRole_;
    std::map<std::pair<Side, std::int64_t>, EntryColumns> stacks_;
    RecipeColumns found_;
};

/// Whether a recipe would probably be wrong without this column.
bool bearsOnStacks(const SampleColumn& column, bool isOfRecipes) {
    const std::string name = withoutStyle(column.name.substr(column.name.rfind('/') + 1));
    const std::optional<RoleMatch> match = roleOfColumn(column.name);
    if (mentionsAnyOf(name, "time duration discount description icon xp") ||
        (match && match->role == ColumnRole::output)) {
        return false;
    }
    return mentionsAnyOf(name, "ingredient reagent") ||
           (isOfRecipes && column.isInAList() && mentionsAnyOf(name, "consume keep catalyst")) ||
           (isOfRecipes &&
            mentionsAnyOf(name,
                          "material input output product result count amount quantit qty yield "
                          "chance probability"));
}

}  // namespace

bool RecipeColumns::hasOneIngredient() const {
    return inputs.size() == 1 && holdsOneIngredient(*inputs.front().item) &&
           !inputs.front().item->isInAList() && outputs.size() == 1;
}

RecipeColumns findRecipeColumns(const Sample& sample, const ColumnsByRole& byRole) {
    return RecipeColumnFinder(sample, byRole).find();
}

Guess guessStacks(std::string_view key, const std::vector<EntryColumns>& stacks, const Sample& sample) {
    std::vector<const SampleColumn*> items;
    std::vector<const SampleColumn*> counts;
    bool areNumberedAlike = true;
    for (const EntryColumns& stack : stacks) {
        const auto numberOf = [](const SampleColumn* column) {
            return stackColumnNameOf(column->name).value_or(StackColumnName{}).number;
        };
        items.push_back(stack.item);
        counts.insert(counts.end(), stack.count != nullptr ? 1 : 0, stack.count);
        areNumberedAlike =
            areNumberedAlike && (stack.count == nullptr || numberOf(stack.count) == numberOf(stack.item));
    }
    const NumberedSeries series(sample);
    const EntryColumns starred{series.seriesOf(items), series.seriesOf(counts)};
    const bool hasSeries =
        areNumberedAlike && starred.item != nullptr && (counts.empty() || starred.count != nullptr);
    return guessEntries(key, hasSeries ? std::vector{starred} : stacks, sample);
}

Words doubtsAboutRecipes(const Sample& sample, const RecipeColumns& columns, bool isOfRecipes,
                         bool isGrouped) {
    Words doubts;
    std::vector<const SampleColumn*> used = {columns.yield, columns.label};
    for (const auto* stacks : {&columns.inputs, &columns.outputs}) {
        for (const EntryColumns& stack : *stacks) {
            const SampleColumn* item = stack.item;
            const SampleColumn* count = stack.count;
            std::ranges::copy(stack.all(), std::back_inserter(used));
            const auto isSeveral = [](const std::string& cell) {
                return cell.find_first_of(",;| \n") != std::string::npos;
            };
            if (count != nullptr && std::ranges::any_of(count->cells, isSeveral)) {
                doubts.push_back(
                    formatted("cannot pair the counts in {} with the items in {}; write each stack "
                              "whole, as in `ore x2; coal x1`",
                              cite(count->name), cite(item->name)));
            }
        }
    }
    std::erase(used, nullptr);
    for (const SampleColumn& column : sample.columns) {
        const auto covers = [&](const SampleColumn* own) {
            return own == &column || isWithin(column, *own) || isWithin(*own, column);
        };
        if (column.filled > 0 && bearsOnStacks(column, isOfRecipes) && std::ranges::none_of(used, covers)) {
            doubts.push_back(
                formatted("cannot tell what {} means for the recipes, and left it out", cite(column.name)));
        }
    }
    if (isOfRecipes && columns.hasOneIngredient() && !isGrouped &&
        columns.outputs.front().item->hasRepeats()) {
        doubts.push_back(
            formatted("cannot tell whether rows with the same {} are several recipes, or one recipe "
                      "with a row for each ingredient; `group: true` in the source says the latter",
                      cite(columns.outputs.front().item->name)));
    }
    return doubts;
}

}  // namespace satchel::core
