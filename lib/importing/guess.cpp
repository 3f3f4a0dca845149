#include "importing/guess.hpp"

#include <algorithm>
#include <map>

#include "base/numbers.hpp"
#include "importing/column_roles.hpp"
#include "sources/cells.hpp"
#include "sources/rows.hpp"

namespace satchel::core {
namespace {

std::string holeFor(const SampleColumn& column) {
    return '{' + column.name + '}';
}

Value mapOf(std::string_view key, Value value) {
    return Value::map().add(key, std::move(value));
}

bool isNumeric(const std::string& cell) {
    return parseNumber(cell).has_value();
}

class TableGuesser {
public:
    explicit TableGuesser(const Sample& sample) : sample_(sample) {
        std::multimap<std::size_t, std::pair<ColumnRole, const SampleColumn*>> byDoubt;
        for (const SampleColumn& column : sample.columns) {
            if (column.name.find_first_of("{}") != std::string::npos ||
                (column.cells.empty() && !column.holdsMaps && !column.holdsLists)) {
                continue;
            }
            if (const auto input = numberedInputOf(column.name); input && !column.holdsMaps) {
                (input->isCount ? numbered_[input->number].second : numbered_[input->number].first) = &column;
            } else if (const auto match = roleOfColumn(column.name);
                       match && (!column.holdsMaps || match->role >= ColumnRole::inputs)) {
                byDoubt.emplace(match->doubt, std::pair(match->role, &column));
            }
        }
        for (const auto& [doubt, entry] : byDoubt) {
            byRole_[entry.first].push_back(entry.second);
        }
    }

    TableGuess guess() {
        const std::optional<Guess> inputs = guessInputs();
        table_.isOfRecipes = inputs && first(ColumnRole::output) != nullptr;
        guessIds();
        if (table_.isOfRecipes) {
            table_.required = *inputs;
            guessOutputs();
            return std::move(table_);
        }
        guessPlainFields();
        guessTags();
        guessGear();
        if (inputs) {
            const std::string& column = inputs->columns.front();
            Value keys = Value(inputs->keys).add("where", mapOf(column, "*"));
            table_.optional.push_back(
                {inputs->columns,
                 keys.addUnlessEmpty("blank", Value::listOf(nonesIn(*sample_.find(column)).keys())),
                 Guess::Layer::crafted});
        }
        return std::move(table_);
    }

private:
    const SampleColumn* first(ColumnRole role) {
        return byRole_[role].empty() ? nullptr : byRole_[role].front();
    }

    static Value nonesIn(const SampleColumn& column, bool isZeroNone = false) {
        Value nones;
        for (const std::string& cell : column.cells) {
            if (meansNone(cell) || (isZeroNone && parseNumber(cell) == 0.0)) {
                nones.add(cell, {});
            }
        }
        return nones;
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
        // Above numbered rows, a designer may explain the columns.
        const auto numbers = static_cast<std::size_t>(std::ranges::count_if(column->cells, isNumeric));
        const bool isNumbered = numbers * 2 > column->cells.size();
        const auto firstNumber = std::ranges::find_if(column->firstCells, isNumeric);
        Value skipped;
        for (const std::string& cell : column->cells) {
            const bool isAbove = std::find(column->firstCells.begin(), firstNumber, cell) != firstNumber;
            // A fishing game has a Float.
            const bool isAnId =
                isTypeName(cell) && !isNumbered && !(contains(column->firstCells, cell) && hasRowOfTypes());
            if ((isRemark(cell) && !isAnId) || (isNumbered && isAbove && hasRowOfTypes())) {
                skipped.add(cell, {});
            }
        }
        table_.ids.push_back(
            {{column->name},
             mapOf("id", holeFor(*column))
                 .addUnlessEmpty("values", Value::map().addUnlessEmpty(column->name, skipped))});
    }

    bool hasRowOfTypes() const {
        const auto hasType = [](const SampleColumn& column) {
            return std::ranges::any_of(column.firstCells, isRemark);
        };
        return std::ranges::count_if(sample_.columns, hasType) * 2 > std::ssize(sample_.columns);
    }

