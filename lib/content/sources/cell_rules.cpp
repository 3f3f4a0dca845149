#include "sources/cell_rules.hpp"

#include <algorithm>
#include <cmath>
#include "formats/number_cell.hpp"
#include "formats/sheet.hpp"
#include "sources/cell_marks.hpp"
#include "sources/cells.hpp"
#include "sources/item_cells.hpp"
#include "sources/rows.hpp"

namespace satchel::core {

namespace {

/// The form in which a cell is compared with the texts in `where`, `values` and `blank`.
std::string comparableForm(const Value& cell) {
    return foldColumnName(textOfCell(cell));
}

void requireScalar(const Value& value) {
    if (value.isList() || value.isMap()) {
        rejectKind(value, "what a cell holds");
    }
}

Value scaled(const Value& cell, double factor, NumberStyle style) {
    Value result = cell.isList() ? Value::list() : cell.isMap() ? Value::map() : Value();
    for (const Value& element : cell.elements()) {
        result.push(scaled(element, factor, style));
    }
    for (const Member& member : cell.members()) {
        result.add(member.key, scaled(member.value, factor, style));
    }
    if (cell.isScalar()) {
        const std::optional<double> number = parseNumberCell(cell, style, false);
        if (!number || !std::isfinite(*number * factor)) {
            failAt(cell.position(),
                   "must be a number, since the source has a `scale` for it, not {}; if that means none, "
                   "list it under `blank` or `values`",
                   cite(cell.text()));
        }
        if (cell.text().ends_with('%') && std::abs(factor) < 1) {
            failAt(cell.position(),
                   "{} is a fraction already, and `scale` would divide it again; write all the column's "
                   "cells in one way",
                   cite(cell.text()));
        }
        result = decimalProduct(*number, factor);
    }
    return result.at(cell.position());
}

}  // namespace

CellRules::CellRules(const SourceSpec& source, ColumnList& columns) : columns_(columns) {
    requireMap(source.scale);
    for (const Member& column : source.scale.members()) {
        if (!column.value.isNumber() || !std::isfinite(column.value.number())) {
            rejectKind(column.value, "a number");
        }
        const std::size_t holes = columns.all().size();
        factors_.emplace_back(columns.indexOfAny(column.key, column.keyPosition()), column.value.number());
        if (factors_.back().first == holes) {
            failAt(column.keyPosition(), "`scale` names {}, and no hole does", cite(column.key));
        }
    }
    for (const Value& text : source.blank.oneOrMore()) {
        requireScalar(text);
        if (!text.isNull()) {
            blanks_.push_back(comparableForm(text));
        }
    }
    requireMap(source.where);
    for (const Member& column : source.where.members()) {
        Wanted& wanted =
            wanted_.emplace_back(Wanted{columns.indexOfAny(column.key, column.keyPosition()), {}});
        for (const Value& text : column.value.oneOrMore()) {
            requireScalar(text);
            wanted.texts.insert(comparableForm(text));
        }
    }
    requireMap(source.values);
    for (const Member& column : source.values.members()) {
        requireMap(column.value);
        const std::size_t index = columns.indexOfAny(column.key, column.keyPosition());
        columns[index].hasDefault = column.value.find("") != nullptr;
        Meanings& meanings = meanings_[index];
        for (const Member& meaning : column.value.members()) {
            meanings.exact.emplace(trimCell(meaning.key), meaning.value);
            meanings.folded.emplace(comparableForm(meaning.key), meaning.value);
        }
    }
    findTwins(columns.all());
}

bool CellRules::isWanted(const Value& cell, const Wanted& wanted) const {
    const bool isFilled = !cell.isNull() && !isListedBlank(cell);
    const auto isWantedMatch = [&](const Member& match) {
        return !match.value.isNull() && isWanted(match.value, wanted);
    };
    return wanted.texts.contains(isFilled ? "*" : "") ||
           (cell.isScalar() && wanted.texts.contains(comparableForm(cell))) ||
           (isFilled && isErrorValue(cell.text()) && meaningOf(cell, wanted.column) == nullptr) ||
           (columns_.all()[wanted.column].hasStar() && std::ranges::any_of(cell.members(), isWantedMatch));
}

std::optional<std::size_t> CellRules::refusingColumn(std::span<const Value> cells) const {
    const auto refusing = std::ranges::find_if_not(
        wanted_, [&](const Wanted& wanted) { return isWanted(cells[wanted.column], wanted); });
    return refusing != wanted_.end() ? std::optional(refusing->column) : std::nullopt;
}

std::optional<Value> CellRules::withPartsReplaced(const Value& cell, std::size_t column) const {
    if (!meanings_.contains(column) || !columns_.all()[column].fillsList) {
        return std::nullopt;
    }
    Value::List parts = raisedFlagsIn(cell).value_or(cell).elements();
    for (const std::string_view part : splitCell(cell.text(), ",;|\n")) {
        parts.push_back(Value(part).at(cell.position()));
    }
    bool hasReplaced = false;
    for (Value& part : parts) {
        if (const Value* meaning = part.isScalar() ? meaningOf(part, column) : nullptr) {
            part = (meaning->isText() && meaning->text().empty() ? Value() : Value(*meaning))
                       .at(part.position());
            hasReplaced = true;
        }
    }
    std::erase_if(parts, [](const Value& part) { return part.isNull(); });
    return hasReplaced ? std::optional(parts.empty() ? Value() : Value(std::move(parts))) : std::nullopt;
}

CellState CellRules::applyToCell(Value& cell, std::size_t column) const {
    CellState state = cell.isNull() ? CellState::empty : CellState::asWritten;
    const SourcePosition position = cell.position();
    const Value* meaning = meaningOf(cell, column);
    if (meaning == nullptr && isListedBlank(cell)) {
        (cell = {}).at(position);
        state = CellState::blanked;
        meaning = meaningOf(cell, column);
    }
    if (meaning != nullptr) {
        const bool meansNone = meaning->isNull() || (meaning->isText() && meaning->text().empty());
        state = meansNone ? CellState::blanked : cell.isNull() ? CellState::defaulted : CellState::replaced;
        (cell = meansNone ? Value() : *meaning).at(position);
    } else if (std::optional<Value> list = withPartsReplaced(cell, column)) {
        cell = std::move(list->at(position));
        state = cell.isNull() ? CellState::blanked : state;
    }
    return state;
}

CellState CellRules::applyToMatches(Value& cell, std::size_t column) const {
    if (blanks_.empty() && !meanings_.contains(column)) {
        return CellState::asWritten;
    }
    Value::Map matches = cell.members();
    for (Member& match : matches) {
        applyToCell(match.value, column);
    }
    cell = cellOfMatches(std::move(matches), cell.position());
    return cell.isNull() ? CellState::blanked : CellState::asWritten;
}

void CellRules::applyTo(std::span<Value> cells, std::vector<CellState>& states) const {
    states.clear();
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::size_t ruling = rulingColumn(cells, column);
        states.push_back(cells[column].isMap() && columns_.all()[column].hasStar()
                             ? applyToMatches(cells[column], ruling)
                             : applyToCell(cells[column], ruling));
    }
}

