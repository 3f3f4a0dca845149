#include "importing/guess.hpp"

#include <algorithm>
#include <map>

#include "base/numbers.hpp"
#include "importing/holding_columns.hpp"
#include "importing/item_fields.hpp"
#include "importing/recipe_columns.hpp"
#include "sources/cell_marks.hpp"
#include "sources/cells.hpp"
#include "sources/columns.hpp"

namespace satchel::core {
namespace {

class TableGuesser {
public:
    explicit TableGuesser(const Sample& sample)
        : sample_(sample), byRole_(sample), recipe_(findRecipeColumns(sample, byRole_)) {}

    TableGuess guess() {
        table_.doubts = sample_.doubts;
        table_.hasFieldOfItems = hasFieldOfItems();
        table_.notices = sample_.notices;
        const bool hasInputs = !recipe_.inputs.empty();
        if ((!hasInputs || recipe_.outputs.empty()) && guessHoldings()) {
            return std::move(table_);
        }
        if ((hasInputs && !recipe_.outputs.empty()) || looksLikeRecipes()) {
            table_.into = SourceSpec::Target::recipes;
        }
        if (table_.isOfRecipes() && hasInputs && recipe_.outputs.empty()) {
            takeRowsForOutputs();
        }
        if (table_.isOfRecipes() && (!hasInputs || recipe_.outputs.empty())) {
            table_.isLeftOut = true;
            table_.doubts.push_back(
                formatted("left these rows out: they look like recipes, but no column is known to hold their "
                          "{}; call it {}, or write the source by hand",
                          hasInputs ? "products" : "ingredients", hasInputs ? "Output" : "Ingredients"));
            return std::move(table_);
        }
        if (sample_.isAside && !table_.isOfRecipes()) {
            table_.isLeftOut = true;
            table_.doubts.clear();
            table_.notices = {sample_.isSheet
                                  ? formatted("left out the sheet {}, which has no rows under a known column",
                                              cite(sample_.name))
                                  : formatted("left out the rows at {}, which have no known key",
                                              cite(sample_.keys["at"].text()))};
            return std::move(table_);
        }
        guessIds();
        if (!table_.isOfRecipes()) {
            guessItemFields(sample_, byRole_, table_);
        }
        if (hasInputs) {
            guessRecipes();
        }
        for (const SampleColumn& column : sample_.columns) {
            if (!hasInputs && column.holdsMaps && !contains(column.name, '/') &&
                isNamedForRecipes(column.name)) {
                table_.doubts.push_back(formatted(
                    "cannot read the recipes in {}; write a source for them by hand", cite(column.name)));
            }
        }
        return std::move(table_);
    }

private:
    const SampleColumn* first(ColumnRole role) const { return byRole_.first(role); }

    /// Returns whether the rows are loot tables or shops.
    bool guessHoldings() {
        const bool hasStackSize =
            first(ColumnRole::maxStack) != nullptr || first(ColumnRole::stackable) != nullptr;
        std::optional<HoldingColumns> holding = hasStackSize ? std::nullopt : findShopColumns(sample_);
        const bool isShop = holding.has_value();
        const bool isPriced = first(ColumnRole::price) != nullptr || first(ColumnRole::sellPrice) != nullptr;
        if (!isShop && !hasStackSize && (!isPriced || first(ColumnRole::health) != nullptr)) {
            holding = findLootColumns(sample_);
        }
        if (!holding) {
            return false;
        }
        table_.into = isShop ? SourceSpec::Target::entities : SourceSpec::Target::lootTables;
        table_.required = std::move(holding->guess);
        table_.itemColumns = table_.required.columns;
        recipe_ = {};
        if (holding->hasRowForEach) {
            // The names of the columns are known, so there is no doubt about the header.
            table_.doubts.clear();
            table_.required.keys.add("group", true);
            addId(holding->owner);
            table_.ids.push_back({{}, mapOf("id", formatted("{{{}}}", fileColumn))});
            return true;
        }
        guessIds();
        const SampleColumn* health = first(ColumnRole::health);
        if (isShop) {
            addFieldGuess(first(ColumnRole::name), "name", false, table_);
        } else if (health != nullptr) {
            table_.optional.push_back(
                reading(*health, mapOf("health", holeFor(*health)), nonesIn(*health, true)));
            table_.optional.back().layer = Guess::Layer::monsters;
        }
        return true;
    }

    bool hasFieldOfItems() const {
        using enum ColumnRole;
        const SampleColumn* cost = first(price);
        return (cost != nullptr && plainColumnName(cost->name).find("cost") == std::string::npos) ||
               std::ranges::any_of(
                   std::array{maxStack, stackable, weight, sellPrice, durability, slot, stat, heal},
                   [&](ColumnRole role) { return first(role) != nullptr; });
    }

