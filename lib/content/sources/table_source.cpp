#include "sources/table_source.hpp"

#include <algorithm>
#include "formats/sheet.hpp"
#include "model/item.hpp"
#include "model/name_quoting.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/checks.hpp"
#include "sources/row_groups.hpp"
#include "sources/row_sorter.hpp"
#include "sources/row_template.hpp"
#include "view/hash.hpp"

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

const Shape& shapeOfDefinition(const SourceSpec& source) {
    // A scene's items may have keys of the game's own, but in a source such a key is likelier to be a
    // mistake.
    return source.into == SourceSpec::Target::items
               ? shapeOf<ItemDef>()
               : *sceneShape().findField(source.targetName())->shape.element;
}

void rejectKeysOfOtherFiles(const SourceSpec& source, FileKind kind) {
    if (isSheetFile(kind)) {
        rejectKeys(source.written, {"at"},
                   "applies only to JSON and YAML, and to the files of Godot and Unity");
    } else {
        rejectKeys(source.written, {"skip"}, "applies only to sheets");
    }
    if (kind != FileKind::workbook) {
        rejectKeys(source.written, {"sheet"}, "applies only to workbooks");
    }
}

/// A plain id has only ASCII letters, so a hash tells apart the names that have other letters.
std::string entityIdFor(const std::string& name) {
    constexpr std::size_t digitsOfHash = 8;
    return isAscii(name) ? plainFormOf(name)
                         : plainFormOf("entity " + name) + '-' +
                               finishHash(hashEntity({}, name)).substr(0, digitsOfHash);
}

/// Gives the column `*` each text that a `*` stands for in this row.
void fillStarColumn(std::span<const ColumnName> columns, Row& row) {
    const auto star = std::ranges::find(columns, starColumn, &ColumnName::name);
    if (star == columns.end()) {
        return;
    }
    Value::Map matches;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (!columns[column].hasStar()) {
            continue;
        }
        for (const Member& match : row.cells[column].members()) {
            matches.push_back(
                {match.key, (match.key.empty() ? Value() : Value(match.key)).at(match.value.position())});
        }
    }
    Value& cell = row.cells[static_cast<std::size_t>(star - columns.begin())];
    cell = cellOfMatches(std::move(matches), cell.position());
}

/// Gives a column that has a default a blank for each match that only its partners have, so that the default
/// applies there.
void addMissingMatches(std::span<const ColumnName> columns, Row& row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
        Value& cell = row.cells[column];
        if (!columns[column].hasDefault || !columns[column].hasStar() || !cell.isMap()) {
            continue;
        }
        const Words keys = cell.keys();
        std::set<std::string> known(keys.begin(), keys.end());
        for (const std::size_t partner : columns[column].partners) {
            for (const Value matches = row.cells[partner]; const Member& match : matches.members()) {
                if (known.insert(match.key).second) {
                    cell.add(match.key, Value().at(match.value.position()));
                }
            }
        }
    }
}

class TableReader {
public:
    TableReader(GameFiles& game, const SourceSpec& source, bool isSheet, SourceFaults& faults)
        : game_(game),
          source_(source),
          faults_(faults),
          columns_(isSheet ? ColumnList::Case::ignored : ColumnList::Case::keptApart),
          id_(templateOfId(source, columns_)),
          fields_(source.fields.isNull() ? Value::map() : source.fields, shapeOfDefinition(source), columns_),
          rules_(source, columns_),
          sorter_(source, columns_.all(), id_, rules_, isSheet, faults) {}

    std::span<const ColumnName> columns() const { return columns_.all(); }

    void read(Rows& rows) {
        const NumberStyle style = rows.numberStyle();
        CellReader reader(style, source_.into == SourceSpec::Target::recipes);
        rows.forEach([&](Row& row) {
            addMissingMatches(columns(), row);
            fillStarColumn(columns(), row);
            const RowSorter::Verdict verdict = sorter_.sort(row);
            if (verdict == RowSorter::Verdict::read) {
                add(row, reader, style);
            }
            return verdict != RowSorter::Verdict::notData;
        });
        sorter_.finishFile();
        table_.hasItemCells = table_.hasItemCells || reader.hasLeftItems();
    }