    void guessIds() {
        std::vector<const SampleColumn*> columns = byRole_[ColumnRole::id];
        const SampleColumn* key = sample_.find(keyColumn);
        columns.insert(
            key != nullptr && std::ranges::all_of(key->cells, isNumeric) ? columns.end() : columns.begin(),
            key);
        columns.push_back(table_.isOfRecipes ? first(ColumnRole::output) : nullptr);
        // Beside a display name, a plain `Name` is what the game's code calls it.
        columns.push_back(byRole_[ColumnRole::name].size() > 1 ? sample_.find("Name") : nullptr);
        columns.push_back(first(ColumnRole::name));
        for (const SampleColumn* column : columns) {
            addId(column);
        }
        if (table_.isOfRecipes && !first(ColumnRole::output)->cells.empty()) {
            const SampleColumn* input =
                numbered_.empty() ? first(ColumnRole::inputs) : numbered_.begin()->second.first;
            table_.ids.push_back(
                {{}, mapOf("id", holeFor(*first(ColumnRole::output)) + " from " + holeFor(*input))});
        }
        if (table_.ids.empty()) {
            addId(&sample_.columns.front());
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
        const SampleColumn* stackable = first(ColumnRole::stackable);
        if (first(ColumnRole::maxStack) != nullptr || stackable == nullptr) {
            addField(ColumnRole::maxStack, "maxStack", true);
        } else {
            constexpr int usualStack = 99;
            Value sizes;
            for (const std::string& cell : stackable->cells) {
                if (const auto flag = parseFlagCell(cell)) {
                    sizes.add(cell, *flag ? usualStack : 1);
                }
            }
            table_.optional.push_back(reading(*stackable, mapOf("maxStack", holeFor(*stackable)), sizes));
        }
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

    /// A column that mixes points with shares of the maximum is not used.
    void guessHealing(const SampleColumn& column) {
        const Value nones = nonesIn(column, true);
        const auto isShare = [](const std::string& cell) { return cell.ends_with('%'); };
        const auto isPoints = [&](const std::string& cell) {
            return !isShare(cell) && !isRemark(cell) && nones.find(cell) == nullptr;
        };
        const bool hasShares = std::ranges::any_of(column.cells, isShare);
        if (hasShares && std::ranges::any_of(column.cells, isPoints)) {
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
        for (const SampleColumn* column : byRole_[ColumnRole::tags]) {
            const bool isCode = !column->holdsLists && std::ranges::all_of(column->cells, isNumeric);
            holes.push((isCode ? plainColumnName(column->name) + '-' : "") + holeFor(*column));
            values.addUnlessEmpty(column->name, nonesIn(*column));
            guess.columns.push_back(column->name);
        }
        if (!holes.isEmpty()) {
            guess.keys.add("fields", mapOf("tags", holes)).addUnlessEmpty("values", values);
            table_.optional.push_back(std::move(guess));
        }
    }

    /// Of the columns that could tell where an item is worn, the one that tells most.
    std::pair<const SampleColumn*, Value> likeliestSlots() {
        std::pair<const SampleColumn*, Value> best;
        for (const ColumnRole role : {ColumnRole::slot, ColumnRole::tags}) {
            if (best.first != nullptr) {
                continue;
            }
            for (const SampleColumn* column : byRole_[role]) {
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
            // Every cell is a slot, so a later row with a new one must be read too, or be an error.
            worn.keys.add("where", mapOf(kinds->name, "*"))
                .addUnlessEmpty("blank", Value::listOf(nones.keys()));
        } else {
            worn.keys.add("where", mapOf(kinds->name, Value::listOf(slots.keys())));
        }
        addWorn(std::move(worn));
        for (const SampleColumn* column : byRole_[ColumnRole::stat]) {
            const Value modifiers = mapOf(plainColumnName(column->name.substr(column->name.rfind('/') + 1)),
                                          mapOf("flat", holeFor(*column)));
            // Here -1 is a penalty.
            addWorn(reading(*column, mapOf("equip", mapOf("modifiers", modifiers)),
                            nonesIn(*column, true).erase("-1")));
        }
    }

    std::optional<Guess> guessInputs() {
        std::erase_if(numbered_, [](const auto& entry) { return entry.second.first == nullptr; });
        if (numbered_.empty()) {
            const SampleColumn* column = first(ColumnRole::inputs);
            return column != nullptr
                       ? std::optional(reading(*column, mapOf("inputs", holeFor(*column)), nonesIn(*column)))
                       : std::nullopt;
        }
        Guess guess;
        Value inputs;
        Value values;
        for (const auto& [number, columns] : numbered_) {
            const auto [item, count] = columns;
            inputs.push(count != nullptr ? mapOf("item", holeFor(*item)).add("count", holeFor(*count))
                                         : holeFor(*item));
            for (const SampleColumn* column :
                 count != nullptr ? std::vector{item, count} : std::vector{item}) {
                guess.columns.push_back(column->name);
                values.addUnlessEmpty(column->name, nonesIn(*column));
            }
        }
        guess.keys.add("fields", mapOf("inputs", inputs)).addUnlessEmpty("values", values);
        return guess;
    }

    void guessOutputs() {
        const std::vector<const SampleColumn*>& outputs = byRole_[ColumnRole::output];
        const auto plain = std::ranges::find(outputs, false, &SampleColumn::holdsMaps);
        const SampleColumn* output = plain != outputs.end() ? *plain : outputs.front();
        const SampleColumn* count = output->holdsMaps ? nullptr : first(ColumnRole::outputCount);
        Guess& required = table_.required;
        required.columns.insert(required.columns.end(),
                                {output->name, (count != nullptr ? count : output)->name});
        const Value stack = count != nullptr ? mapOf("item", holeFor(*output)).add("count", holeFor(*count))
                                             : holeFor(*output);
        required.keys.set("fields", Value(required.keys["fields"]).add("outputs", Value::List{stack}));
        addField(ColumnRole::price, "coins");
    }

    const Sample& sample_;
    std::map<ColumnRole, std::vector<const SampleColumn*>> byRole_;
    /// The columns of each ingredient's item and count.
    std::map<std::int64_t, std::pair<const SampleColumn*, const SampleColumn*>> numbered_;
    TableGuess table_;
};

}  // namespace

TableGuess guessTable(const Sample& sample) {
    const std::optional<TableGuess> known = guessRpgMakerTable(sample);
    return known ? *known : TableGuesser(sample).guess();
}

}  // namespace satchel::core