    /// Whether a table seems to hold recipes, although it has no known column for the ingredients or for the
    /// products.
    bool looksLikeRecipes() const {
        const SampleColumn* id = first(ColumnRole::id);
        if (table_.hasFieldOfItems) {
            return false;
        }
        if (isNamedForRecipes(sample_.name) || recipe_.label != nullptr ||
            (id != nullptr && isNamedForRecipes(id->name))) {
            return true;
        }
        if (recipe_.inputs.empty()) {
            // A shop's list may call its items products, and a lamp's output is a number.
            const auto namesItems = [](const EntryColumns& output) {
                const SampleColumn& item = *output.item;
                return item.holdsLists || item.holdsMaps || contains(item.name, '/') ||
                       (!plainColumnName(item.name).starts_with("product") &&
                        !std::ranges::all_of(item.cells, isNumeric));
            };
            return std::ranges::any_of(recipe_.outputs, namesItems);
        }
        // If every row has ingredients, an unrecognised column may hold the products.
        const auto isUnknown = [](const SampleColumn& column) {
            return column.filled > 0 && column.name != keyColumn && !contains(column.name, '/') &&
                   !roleOfColumn(column.name) && !stackColumnNameOf(column.name);
        };
        const SampleColumn& input = *recipe_.inputs.front().item;
        return input.filled == sample_.rows && nonesIn(input).isEmpty() &&
               std::ranges::any_of(sample_.columns, isUnknown);
    }

    /// Uses the id or name column as the output, since a recipe may be named after its product. Loading then
    /// shows whether such items exist.
    void takeRowsForOutputs() {
        std::vector<const SampleColumn*> columns = byRole_.all(ColumnRole::id);
        columns.insert(columns.end(), {sample_.find(keyColumn), recipe_.label, first(ColumnRole::name)});
        std::erase(columns, nullptr);
        const auto saysItem = [](const SampleColumn* column) {
            return withoutStyle(column->name).starts_with("item");
        };
        std::stable_partition(columns.begin(), columns.end(), saysItem);
        // Skip numeric columns, since a recipe's number may equal an item's id by chance.
        const auto found = std::ranges::find_if(columns, [&](const SampleColumn* column) {
            return saysItem(column) || !std::ranges::all_of(column->cells, isNumeric);
        });
        if (found != columns.end()) {
            recipe_.outputs.push_back({*found, recipe_.yield});
            table_.notices.push_back(
                formatted("took {} for what each recipe of {} makes, since no column is "
                          "called Output",
                          cite((*found)->name), cite(sample_.name)));
        }
    }

    void addId(const SampleColumn* column) {
        if (column == nullptr || column->cells.empty() || column->isInAList()) {
            return;
        }
        // A designer may put rows that explain the columns above the numbered rows.
        const auto numbers = static_cast<std::size_t>(std::ranges::count_if(column->cells, isNumeric));
        const bool isNumbered = numbers * 2 > column->cells.size();
        const auto firstNumber = std::ranges::find_if(column->firstCells, isNumeric);
        Value skipped;
        Words told;
        for (const std::string& cell : column->cells) {
            const bool isAbove = std::find(column->firstCells.begin(), firstNumber, cell) != firstNumber;
            // A type's name may be a real id: a fishing game has an item called Float.
            const bool isAnId =
                isTypeName(cell) && !isNumbered && !(contains(column->firstCells, cell) && hasRowOfTypes());
            const bool isSum = isLabelOfSums(cell) && sample_.isSheet && cell == column->lastCell;
            if ((isRemark(cell) && !isAnId) || (isNumbered && isAbove && hasRowOfTypes()) || isSum) {
                skipped.add(cell, {});
                told.push_back(cite(cell));
            }
        }
        table_.ids.push_back(
            {{column->name},
             mapOf("id", holeFor(*column))
                 .addUnlessEmpty("values", Value::map().addUnlessEmpty(column->name, skipped)),
             Guess::Layer::all,
             told.empty() ? ""
                          : formatted("skipped the rows of {} whose id is {}, as notes, types or sums",
                                      cite(sample_.name), listInProse(told, "or"))});
    }

    bool hasRowOfTypes() const {
        const auto hasType = [](const SampleColumn& column) {
            return std::ranges::any_of(column.firstCells, isRemark);
        };
        return std::ranges::count_if(sample_.columns, hasType) * 2 > std::ssize(sample_.columns);
    }

