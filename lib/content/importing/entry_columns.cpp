#include "importing/entry_columns.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "importing/guess_parts.hpp"
#include "sources/columns.hpp"

namespace satchel::core {
namespace {

std::string lastKeyOf(const SampleColumn& column) {
    std::string key = withoutStyle(column.name.substr(column.name.rfind('/') + 1));
    std::erase(key, '*');
    return key;
}

/// How surely a column names the item of an entry. 0 means that it does not.
int likelihoodOfItem(const SampleColumn& column) {
    const std::string key = lastKeyOf(column);
    if (mentionsAnyOf(key, "$ icon sprite texture prefab scene sound table")) {
        return 0;
    }
    const bool saysItem =
        mentionsAnyOf(key, "item ingredient resource material product drop ware reagent component 아이템");
    const bool saysName =
        contains(std::array{"id", "name", "key", "type", "what", "data", "object", "0"}, key);
    return (column.holdsReferences ? 4 : 0) + (saysItem ? 2 : saysName ? 1 : 0);
}

/// The member of `entry` that a column of numbers with this name would be, or null.
const SampleColumn** roleOfNumbers(const std::string& key, EntryColumns& entry) {
    constexpr std::string_view counting = "count amount quantit qty num needed required stacksize 개수 수량";
    const bool isBound =
        key == "min" || key == "max" || mentionsAnyOf(key, "count amount quantit qty num drop");
    if (mentionsAnyOf(key, "weight")) {
        return &entry.weight;
    }
    if (mentionsAnyOf(key, "chance prob rate percent odds 확률")) {
        return &entry.chance;
    }
    if (isBound && mentionsAnyOf(key, "min max")) {
        return mentionsAnyOf(key, "min") ? &entry.least : &entry.most;
    }
    return mentionsAnyOf(key, counting) || key == "n" || key == "1" ? &entry.count : nullptr;
}

/// The name with its first number replaced by `*`. Empty if it has no number, or is a path.
std::string patternOf(const std::string& name) {
    const std::size_t start = name.find_first_of("0123456789");
    if (start == std::string::npos || name.find_first_of("*/{}") != std::string::npos || parseDigits(name)) {
        return "";
    }
    return std::string(name).replace(start, name.find_first_not_of("0123456789", start) - start, "*");
}

/// The least power of ten, from 100 up, that no chance passes. It is 1 if the chances are fractions.
double wholeOfChances(const SampleColumn& column) {
    const bool saysPercent = contains(column.name, '%') || mentionsAnyOf(column.name, "percent");
    double whole = saysPercent && std::ranges::any_of(column.cells, isNumeric) ? 100 : 1;
    for (const std::string& cell : column.cells) {
        while (parseNumber(cell).value_or(0) > whole && whole < limits::count) {
            whole *= whole == 1 ? 100 : 10;
        }
    }
    return whole;
}

Value templateOf(const EntryColumns& entry, const Sample& sample) {
    if (entry.all().size() == 1) {
        const SampleColumn* elements = sample.find(entry.item->name + "/*");
        return holeFor(elements != nullptr && !elements->idKey.empty() ? *elements : *entry.item);
    }
    const auto holeOf = [&](const SampleColumn& column) {
        const SampleColumn* elements = sample.find(column.name + "/*");
        if (!entry.item->holdsLists || elements == nullptr) {
            return holeFor(column);
        }
        // One count cannot serve several items, so loading will report the rows that have several items.
        SampleColumn element = *elements;
        element.name.back() = entry.all()[1]->holdsLists ? '*' : '0';
        return holeFor(element);
    };
    Value written = Value::map().add("item", holeOf(*entry.item));
    if (entry.least != nullptr && entry.most != nullptr) {
        written.add("count", Value::List{holeOf(*entry.least), holeOf(*entry.most)});
    } else if (entry.count != nullptr) {
        written.add("count", holeOf(*entry.count));
    }
    for (const auto& [key, column] : {std::pair("chance", entry.chance), {"weight", entry.weight}}) {
        if (column != nullptr) {
            written.add(key, holeOf(*column));
        }
    }
    return written;
}

}  // namespace

std::vector<const SampleColumn*> EntryColumns::all() const {
    std::vector<const SampleColumn*> columns = {item, count, least, most, chance, weight};
    std::erase(columns, nullptr);
    return columns;
}

EntryColumns entryColumnsAmong(const std::vector<const SampleColumn*>& siblings, const Sample& sample) {
    EntryColumns entry;
    for (const SampleColumn* column : siblings) {
        const SampleColumn* elements = sample.find(column->name + "/*");
        const bool hasNumbers = (elements != nullptr ? elements : column)->holdsOnlyNumbers() ||
                                std::ranges::any_of(column->cells, [](const std::string& cell) {
                                    return parseDigits(cell).has_value();
                                });
        const SampleColumn** role = hasNumbers ? roleOfNumbers(lastKeyOf(*column), entry) : nullptr;
        if (role != nullptr) {
            *role = *role != nullptr ? *role : column;
        } else if (column->filled > 0 &&
                   likelihoodOfItem(*column) > (entry.item != nullptr ? likelihoodOfItem(*entry.item) : 0)) {
            entry.item = column;
        }
    }
    // An engine may hold the item itself in the entry, in place of a reference.
    if (entry.item != nullptr && entry.item->holdsMaps) {
        const std::string prefix = entry.item->name + '/';
        const auto id = std::ranges::find_if(sample.columns, [&](const SampleColumn& column) {
            const std::optional<RoleMatch> match = column.name.starts_with(prefix)
                                                       ? roleOfColumn(column.name.substr(prefix.size()))
                                                       : std::nullopt;
            return match && (match->role == ColumnRole::id || match->role == ColumnRole::name);
        });
        entry.item = id != sample.columns.end() ? &*id : nullptr;
    }
    if (entry.least == nullptr || entry.most == nullptr) {
        entry.least = entry.most = nullptr;
    }
    // An entry that has a chance is never picked by weight.
    entry.weight = entry.chance != nullptr ? nullptr : entry.weight;
    return entry;
}

EntryColumns entryColumnsWithin(const SampleColumn& holder, const Sample& sample) {
    const std::string prefix = holder.name + (holder.holdsLists ? "/*/" : "/");
    std::vector<const SampleColumn*> keys;
    for (const SampleColumn& column : sample.columns) {
        if (column.name.starts_with(prefix) && column.name.find('/', prefix.size()) == std::string::npos) {
            keys.push_back(&column);
        }
    }
    const EntryColumns entry = entryColumnsAmong(keys, sample);
    // In `{"wood": 2, "item_3": 1}`, the keys are items.
    const bool isCountsByItem = !holder.holdsLists && entry.all().size() < 2 &&
                                std::ranges::all_of(keys, &SampleColumn::holdsOnlyNumbers);
    return isCountsByItem ? EntryColumns() : entry;
}

NumberedSeries::NumberedSeries(const Sample& sample) {
    TextMap<std::size_t> indexByPattern;
    for (const SampleColumn& column : sample.columns) {
        const std::string pattern = patternOf(column.name);
        if (pattern.empty() || column.filled == 0) {
            continue;
        }
        const auto [index, isNew] = indexByPattern.try_emplace(foldColumnName(pattern), series_.size());
        auto& [whole, members] =
            isNew ? series_.emplace_back(SampleColumn{pattern}, 0) : series_[index->second];
        whole.cells.insert(column.cells.begin(), column.cells.end());
        whole.filled += column.filled;
        whole.holdsReferences = whole.holdsReferences || column.holdsReferences;
        whole.idKey = column.idKey;
        members.push_back(&column);
    }
    // A series is of use only if its `*` would match no column without a number, such as `Item type`.
    std::erase_if(series_, [&](const auto& series) {
        const std::string pattern = foldColumnName(series.first.name);
        return std::ranges::any_of(sample.columns, [&](const SampleColumn& column) {
            const std::optional<std::string> match = matchStar(pattern, column.name, {});
            return match && !parseDigits(*match) && patternOf(column.name).size() <= pattern.size();
        });
    });
}

const SampleColumn* NumberedSeries::seriesOf(const std::vector<const SampleColumn*>& columns) const {
    const auto found =
        std::ranges::find_if(series_, [&](const auto& series) { return series.second == columns; });
    // Each numbered key of an engine's script has a default of its own.
    const auto hasDefault = [](const SampleColumn* column) { return !column->defaultCell.isNull(); };
    return found != series_.end() && std::ranges::none_of(columns, hasDefault) ? &found->first : nullptr;
}

std::vector<const SampleColumn*> NumberedSeries::all() const {
    std::vector<const SampleColumn*> columns;
    columns.reserve(series_.size());
    for (const auto& series : series_) {
        columns.push_back(&series.first);
    }
    return columns;
}

Guess guessEntries(std::string_view key, const std::vector<EntryColumns>& entries, const Sample& sample) {
    Guess guess;
    Value list;
    Value values;
    Value scale;
    for (const EntryColumns& entry : entries) {
        list.push(templateOf(entry, sample));
        for (const SampleColumn* column : entry.all()) {
            guess.columns.push_back(column->name);
            values.addUnlessEmpty(column->name, nonesIn(*column));
        }
        const SampleColumn* chances = entry.chance != nullptr && entry.chance->holdsLists
                                          ? sample.find(entry.chance->name + "/*")
                                          : entry.chance;
        if (const double whole = chances != nullptr ? wholeOfChances(*chances) : 1; whole > 1) {
            scale.add(chances->name, 1 / whole);
            guess.notice = formatted("assumed that {} of {} is a chance out of {}", cite(chances->name),
                                     cite(sample.name), whole);
        }
    }
    const bool isOneHole = list.elements().size() == 1 && list.elements().front().isText();
    guess.keys.add("fields", Value::map().add(key, isOneHole ? list.elements().front() : list))
        .addUnlessEmpty("values", values)
        .addUnlessEmpty("scale", scale);
    return guess;
}

}  // namespace satchel::core
