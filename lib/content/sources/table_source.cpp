#include "sources/table_source.hpp"

#include <algorithm>
#include "model/item.hpp"
#include "model/recipe.hpp"
#include "sources/row_sorter.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

TextTemplate templateOfId(const SourceSpec& source, ColumnList& columns) {
    rejectUnquotedHole(source.id);
    TextTemplate id(source.id, columns);
    if (!id.hasHoles()) {
        failAt((source.id.isNull() ? source.written : source.id).position(),
               "a source needs an `id` with a column's name in braces, as in id: \"{{ID}}\"");
    }
    return id;
}

/// Each column's name, and each numbered prefix of a column's path, such as `needs/0` of `needs/0/item`.
std::set<std::string> partsNamedBy(std::span<const ColumnName> columns) {
    std::set<std::string> parts;
    for (const ColumnName& column : columns) {
        const std::string name = foldColumnName(column.name);
        parts.insert(name);
        for (std::size_t slash = name.find('/'); slash != std::string::npos;
             slash = name.find('/', slash + 1)) {
            // Skip a prefix such as `needs`: reading one numbered stack does not read the whole list.
            if (!numberingOf(name.substr(0, slash)).empty()) {
                parts.insert(name.substr(0, slash));
            }
        }
    }
    return parts;
}

void noteUnmappedStacks(const Row& row, const Value& id, const CellRules& rules,
                        std::vector<UnreadPart>& unread) {
    for (const Member& stack : row.unmappedStacks) {
        const Value& cell = stack.value;
        const bool isBlankCell = cell.isScalar() ? trimCell(cell.text()).empty() || rules.isListedBlank(cell)
                                                 : cell.isNull() || cell.isEmpty();
        if (!isBlankCell) {
            unread.push_back(
                {foldColumnName(stack.key),
                 {cell.position(), formatted("{} would lose {}, since the source has no hole for it",
                                             cite(textOfCell(id)), cite(stack.key))}});
        }
    }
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
    fields.markStackColumns(columns);
    const CellRules rules(source, columns);
    if (file.isSheet() && !source.at.empty()) {
        failAt(source.written["at"].position(), "`at` applies only to JSON and YAML");
    }
    const std::unique_ptr<Rows> rows =
        file.isSheet() ? rowsOfSheet(documents, file, columns.all(), faults)
                       : rowsOfDocument(documents, file, columns.all(), source.written["at"]);

    CellReader reader(rows->numberStyle());
    RowSorter sorter(source, columns.all(), idTemplate, rules, file.isSheet(), faults);
    Value::Map definitions;
    std::vector<UnreadPart> unread;
    TextMap<std::uint32_t> lineById;
    rows->forEach([&](Row& row) {
        if (const RowSorter::Verdict verdict = sorter.sort(row); verdict != RowSorter::Verdict::read) {
            return verdict == RowSorter::Verdict::passedOver;
        }
        const Value id = idTemplate.fill(row.cells);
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
            definitions.push_back({first->first, fields.fill(row.cells, reader, faults).at(id.position())});
            noteUnmappedStacks(row, id, rules, unread);
        }
        return true;
    });
    sorter.finish();
    std::set<std::string> partsRead = partsNamedBy(columns.all());
    if (const std::optional<Problem> problem = sorter.whyNothingWasRead()) {
        unread.push_back({"", *problem});
    } else if (!definitions.empty()) {
        partsRead.insert("");
    }
    return {Value(std::move(definitions)).at(source.written.position()), reader.hasLeftItems(),
            std::move(partsRead), std::move(unread)};
}

}  // namespace satchel::core
