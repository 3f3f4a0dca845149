#include "importing/table_import.hpp"

#include <algorithm>
#include <map>

#include "importing/guess_parts.hpp"
#include "model/name_quoting.hpp"
#include "serialization/json.hpp"
#include "sources/cell_marks.hpp"
#include "sources/item_cells.hpp"

namespace satchel::core {
namespace {

std::string columnsInProse(const Words& columns) {
    Words cited;
    std::ranges::transform(columns, std::back_inserter(cited), cite);
    return listInProse(cited, "and");
}

std::vector<TrialFault> faultsNotAmong(std::vector<TrialFault> faults, const std::vector<TrialFault>& known) {
    std::set<std::string_view> messages;
    for (const TrialFault& fault : known) {
        messages.insert(fault.message);
    }
    std::erase_if(faults, [&](const TrialFault& fault) { return messages.contains(fault.message); });
    return faults;
}

/// Whether the faults lie in most of the columns' filled cells.
bool spoilMostCells(const std::vector<TrialFault>& faults, const Words& columns, const Sample& sample) {
    std::set<std::string_view> places;
    for (const TrialFault& fault : faults) {
        places.insert(fault.place);
    }
    std::size_t filled = 0;
    for (const std::string& name : columns) {
        const SampleColumn* column = sample.find(name);
        filled += column != nullptr ? column->filled : 0;
    }
    return places.size() * 2 > filled;
}

}  // namespace

TableImport::TableImport(Sample sample) : sample_(std::move(sample)), guess_(guessTable(sample_)) {
    if (!guess_.isOfItems()) {
        sample_.keys.add("into", SourceSpec::nameOf(guess_.into));
    }
    if (!guess_.required.notice.empty()) {
        guess_.notices.push_back(guess_.required.notice);
    }
}

Value TableImport::withDefaults(Value source) const {
    const std::string holes = toJson(source["fields"]) + source["id"].text();
    for (const SampleColumn& column : sample_.columns) {
        const std::string& usual = column.defaultCell.text();
        if (const Value wanted = source["where"][column.name]; contains(wanted.elements(), Value(usual))) {
            source = mergedKeys(source, mapOf("where", mapOf(column.name, Value(wanted).push(""))));
        }
        if (!usual.empty() && holes.find('{' + column.name + '}') != std::string::npos) {
            const Value* meaning = source["values"][column.name].find(usual);
            source = mergedKeys(
                source,
                mapOf("values",
                      mapOf(column.name, mapOf("", meaning != nullptr ? *meaning : column.defaultCell))));
        }
    }
    return source;
}

Value::List TableImport::sourcesWith(const std::vector<Guess>& guesses) const {
    if (guess_.isLeftOut) {
        return {};
    }
    const Value start = mergedKeys(sample_.keys, Value::map().add("id", id_.keys["id"]));
    std::map<Guess::Layer, Value> layers = {{Guess::Layer::all, mergedKeys(start, guess_.required.keys)}};
    for (const Guess& guess : guesses) {
        Value& layer = layers.try_emplace(guess.layer, start).first->second;
        layer = mergedKeys(layer, guess.keys);
        if (guess.layer == Guess::Layer::crafted) {
            const Value output = Value::map()
                                     .add("item", id_.keys["id"])
                                     .addAll(layer["fields"]["outputs"].elements().front());
            layer.add("into", "recipes")
                .set("fields", Value(layer["fields"]).set("outputs", Value::List{output}));
        } else if (guess.layer == Guess::Layer::monsters) {
            layer =
                mergedKeys(layer.set("into", "entities"), mapOf("fields", mapOf("drops", id_.keys["id"])));
        }
    }
    Value::List sources;
    for (const auto& [layer, source] : layers) {
        sources.push_back(withDefaults(mergedKeys(source, id_.keys)));
    }
    return sources;
}

const SampleColumn* TableImport::idColumn() const {
    return id_.columns.empty() ? nullptr : sample_.find(id_.columns.front());
}

std::vector<TrialFault> TableImport::faultsWith(const std::vector<Guess>& guesses,
                                                const FindFaults& findFaults) const {
    Value::List sources = sourcesWith(guesses);
    // A row without an id is no reason to doubt a guess about another column.
    if (const SampleColumn* id = idColumn()) {
        const Value skipping =
            Value::map().add("values", Value::map().add(id->name, Value::map().add("", {})));
        for (Value& source : sources) {
            source = mergedKeys(source, skipping);
        }
    }
    return findFaults(sources);
}

void TableImport::settle(const FindFaults& findFaults) {
    if (guess_.isLeftOut) {
        return;
    }
    if (guess_.ids.empty()) {
        throw FileError(formatted("{}: error: it has a header and no rows, or no column that could be an id",
                                  sample_.label));
    }
    pickId(findFaults);
    if (!id_.notice.empty()) {
        guess_.notices.push_back(id_.notice);
    }
    if (const SampleColumn* id = idColumn(); id != nullptr && id->firstGap != 0) {
        guess_.doubts.push_back(
            formatted("cannot read the row on line {}, which has no id in {}", id->firstGap, cite(id->name)));
    }
    keepWhatSuits(false, findFaults);
}

void TableImport::pickId(const FindFaults& findFaults) {
    id_ = guess_.ids.front();
    const std::vector<TrialFault> faults = faultsWith({}, findFaults);
    // A few bad cells are for the user to fix, and are no reason to take another column for the id.
    const bool hasRepeats =
        idColumn() != nullptr && idColumn()->hasRepeats() && !guess_.required.keys["group"].isTrue();
    if (faults.empty() || !(hasRepeats || spoilMostCells(faults, id_.columns, sample_))) {
        return;
    }
    for (const Guess& other : std::span(guess_.ids).subspan(1)) {
        id_ = other;
        if (idColumn() != nullptr && idColumn()->firstGap != 0) {
            continue;
        }
        const std::vector<TrialFault> left = faultsWith({}, findFaults);
        if (left.size() < faults.size() && faultsNotAmong(left, faults).empty()) {
            guess_.notices.push_back(formatted("took {} for the id, because of {}",
                                               cite(id_.keys["id"].text()),
                                               faultsNotAmong(faults, left).front().message));
            return;
        }
    }
    id_ = guess_.ids.front();
}

void TableImport::keep(const Guess& guess) {
    kept_.push_back(guess);
    if (!guess.notice.empty()) {
        guess_.notices.push_back(guess.notice);
    }
}

void TableImport::keepWhatSuits(bool isCrafting, const FindFaults& findFaults) {
    std::vector<Guess> all = kept_;
    std::ranges::copy_if(guess_.optional, std::back_inserter(all), [&](const Guess& guess) {
        return (guess.layer == Guess::Layer::crafted) == isCrafting;
    });
    const bool suitsAll = all.size() == kept_.size() || faultsWith(all, findFaults).empty();
    std::vector<TrialFault> known = suitsAll ? std::vector<TrialFault>() : faultsWith(kept_, findFaults);
    for (const Guess& guess : std::span(all).subspan(kept_.size())) {
        std::vector<Guess> tried = kept_;
        tried.push_back(guess);
        std::vector<TrialFault> faults = suitsAll ? known : faultsWith(tried, findFaults);
        const std::vector<TrialFault> added = faultsNotAmong(faults, known);
        if (spoilMostCells(added, guess.columns, sample_)) {
            guess_.notices.push_back(formatted("left out {}, because of {}", columnsInProse(guess.columns),
                                               added.front().message));
        } else {
            // A few bad cells keep the scene from loading, but the guess is right once the user fixes them.
            keep(guess);
            known = std::move(faults);
        }
    }
}

Words TableImport::doubts() const {
    Words labelled;
    for (const std::string& doubt : guess_.doubts) {
        labelled.push_back(sample_.label + ": " + doubt);
    }
    return labelled;
}

void TableImport::doubtUsesOf(const std::set<std::string>& sharedIds) {
    for (const std::string& name : guess_.itemColumns) {
        const SampleColumn* column = sample_.find(name);
        const std::set<std::string> cells = column != nullptr ? column->cells : std::set<std::string>();
        const auto shared =
            std::ranges::find_if(cells, [&](const std::string& cell) { return sharedIds.contains(cell); });
        if (shared != cells.end()) {
            guess_.doubts.push_back(
                formatted("cannot tell which item {} in {} is, since two tables have that id", cite(*shared),
                          cite(name)));
        }
    }
}

void TableImport::doubtBeingItems(const std::set<std::string>& itemIds) {
    if (guess_.isLeftOut || !guess_.isOfItems() || idColumn() == nullptr || guess_.hasFieldOfItems ||
        !guess_.itemColumns.empty()) {
        return;
    }
    const auto isOtherItem = [&](std::string_view word) {
        const std::string id(word);
        return itemIds.contains(id) && !idColumn()->cells.contains(id) && !isNumberCell(id);
    };
    const auto namesItem = [&](const std::string& cell) {
        return isOtherItem(cell) || std::ranges::any_of(splitCell(cell, ",;|:* "), isOtherItem);
    };
    for (const SampleColumn& column : sample_.columns) {
        if (!roleOfColumn(column.name) && !column.holdsReferences && !contains(column.name, '$') &&
            column.filled == sample_.rows && !column.cells.empty() &&
            std::ranges::all_of(column.cells, namesItem)) {
            guess_.doubts.push_back(
                formatted("cannot tell whether the rows are items, since each names another "
                          "item in {}; if they are recipes, call their columns Ingredients and Output",
                          cite(column.name)));
            return;
        }
    }
}

std::set<std::string> TableImport::keepApartFrom(std::set<std::string>& earlierIds) {
    const std::string id = id_.keys["id"].text();
    if (id_.columns.empty() || !id.starts_with('{')) {
        return {};
    }
    std::set<std::string> ids = sample_.find(id_.columns.front())->cells;
    std::erase_if(ids, [&](const std::string& cell) {
        return id_.keys["values"][id_.columns.front()].find(cell) != nullptr;
    });
    const auto namesByAnother = [&](const Guess& guess) {
        return guess.keys["fields"].find("displayName") != nullptr && guess.columns != id_.columns;
    };
    const bool isOwn = !guess_.isOfItems() || std::ranges::any_of(kept_, namesByAnother);
    std::set<std::string> shared;
    std::ranges::set_intersection(ids, earlierIds, std::inserter(shared, shared.end()));
    if (!isOwn || shared.empty()) {
        earlierIds.merge(ids);
        return {};
    }
    const std::string prefix = plainFormOf(sample_.name) + '-';
    id_.keys.set("id", prefix + id);
    guess_.notices.push_back(
        formatted("put {} before the ids of {}, because an earlier table has the id {} too", cite(prefix),
                  sample_.label, cite(*shared.begin())));
    return shared;
}

Words TableImport::unusedColumns() const {
    std::set<std::string> used(id_.columns.begin(), id_.columns.end());
    used.insert(guess_.required.columns.begin(), guess_.required.columns.end());
    for (const Guess& guess : kept_) {
        used.insert(guess.columns.begin(), guess.columns.end());
    }
    const auto isPartlyUsed = [&](const std::string& name) {
        const auto next = used.lower_bound(name + '/');
        return next != used.end() && next->starts_with(name + '/');
    };
    Words series;
    std::ranges::copy_if(used, std::back_inserter(series),
                         [](const std::string& name) { return contains(name, '*'); });
    Words unused;
    for (const SampleColumn& column : sample_.columns) {
        // If no key of a map is used, the map is listed once, without its keys.
        const std::string parent = column.name.substr(0, column.name.rfind('/'));
        const bool standsAlone =
            parent == column.name || sample_.find(parent) == nullptr || isPartlyUsed(parent);
        const bool isInSeries = std::ranges::any_of(series, [&](const std::string& pattern) {
            return !contains(pattern, '/') && matchesWithStars(pattern, column.name);
        });
        const bool isSupplied = column.name.ends_with(fileColumn) || column.name.ends_with(scriptColumn) ||
                                column.name == "m_Name" || column.name.starts_with("metadata~1");
        if (standsAlone && !used.contains(column.name) && !isPartlyUsed(column.name) && !isInSeries &&
            !isSupplied) {
            unused.push_back(inQuotes(column.name));
        }
    }
    for (const std::size_t number : sample_.unnamedColumns) {
        unused.push_back(formatted("column {}", number));
    }
    return unused;
}

}  // namespace satchel::core
