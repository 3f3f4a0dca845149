#include "importing/item_fields.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "sources/cell_marks.hpp"
#include "sources/cells.hpp"

namespace satchel::core {
namespace {

class ItemFieldGuesser {
public:
    ItemFieldGuesser(const Sample& sample, const ColumnsByRole& byRole, TableGuess& table)
        : sample_(sample), byRole_(byRole), table_(table) {}

    void guess() {
        guessPlainFields();
        guessTags();
        guessGear();
    }

private:
    const SampleColumn* first(ColumnRole role) const { return byRole_.first(role); }

    void addField(ColumnRole role, std::string_view key, bool isZeroNone = false) {
        addFieldGuess(first(role), key, isZeroNone, table_);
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

    /// Games write a huge size for a stack without a limit.
    void guessStatedStackSize(const SampleColumn& column) {
        Value sizes = nonesIn(column, true);
        std::string notice;
        for (const std::string& cell : column.cells) {
            if (parseDigits(cell) > limits::count) {
                sizes.add(cell, limits::count);
                notice = formatted("lowered the largest sizes in {} to the limit of {}", cite(column.name),
                                   limits::count);
            }
        }
        table_.optional.push_back(reading(column, mapOf("maxStack", holeFor(column)), sizes));
        table_.optional.back().notice = notice;
    }

    void guessStackSize() {
        if (const SampleColumn* size = first(ColumnRole::maxStack)) {
            guessStatedStackSize(*size);
        }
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
            if (refusals.elements().size() < sizes.members().size()) {
                table_.optional.back().notice =
                    formatted("assumed stacks of {} for {}, since no column gives a size", usualStack,
                              cite(stackable->name));
            }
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
            const SampleColumn* elements = sample_.find(column->name + "/*");
            const SampleColumn& cells = elements != nullptr ? *elements : *column;
            const bool isCode =
                !cells.holdsMaps && !cells.cells.empty() && std::ranges::all_of(cells.cells, isNumeric);
            holes.push(isCode ? plainColumnName(column->name) + '-' + holeFor(cells) : holeFor(*column));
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

    bool isMapOfStats(const SampleColumn& map) const {
        const auto isNoNumber = [&](const SampleColumn& column) {
            return column.name.starts_with(map.name + '/') && !column.holdsOnlyNumbers();
        };
        return map.holdsMaps && !map.holdsLists && !contains(map.name, '/') &&
               mentionsAnyOf(map.name, "stats statmod statbonus bonuses modifiers") &&
               std::ranges::none_of(sample_.columns, isNoNumber);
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
        const auto allStats = std::ranges::find_if(
            sample_.columns, [&](const SampleColumn& column) { return isMapOfStats(column); });
        if (allStats != sample_.columns.end()) {
            const Value modifiers = mapOf("{*}", mapOf("flat", '{' + allStats->name + "/*}"));
            addWorn({{allStats->name}, mapOf("fields", mapOf("equip", mapOf("modifiers", modifiers)))});
        }
        for (const SampleColumn* column : byRole_.all(ColumnRole::stat)) {
            if (allStats != sample_.columns.end() && column->name.starts_with(allStats->name + '/')) {
                continue;
            }
            const Value modifiers = mapOf(plainColumnName(column->name.substr(column->name.rfind('/') + 1)),
                                          mapOf("flat", holeFor(*column)));
            // For a stat, -1 is a penalty and does not mean none.
            addWorn(reading(*column, mapOf("equip", mapOf("modifiers", modifiers)),
                            nonesIn(*column, true).erase("-1")));
        }
    }

    const Sample& sample_;
    const ColumnsByRole& byRole_;
    TableGuess& table_;
};

}  // namespace

void guessItemFields(const Sample& sample, const ColumnsByRole& byRole, TableGuess& table) {
    ItemFieldGuesser(sample, byRole, table).guess();
}

}  // namespace satchel::core