    void guessIds() {
        addId(sample_.find(sample_.idColumn));
        std::vector<const SampleColumn*> columns = byRole_.all(ColumnRole::id);
        // A table of shops may call its id `shop_id`.
        for (const SampleColumn& column : sample_.columns) {
            const std::string plain = plainColumnName(column.name);
            if (plain.size() > 4 && plain.ends_with("id") &&
                mentionsAnyOf(sample_.name, plain.substr(0, plain.size() - 2)) &&
                !contains(columns, &column)) {
                columns.push_back(&column);
            }
        }
        const SampleColumn* key = sample_.find(keyColumn);
        columns.insert(
            key != nullptr && std::ranges::all_of(key->cells, isNumeric) ? columns.end() : columns.begin(),
            key);
        const SampleColumn* output = table_.isOfRecipes() ? recipe_.outputs.front().item : nullptr;
        columns.insert(columns.end(), {recipe_.label, output});
        // If there is also a display name, a plain `Name` column is the name that the game's code uses.
        columns.push_back(byRole_.all(ColumnRole::name).size() > 1 ? sample_.find("Name") : nullptr);
        columns.push_back(first(ColumnRole::name));
        std::erase(columns, nullptr);
        std::stable_partition(columns.begin(), columns.end(),
                              [&](const SampleColumn* column) { return column->filled * 2 >= sample_.rows; });
        for (const SampleColumn* column : columns) {
            addId(column);
        }
        const auto isOneName = [](const SampleColumn& column) {
            return !column.cells.empty() && !column.isInAList();
        };
        if (output != nullptr && isOneName(*output) && isOneName(*recipe_.inputs.front().item)) {
            table_.ids.push_back(
                {{}, mapOf("id", holeFor(*output) + " from " + holeFor(*recipe_.inputs.front().item))});
        }
        if (table_.ids.empty() && !sample_.columns.empty() && !contains(sample_.columns.front().name, '$')) {
            addId(&sample_.columns.front());
        }
        if (table_.ids.empty() && output != nullptr &&
            (output->isInAList() || (output->holdsLists && !output->holdsMaps))) {
            std::string first = output->isInAList() ? holeFor(*output) : '{' + output->name + "/*}";
            table_.ids.push_back({{}, mapOf("id", first.replace(first.find('*'), 1, "0"))});
        }
    }

    void guessRecipes() {
        // If a recipe's own id repeats, the table has a row for each ingredient.
        const SampleColumn* id = recipe_.label != nullptr ? recipe_.label : first(ColumnRole::id);
        const bool isGrouped = table_.isOfRecipes() && recipe_.hasOneIngredient() && id != nullptr &&
                               id->hasRepeats() && id != recipe_.outputs.front().item;
        std::ranges::move(doubtsAboutRecipes(sample_, recipe_, table_.isOfRecipes(), isGrouped),
                          std::back_inserter(table_.doubts));
        for (const auto* stacks : {&recipe_.inputs, &recipe_.outputs}) {
            for (const EntryColumns& stack : *stacks) {
                table_.itemColumns.push_back(stack.item->name);
            }
        }
        Guess recipes = guessStacks("inputs", recipe_.inputs, sample_);
        if (table_.isOfRecipes()) {
            const Guess outputs = guessStacks("outputs", recipe_.outputs, sample_);
            recipes.columns.insert(recipes.columns.end(), outputs.columns.begin(), outputs.columns.end());
            recipes.keys = mergedKeys(recipes.keys, outputs.keys);
            recipes.notice = outputs.notice;
            table_.required = std::move(recipes);
            if (isGrouped) {
                table_.required.keys.add("group", true);
                table_.ids.clear();
                addId(id);
            }
            addFieldGuess(first(ColumnRole::price), "coins", false, table_);
            addFieldGuess(first(ColumnRole::seconds), "seconds", false, table_);
            return;
        }
        // Each item that has ingredients gets a recipe, to which TableImport adds the item's id.
        Value output = Value::map();
        if (const SampleColumn* yield = recipe_.yield) {
            output.add("count", holeFor(*yield));
            recipes.columns.push_back(yield->name);
            recipes.keys = mergedKeys(recipes.keys, reading(*yield, Value::map(), nonesIn(*yield)).keys);
        }
        const SampleColumn& input = *recipe_.inputs.front().item;
        const SampleColumn* list = sample_.find(input.name.substr(0, input.name.find("/*")));
        recipes.keys = mergedKeys(recipes.keys, mapOf("fields", mapOf("outputs", Value::List{output})));
        recipes.keys.add("where", mapOf((list != nullptr ? *list : input).name, "*"))
            .addUnlessEmpty("blank", Value::listOf(nonesIn(input).keys()));
        recipes.layer = Guess::Layer::crafted;
        table_.optional.push_back(std::move(recipes));
    }

    const Sample& sample_;
    ColumnsByRole byRole_;
    RecipeColumns recipe_;
    TableGuess table_;
};

}  // namespace

TableGuess guessTable(const Sample& sample) {
    return TableGuesser(sample).guess();
}

}  // namespace satchel::core