void CellRules::scale(std::span<Value> cells, NumberStyle style) const {
    for (const auto& [column, factor] : factors_) {
        cells[column] = scaled(cells[column], factor, style);
    }
}

void CellRules::findTwins(std::span<const ColumnName> columns) {
    TextMap<std::size_t> ruled;
    for (const auto& [column, meanings] : meanings_) {
        ruled.try_emplace(foldColumnName(columns[column].name), column);
    }
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const auto found = ruled.find(foldColumnName(columns[column].name));
        if (found != ruled.end() && !meanings_.contains(column)) {
            twins_.emplace(column, found->second);
        }
    }
}

std::size_t CellRules::rulingColumn(std::span<const Value> cells, std::size_t column) const {
    const auto twin = twins_.find(column);
    if (twin == twins_.end()) {
        return column;
    }
    const SourcePosition own = cells[column].position();
    const SourcePosition other = cells[twin->second].position();
    return own.line == other.line && own.column == other.column ? twin->second : column;
}

bool CellRules::isListedBlank(const Value& cell) const {
    return !blanks_.empty() && cell.isScalar() && contains(blanks_, comparableForm(cell));
}

const Value* CellRules::meaningOf(const Value& cell, std::size_t column) const {
    const auto meanings = meanings_.find(column);
    if (meanings == meanings_.end() || cell.isList() || cell.isMap()) {
        return nullptr;
    }
    if (const auto exact = meanings->second.exact.find(textOfCell(cell));
        exact != meanings->second.exact.end()) {
        return &exact->second;
    }
    const auto folded = meanings->second.folded.find(comparableForm(cell));
    return folded != meanings->second.folded.end() ? &folded->second : nullptr;
}

}  // namespace satchel::core
