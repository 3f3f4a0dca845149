#include "importing/guess_parts.hpp"

#include "base/numbers.hpp"
#include "schema/shape.hpp"
#include "sources/cell_marks.hpp"

namespace satchel::core {

ColumnsByRole::ColumnsByRole(const Sample& sample) {
    std::multimap<std::size_t, std::pair<ColumnRole, const SampleColumn*>> byDoubt;
    for (const SampleColumn& column : sample.columns) {
        const std::optional<RoleMatch> match = roleOfColumn(column.name);
        if (!match || column.filled == 0 || column.name.find_first_of("{}") != std::string::npos) {
            continue;
        }
        const bool holdsUnrealTags =
            match->role == ColumnRole::tags && (sample.find(column.name + "/GameplayTags") != nullptr ||
                                                sample.find(column.name + "/TagName") != nullptr);
        if (!column.holdsMaps || holdsUnrealTags || match->role >= ColumnRole::inputs) {
            byDoubt.emplace(match->doubt, std::pair(match->role, &column));
        }
    }
    for (const auto& [doubt, entry] : byDoubt) {
        columns_[entry.first].push_back(entry.second);
    }
}

const std::vector<const SampleColumn*>& ColumnsByRole::all(ColumnRole role) const {
    static const std::vector<const SampleColumn*> none;
    const auto found = columns_.find(role);
    return found != columns_.end() ? found->second : none;
}

bool isNumeric(const std::string& cell) {
    return parseNumber(cell).has_value();
}

Value mapOf(std::string_view key, Value value) {
    return Value::map().add(key, std::move(value));
}

Guess reading(const SampleColumn& column, Value fields, Value values) {
    return {{column.name},
            mapOf("fields", std::move(fields))
                .addUnlessEmpty("values", Value::map().addUnlessEmpty(column.name, std::move(values)))};
}

void addFieldGuess(const SampleColumn* column, std::string_view key, bool isZeroNone, TableGuess& table) {
    if (column != nullptr) {
        const bool isText = key == "displayName" || key == "name" || key == "description";
        table.optional.push_back(
            reading(*column, mapOf(key, holeFor(*column)), isText ? Value() : nonesIn(*column, isZeroNone)));
    }
}

std::string holeFor(const SampleColumn& column) {
    return '{' + column.name + (column.idKey.empty() ? "" : '/' + column.idKey) + '}';
}

Value nonesIn(const SampleColumn& column, bool isZeroNone) {
    Value nones;
    for (const std::string& cell : column.cells) {
        if (meansNone(cell) || (isZeroNone && parseNumber(cell) == 0.0)) {
            nones.add(cell, {});
        }
    }
    return nones;
}

Value mergedKeys(const Value& base, const Value& top) {
    return overlay(base, top, opaqueShape());
}

}  // namespace satchel::core
