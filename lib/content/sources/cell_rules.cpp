#include "sources/cell_rules.hpp"

#include <algorithm>
#include "sources/cell_marks.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

/// The form in which a cell is compared with the texts in `where`, `values` and `blank`.
std::string comparableForm(const Value& cell) {
    return foldColumnName(textOfCell(cell));
}

Value::List oneOrMore(const Value& value) {
    return value.isList() ? value.elements() : Value::List{value};
}

void requireScalar(const Value& value) {
    if (value.isList() || value.isMap()) {
        rejectKind(value, "what a cell holds");
    }
}

}  // namespace

CellRules::CellRules(const SourceSpec& source, ColumnList& columns) {
    for (const Value& text : oneOrMore(source.blank)) {
        requireScalar(text);
        if (!text.isNull()) {
            blanks_.push_back(comparableForm(text));
        }
    }
    requireMap(source.where);
    for (const Member& column : source.where.members()) {
        Wanted& wanted =
            wanted_.emplace_back(Wanted{columns.indexOfAny(column.key, column.keyPosition()), {}});
        for (const Value& text : oneOrMore(column.value)) {
            requireScalar(text);
            wanted.texts.insert(comparableForm(text));
        }
    }
    requireMap(source.values);
    for (const Member& column : source.values.members()) {
        requireMap(column.value);
        Meanings& meanings = meanings_[columns.indexOfAny(column.key, column.keyPosition())];
        for (const Member& meaning : column.value.members()) {
            meanings.exact.emplace(trimCell(meaning.key), meaning.value);
            meanings.folded.emplace(comparableForm(meaning.key), meaning.value);
        }
    }
    findTwins(columns.all());
}

std::optional<std::size_t> CellRules::refusingColumn(std::span<const Value> cells) const {
    const auto refusing = std::ranges::find_if_not(wanted_, [&](const Wanted& wanted) {
        const Value& cell = cells[wanted.column];
        const bool isFilled = !cell.isNull() && !isListedBlank(cell);
        return wanted.texts.contains(isFilled ? "*" : "") ||
               (cell.isScalar() && wanted.texts.contains(comparableForm(cell))) ||
               (isFilled && isErrorValue(cell.text()) && meaningOf(cell, wanted.column) == nullptr);
    });
    return refusing != wanted_.end() ? std::optional(refusing->column) : std::nullopt;
}

void CellRules::applyTo(std::span<Value> cells, std::vector<CellState>& states) const {
    states.clear();
    for (std::size_t column = 0; column < cells.size(); ++column) {
        Value& cell = cells[column];
        CellState& state = states.emplace_back(cell.isNull() ? CellState::empty : CellState::asWritten);
        const SourcePosition position = cell.position();
        const std::size_t ruling = rulingColumn(cells, column);
        const Value* meaning = meaningOf(cell, ruling);
        if (meaning == nullptr && isListedBlank(cell)) {
            (cell = {}).at(position);
            state = CellState::blanked;
            meaning = meaningOf(cell, ruling);
        }
        if (meaning != nullptr) {
            const bool meansNone = meaning->isNull() || (meaning->isText() && meaning->text().empty());
            state = meansNone       ? CellState::blanked
                    : cell.isNull() ? CellState::defaulted
                                    : CellState::replaced;
            (cell = meansNone ? Value() : *meaning).at(position);
        }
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
