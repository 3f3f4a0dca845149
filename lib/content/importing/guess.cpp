#include "importing/guess.hpp"

#include <algorithm>
#include <map>

#include "base/numbers.hpp"
#include "importing/recipe_columns.hpp"
#include "sources/cell_marks.hpp"
#include "sources/cells.hpp"
#include "sources/rows.hpp"

namespace satchel::core {
namespace {

Value mapOf(std::string_view key, Value value) {
    return Value::map().add(key, std::move(value));
}

bool isNumeric(const std::string& cell) {
    return parseNumber(cell).has_value();
}

class TableGuesser {
public:
    explicit TableGuesser(const Sample& sample)
        : sample_(sample), byRole_(sample), recipe_(findRecipeColumns(sample, byRole_)) {}

    TableGuess guess() {
        table_.doubts = sample_.doubts;
        table_.hasFieldOfItems = hasFieldOfItems();
        const bool hasInputs = !recipe_.inputs.empty();
        table_.isOfRecipes = (hasInputs && !recipe_.outputs.empty()) || looksLikeRecipes();
        if (table_.isOfRecipes && hasInputs && recipe_.outputs.empty()) {
            takeRowsForOutputs();
        }
        if (table_.isOfRecipes && (!hasInputs || recipe_.outputs.empty())) {
            table_.isLeftOut = true;
            table_.doubts.push_back(
                formatted("left these rows out: they look like recipes, but no column is known to hold their "
                          "{}; call it "
                          "{}, or write the source by hand",
                          hasInputs ? "products" : "ingredients", hasInputs ? "Output" : "Ingredients"));
            return std::move(table_);
        }
        if (sample_.isAside) {
            table_.isLeftOut = true;
            table_.notices.push_back(
                formatted("left out the rows at {}, which have no known key", cite(sample_.at)));
            return std::move(table_);
        }
        guessIds();
        if (!table_.isOfRecipes) {
            guessPlainFields();
            guessTags();
            guessGear();
        }
        if (hasInputs) {
            guessRecipes();
        }
        return std::move(table_);
    }

private:
    const SampleColumn* first(ColumnRole role) const { return byRole_.first(role); }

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
            const auto namesItems = [](const StackColumns& output) {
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

    static Guess reading(const SampleColumn& column, Value fields, Value values) {
        return {{column.name},
                mapOf("fields", std::move(fields))
                    .addUnlessEmpty("values", Value::map().addUnlessEmpty(column.name, std::move(values)))};
    }

    void addId(const SampleColumn* column) {
        if (column == nullptr || column->cells.empty()) {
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
        std::vector<const SampleColumn*> columns = byRole_.all(ColumnRole::id);
        const SampleColumn* key = sample_.find(keyColumn);
        columns.insert(
            key != nullptr && std::ranges::all_of(key->cells, isNumeric) ? columns.end() : columns.begin(),
            key);
        const SampleColumn* output = table_.isOfRecipes ? recipe_.outputs.front().item : nullptr;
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
        if (output != nullptr && !output->cells.empty() && !recipe_.inputs.front().item->cells.empty()) {
            table_.ids.push_back(
                {{}, mapOf("id", holeFor(*output) + " from " + holeFor(*recipe_.inputs.front().item))});
        }
        if (table_.ids.empty()) {
            addId(&sample_.columns.front());
        }
        if (table_.ids.empty() && output != nullptr && output->holdsLists && !output->holdsMaps) {
            table_.ids.push_back({{}, mapOf("id", '{' + output->name + "/0}")});
        }
    }

    void addField(ColumnRole role, std::string_view key, bool isZeroNone = false) {
        if (const SampleColumn* column = first(role)) {
            const bool isText = role == ColumnRole::name || role == ColumnRole::description;
            table_.optional.push_back(reading(*column, mapOf(key, holeFor(*column)),
                                              isText ? Value() : nonesIn(*column, isZeroNone)));
        }
    }

    void guessPlainFields() {
        addField(ColumnRole::name, "displayName");
        addField(ColumnRole::description, "description");
        guessStackSize();
        addField(ColumnRole::weight, "weight");
        addField(ColumnRole::price, "price");
        addField(ColumnRole::sellPrice, "sellPrice");
        addField(ColumnRole::width, "width", true);
        addField(ColumnRole::height, "height", true);
        addField(ColumnRole::rarity, "rarity");
        addField(ColumnRole::icon, "icon");
        addField(ColumnRole::durability, "maxDurability", true);
        addField(ColumnRole::charges, "maxCharges", true);
        addField(ColumnRole::quest, "quest");
        if (const SampleColumn* heal = first(ColumnRole::heal)) {
            guessHealing(*heal);
        }
    }

    void guessStackSize() {
        addField(ColumnRole::maxStack, "maxStack", true);
        const SampleColumn* stackable = first(ColumnRole::stackable);
        if (stackable == nullptr) {
            return;
        }
        constexpr int usualStack = 99;
        Value sizes;
        Value refusals;
        for (const std::string& cell : stackable->cells) {
            if (const auto flag = parseFlagCell(cell)) {
                sizes.add(cell, *flag ? usualStack : 1);
            }
            if (parseFlagCell(cell) == false) {
                refusals.push(cell);
            }
        }
        if (first(ColumnRole::maxStack) == nullptr) {
            table_.optional.push_back(reading(*stackable, mapOf("maxStack", holeFor(*stackable)), sizes));
            table_.optional.back().notice =
                formatted("assumed stacks of {} for {}, since no column gives a size", usualStack,
                          cite(stackable->name));
        } else if (!refusals.isEmpty()) {
            table_.optional.push_back(
                {{stackable->name},
                 mapOf("fields", mapOf("maxStack", 1)).add("where", mapOf(stackable->name, refusals)),
                 Guess::Layer::unstackable});
        }
    }

    /// A column that mixes points with percentages of the maximum is not used.
    void guessHealing(const SampleColumn& column) {
        const Value nones = nonesIn(column, true);
        const auto isShare = [](const std::string& cell) { return cell.ends_with('%'); };
        const auto isPoints = [&](const std::string& cell) {
            return !isShare(cell) && !isRemark(cell) && nones.find(cell) == nullptr;
        };
        const bool hasShares = std::ranges::any_of(column.cells, isShare);
        if (hasShares && std::ranges::any_of(column.cells, isPoints)) {
            table_.notices.push_back(
                formatted("left out {}, because it has both points and percentages", cite(column.name)));
            return;
        }
        const Value effect = mapOf("type", "heal").add(hasShares ? "percent" : "amount", holeFor(column));
        table_.optional.push_back(
            reading(column, mapOf("use", mapOf("consume", true).add("effects", Value::List{effect})), nones));
    }

    void guessTags() {
        Guess guess;
        Value holes;
        Value values;
        for (const SampleColumn* column : byRole_.all(ColumnRole::tags)) {
            const bool isCode =
                !column->holdsLists && !column->holdsMaps && std::ranges::all_of(column->cells, isNumeric);
            holes.push((isCode ? plainColumnName(column->name) + '-' : "") + holeFor(*column));
            values.addUnlessEmpty(column->name, nonesIn(*column));
            guess.columns.push_back(column->name);
        }
        if (!holes.isEmpty()) {
            guess.keys.add("fields", mapOf("tags", holes)).addUnlessEmpty("values", values);
            table_.optional.push_back(std::move(guess));
        }
    }

    /// The column that best says where items are worn, with a map from its cells to slots.
    std::pair<const SampleColumn*, Value> likeliestSlots() {
        std::pair<const SampleColumn*, Value> best;
        for (const ColumnRole role : {ColumnRole::slot, ColumnRole::tags}) {
            if (best.first != nullptr) {
                continue;
            }
            for (const SampleColumn* column : byRole_.all(role)) {
                Value slots;
                for (const std::string& cell : column->cells) {
                    const bool isOwnSlot = role == ColumnRole::slot && !meansNone(cell) && !isRemark(cell) &&
                                           isId(withoutStyle(cell));
                    const std::string slot = slotOfKind(cell).empty() && isOwnSlot
                                                 ? withoutStyle(cell)
                                                 : std::string(slotOfKind(cell));
                    if (!slot.empty()) {
                        slots.add(cell, slot);
                    }
                }
                best =
                    slots.members().size() > best.second.members().size() ? std::pair(column, slots) : best;
            }
        }
        return best;
    }

    void guessGear() {
        const auto [kinds, slots] = likeliestSlots();
        if (kinds == nullptr) {
            return;
        }
        const auto addWorn = [&](Guess guess) {
            guess.layer = Guess::Layer::worn;
            table_.optional.push_back(std::move(guess));
        };
        Guess worn = reading(*kinds, mapOf("equip", mapOf("slot", holeFor(*kinds))), slots);
        if (const Value nones = nonesIn(*kinds);
            kinds == first(ColumnRole::slot) &&
            slots.members().size() + nones.members().size() == kinds->cells.size()) {
            // Every cell names a slot or none. Match any value, so that a row added later with a new slot is
            // either read or reported.
            worn.keys.add("where", mapOf(kinds->name, "*"))
                .addUnlessEmpty("blank", Value::listOf(nones.keys()));
        } else {
            worn.keys.add("where", mapOf(kinds->name, Value::listOf(slots.keys())));
        }
        addWorn(std::move(worn));
        for (const SampleColumn* column : byRole_.all(ColumnRole::stat)) {
            const Value modifiers = mapOf(plainColumnName(column->name.substr(column->name.rfind('/') + 1)),
                                          mapOf("flat", holeFor(*column)));
            // For a stat, -1 is a penalty and does not mean none.
            addWorn(reading(*column, mapOf("equip", mapOf("modifiers", modifiers)),
                            nonesIn(*column, true).erase("-1")));
        }
    }

    void guessRecipes() {
        std::ranges::move(doubtsAboutRecipes(sample_, recipe_, table_.isOfRecipes),
                          std::back_inserter(table_.doubts));
        for (const auto* stacks : {&recipe_.inputs, &recipe_.outputs}) {
            for (const StackColumns& stack : *stacks) {
                table_.itemColumns.push_back(stack.item->name);
            }
        }
        Guess recipes = guessStacks("inputs", recipe_.inputs);
        if (table_.isOfRecipes) {
            const Guess outputs = guessStacks("outputs", recipe_.outputs);
            recipes.columns.insert(recipes.columns.end(), outputs.columns.begin(), outputs.columns.end());
            recipes.keys = mergedKeys(recipes.keys, outputs.keys);
            table_.required = std::move(recipes);
            addField(ColumnRole::price, "coins");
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
        const SampleColumn* list = sample_.find(input.name.substr(0, input.name.find("/0/")));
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
