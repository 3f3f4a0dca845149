#include "sources/table_source.hpp"

#include <algorithm>
#include <map>
#include <set>
#include "model/item.hpp"
#include "model/recipe.hpp"
#include "sources/row_template.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

/// The form in which a cell is compared with what a source says of it.
std::string comparableForm(const Value& cell) {
    return foldCase(trimCell(textOfCell(cell)));
}

Value::List oneOrMore(const Value& value) {
    return value.isList() ? value.elements() : Value::List{value};
}

void requireScalar(const Value& value) {
    if (value.isList() || value.isMap()) {
        rejectKind(value, "what a cell holds");
    }
}

/// A source's `where`, `values` and `blank`.
class CellRules {
public:
    CellRules(const SourceSpec& source, ColumnList& columns) {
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

    bool admits(std::span<const Value> cells) const {
        return std::ranges::all_of(wanted_, [&](const Wanted& wanted) {
            const Value& cell = cells[wanted.column];
            const bool isFilled = !cell.isNull() && !isListedBlank(cell);
            return (isFilled && wanted.texts.contains("*")) || (!isFilled && wanted.texts.contains("")) ||
                   (cell.isScalar() && wanted.texts.contains(comparableForm(cell)));
        });
    }

    void applyTo(std::span<Value> cells) const {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const SourcePosition position = cells[column].position();
            const std::size_t ruling = rulingColumn(cells, column);
            const Value* meaning = meaningOf(cells[column], ruling);
            if (meaning == nullptr && isListedBlank(cells[column])) {
                (cells[column] = {}).at(position);
                meaning = meaningOf(cells[column], ruling);
            }
            if (meaning != nullptr) {
                (cells[column] = meaning->isText() && meaning->text().empty() ? Value() : *meaning)
                    .at(position);
            }
        }
    }

private:
    struct Wanted {
        std::size_t column;
        std::set<std::string, std::less<>> texts;
    };

    struct Meanings {
        TextMap<Value> exact;
        TextMap<Value> folded;
    };

    /// Holes of JSON that differ only in case are columns apart, though they may name one key.
    void findTwins(std::span<const ColumnName> columns) {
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

    /// The column whose `values` apply to this cell: its twin's, if in this row the two are one key.
    std::size_t rulingColumn(std::span<const Value> cells, std::size_t column) const {
        const auto twin = twins_.find(column);
        if (twin == twins_.end()) {
            return column;
        }
        const SourcePosition own = cells[column].position();
        const SourcePosition other = cells[twin->second].position();
        return own.line == other.line && own.column == other.column ? twin->second : column;
    }

    bool isListedBlank(const Value& cell) const {
        return !blanks_.empty() && cell.isScalar() && contains(blanks_, comparableForm(cell));
    }

    const Value* meaningOf(const Value& cell, std::size_t column) const {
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

    Words blanks_;
    std::vector<Wanted> wanted_;
    std::map<std::size_t, Meanings> meanings_;
    /// For a column without `values`, one with them whose name differs only in case.
    std::map<std::size_t, std::size_t> twins_;
};

TextTemplate templateOfId(const SourceSpec& source, ColumnList& columns) {
    rejectUnquotedHole(source.id);
    TextTemplate id(source.id, columns);
    if (!id.hasHoles()) {
        failAt((source.id.isNull() ? source.written : source.id).position(),
               "a source needs an `id` with a column's name in braces, as in id: \"{{ID}}\"");
    }
    return id;
}

}  // namespace

TableDefinitions readTable(Documents& documents, const SourceSpec& source, const SourceFile& file,
                           SourceFaults& faults) {
    ColumnList columns(file.isSheet() ? ColumnList::Case::ignored : ColumnList::Case::keptApart);
    const TextTemplate idTemplate = templateOfId(source, columns);
    requireMap(source.fields);
    const RowTemplate fields(
        source.fields.isNull() ? Value::map() : source.fields,
        source.into == SourceSpec::Target::items ? shapeOf<ItemDef>() : shapeOf<Recipe>(), columns);
    const CellRules rules(source, columns);
    if (file.isSheet() && !source.at.empty()) {
        failAt(source.written["at"].position(), "`at` applies only to JSON and YAML");
    }
    const std::unique_ptr<Rows> rows =
        file.isSheet() ? rowsOfSheet(documents, file, columns.all(), faults)
                       : rowsOfDocument(documents, file, columns.all(), source.written["at"]);

    CellReader reader(rows->numberStyle());
    Value::Map definitions;
    TextMap<std::uint32_t> lineById;
    rows->forEach([&](std::span<Value> cells) {
        const bool isAdmitted = rules.admits(cells);
        rules.applyTo(cells);
        const Value id = idTemplate.fill(cells);
        if (id.isNull() || !isAdmitted) {
            return !id.isNull();
        }
        if (!id.isScalar()) {
            rejectKind(id, "an id");
        }
        if (definitions.size() == limits::items) {
            failAt(id.position(), "the rows pass the limit of {} {}", limits::items, source.targetName());
        }
        if (const auto [first, isNew] = lineById.emplace(textOfCell(id), id.position().line); !isNew) {
            faults.errors.push_back(
                {id.position(), formatted("the id {} is on line {} already ({}:{})", cite(first->first),
                                          first->second, file.path.string(), first->second)});
        } else {
            definitions.push_back({first->first, fields.fill(cells, reader, faults).at(id.position())});
        }
        return true;
    });
    constexpr auto namesOfSums = std::to_array<std::string_view>({"total", "totals", "sum", "grand total"});
    if (file.isSheet() && !definitions.empty() && contains(namesOfSums, foldCase(definitions.back().key))) {
        faults.warnings.push_back(
            {definitions.back().value.position(),
             formatted("the last row is called {}; if it is a sum, list that under `blank`",
                       cite(definitions.back().key))});
    }
    return {Value(std::move(definitions)).at(source.written.position()), reader.hasLeftItems()};
}

}  // namespace satchel::core