    TableDefinitions finish() {
        for (const auto& [index, rows] : groups_) {
            try {
                definitions_[index].value = joinRows(rows, shapeOfDefinition(source_));
            } catch (const DocumentError& error) {
                faults_.errors.push_back(problemOf(error));
            }
        }
        table_.partsRead = partsNamedBy(columns());
        if (const std::optional<Problem> problem = sorter_.whyNothingWasRead()) {
            table_.unread.push_back({"", *problem});
        } else if (!definitions_.empty()) {
            table_.partsRead.insert("");
        }
        table_.definitions = Value(std::move(definitions_)).at(source_.written.position());
        return std::move(table_);
    }

private:
    bool isOfEntities() const { return source_.into == SourceSpec::Target::entities; }

    Value definitionOf(Row& row, CellReader& reader, NumberStyle style) {
        try {
            rules_.scale(row.cells, style);
        } catch (const DocumentError& error) {
            faults_.errors.push_back(problemOf(error));
            return Value::map();
        }
        Value definition = fields_.fill(row.cells, reader, faults_);
        // The place is an entity too, so its id is made plain in the same way.
        if (const Value place = definition["at"]; isOfEntities() && place.isScalar()) {
            definition.set("at", Value(entityIdFor(place.text())).at(place.position()));
        }
        return definition;
    }

    void reportRepeatedId(const Value& id, const std::string& firstSpelling, const Member& first) {
        const SourcePosition position = first.value.position();
        const std::string place =
            formatted("{}:{}", game_.documents.fileOf(position).generic_string(), position.line);
        faults_.errors.push_back(
            {id.position(),
             firstSpelling != textOfCell(id)
                 ? formatted("the ids {} and {} ({}) are both {} as the id of an entity",
                             cite(textOfCell(id)), cite(firstSpelling), place, cite(first.key))
                 : formatted("the id {} is on line {} already ({})", cite(first.key), position.line, place)});
    }

    void add(Row& row, CellReader& reader, NumberStyle style) {
        const Value id = id_.fill(row.cells);
        if (!id.isScalar()) {
            rejectKind(id, "an id");
        }
        const std::string spelling = textOfCell(id);
        const auto [found, isNew] =
            indexById_.try_emplace(isOfEntities() ? entityIdFor(spelling) : spelling, definitions_.size());
        const std::size_t index = found->second;
        if (const std::size_t most = isOfEntities() ? limits::entities : limits::items; index == most) {
            failAt(id.position(), "the rows pass the limit of {} {}", most, source_.targetName());
        }
        const std::string& firstSpelling =
            isOfEntities() ? spellings_.try_emplace(index, spelling).first->second : spelling;
        if (!isNew && (!source_.group || firstSpelling != spelling)) {
            return reportRepeatedId(id, firstSpelling, definitions_[index]);
        }
        Value definition = definitionOf(row, reader, style).at(id.position());
        if (isOfEntities() && !isAscii(spelling) && definition["name"].isNull()) {
            definition.set("name", id);
        }
        if (isNew) {
            definitions_.push_back({found->first, std::move(definition)});
        } else {
            groups_.try_emplace(index, 1, definitions_[index].value)
                .first->second.push_back(std::move(definition));
        }
        noteUnmappedStacks(row, id, rules_, table_.unread);
        faults_.warnings.insert(faults_.warnings.end(), row.warnings.begin(), row.warnings.end());
    }

    GameFiles& game_;
    const SourceSpec& source_;
    SourceFaults& faults_;
    ColumnList columns_;
    TextTemplate id_;
    RowTemplate fields_;
    CellRules rules_;
    RowSorter sorter_;
    TableDefinitions table_;
    Value::Map definitions_;
    TextMap<std::size_t> indexById_;
    // These two go by the index in `definitions_`.
    /// Each entity's id as the file has it.
    std::map<std::size_t, std::string> spellings_;
    /// The definition from each row, for the ids that several rows have.
    std::map<std::size_t, Value::List> groups_;
};

}  // namespace

TableDefinitions readTable(GameFiles& game, const SourceSpec& source, std::span<const SourceFile> files,
                           SourceFaults& faults) {
    requireMap(source.fields);
    const bool isSheet = isSheetFile(files.front().kind());
    rejectKeysOfOtherFiles(source, files.front().kind());
    TableReader reader(game, source, isSheet, faults);
    if (isSheet) {
        for (const SourceFile& file : files) {
            reader.read(*rowsOfSheet(game, source, file, reader.columns(), faults));
        }
    } else {
        reader.read(*rowsOfDocuments(game, source, files, reader.columns()));
    }
    return reader.finish();
}

}  // namespace satchel::core
