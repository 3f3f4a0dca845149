#include "importing/sample.hpp"

#include <algorithm>

#include "base/json_pointer.hpp"
#include "formats/sheet.hpp"
#include "importing/column_roles.hpp"
#include "importing/header_guess.hpp"
#include "sources/cell_marks.hpp"
#include "sources/cells.hpp"
#include "sources/columns.hpp"

namespace satchel::core {
namespace {

void addCell(SampleColumn& column, const std::string& cell) {
    constexpr std::size_t rowsOfRemarks = 3;
    if (!cell.empty()) {
        ++column.filled;
        column.lastCell = cell;
        column.cells.insert(cell);
        if (column.firstCells.size() < rowsOfRemarks) {
            column.firstCells.push_back(cell);
        }
    }
}

void addSheetRow(Sample& sample, const SheetRow& row, std::size_t namedColumns) {
    ++sample.rows;
    const bool isFull = row.filledCells() > 1 && row.filledCells() * 2 >= namedColumns;
    const std::size_t width =
        isFull ? sample.columns.size() : std::min(sample.columns.size(), row.cells.size());
    for (std::size_t index = 0; index < width; ++index) {
        SampleColumn& column = sample.columns[index];
        if (index < row.cells.size() && !row.cells[index].empty()) {
            addCell(column, row.cells[index]);
        } else if (isFull && column.firstGap == 0) {
            column.firstGap = row.line;
        }
    }
}

Sample sampleOfSheet(const Sheet& sheet, std::uint32_t file) {
    const HeaderGuess guess = guessHeader(sheet, file);
    const auto& [separator, header, isSure] = guess;
    const std::uint32_t remarks = countRowsOfRemarks(sheet, guess, file);
    Sample sample;
    sample.isSheet = true;
    sample.name = sheet.name;
    sample.keys.addUnlessEmpty("sheet", sheet.isOfAWorkbook() ? sheet.name : Value());
    if (remarks > 0) {
        sample.keys.add("skip", remarks);
        sample.notices.push_back(
            formatted("skipped the {} under the header of {}, as types or notes",
                      remarks == 1 ? "row" : formatted("{} rows", remarks),
                      cite(sheet.isOfAWorkbook() ? sheet.name : sheet.path.stem().string())));
    }
    for (const std::string& name : header.cells) {
        sample.columns.push_back({name});
    }
    const std::size_t namedColumns = header.filledCells();
    const std::unique_ptr<SheetReader> reader = sheet.read(separator, file);
    while (const SheetRow* row = reader->next()) {
        if (row->number > header.number + remarks && row->cells != header.cells && !hasOnlyDividers(*row)) {
            // A workbook's header ends at its last name, and a note may lie beyond that.
            sample.columns.resize(
                std::max(sample.columns.size(), sheet.isOfAWorkbook() ? row->cells.size() : 0));
            addSheetRow(sample, *row, namedColumns);
        }
    }
    for (std::size_t index = 0; index < sample.columns.size(); ++index) {
        SampleColumn& column = sample.columns[index];
        // Unreal and pandas give the column of row names no name.
        if (column.name.empty() && index == 0 && column.filled * 2 > sample.rows) {
            column.name = keyColumn;
        } else if (column.name.empty() && column.filled > 0) {
            sample.unnamedColumns.push_back(index + 1);
        }
    }
    std::erase_if(sample.columns, [](const SampleColumn& column) { return column.name.empty(); });
    if (!isSure) {
        sample.doubts.push_back(
            formatted("cannot tell whether line {} is the header or an item, and took it for the header; if "
                      "it is an item, add a row that names the columns, such as ID and Name",
                      header.line));
    }
    return sample;
}

class RowSampler {
public:
    explicit RowSampler(const EngineFiles* engine) : engine_(engine) {}

    Sample sampleOf(const Value& rows) {
        for (const Value& row : rows.elements()) {
            addWithin(row, "", 0);
        }
        for (const Member& row : rows.members()) {
            add(row.key, std::string(keyColumn), 0);
            addWithin(row.value, "", 0);
        }
        const auto maps = std::ranges::count_if(rows.elements(), &Value::isMap);
        sample_.rows = static_cast<std::size_t>(maps) + rows.members().size();
        return std::move(sample_);
    }

private:
    void addWithin(const Value& value, const std::string& prefix, int depth) {
        constexpr int deepest = 4;
        if (depth >= deepest) {
            return;
        }
        for (const Member& member : value.members()) {
            add(member.value, prefix + asPointerToken(member.key), depth);
        }
        // The index of a pair such as ["ore", 2] says what the cell means, so only an outer index becomes
        // `*`.
        const bool isPair = prefix.ends_with("*/") || prefix.empty();
        for (std::size_t index = 0; index < value.elements().size() && (!isPair || index < 2); ++index) {
            add(value.elements()[index], prefix + (isPair ? std::to_string(index) : "*"), depth);
        }
    }

    void add(const Value& cell, const std::string& path, int depth) {
        // Unity's list of one number looks like a number of eight digits.
        if (const std::optional<Value> packed = engine_ != nullptr ? unpackUnityNumbers(cell) : std::nullopt;
            packed && mentionsAnyOf(path, "counts amounts quantities")) {
            return add(*packed, path, depth);
        }
        if (indexByPath_.size() >= limits::sheetColumns && !indexByPath_.contains(path) &&
            path != fileColumn) {
            return;
        }
        const auto [found, isNew] = indexByPath_.try_emplace(path, indexByPath_.size());
        SampleColumn& column =
            isNew ? sample_.columns.emplace_back(SampleColumn{path}) : sample_.columns[found->second];
        addCell(column, std::string(trimCell(textOfCell(cell))));
        column.holdsMaps =
            column.holdsMaps || cell.isMap() || std::ranges::any_of(cell.elements(), &Value::isMap);
        column.holdsLists = column.holdsLists || cell.isList();
        column.holdsReferences =
            column.holdsReferences || (engine_ != nullptr && engine_->referenceOf(cell) != nullptr);
        column.filled += !cell.isScalar() && !cell.isEmpty() ? 1U : 0U;
        addWithin(cell, path + '/', depth + 1);
    }

    const EngineFiles* engine_;
    Sample sample_;
    TextMap<std::size_t> indexByPath_;
};

bool isListOfRows(const Value& value) {
    return std::ranges::any_of(value.elements(), &Value::isMap);
}

bool isMapOfRows(const Value& value) {
    const auto isRow = [](const Member& row) {
        return std::ranges::any_of(row.value.members(),
                                   [](const Member& cell) { return cell.value.isScalar(); });
    };
    const auto isOther = [](const Member& row) { return isListOfRows(row.value); };
    const auto isGroup = [&](const Member& row) {
        return !isRow(row) && !row.value.members().empty() && std::ranges::all_of(row.value.members(), isRow);
    };
    const auto rows = std::ranges::count_if(value.members(), isRow);
    return rows > 0 && std::ranges::none_of(value.members(), isOther) &&
           rows > std::ranges::count_if(value.members(), isGroup);
}

/// pandas saves a table as a map of its columns, unless it is told otherwise.
void rejectMapOfColumns(const Value& map) {
    const auto isColumn = [](const Member& column) {
        const auto hasRole = [](const Member& cell) { return roleOfColumn(cell.key).has_value(); };
        return column.value.isMap() && std::ranges::none_of(column.value.members(), hasRole);
    };
    const auto isSure = [](const Member& column) { return isSureColumnName(column.key, false); };
    if (std::ranges::any_of(map.members(), isSure) && std::ranges::all_of(map.members(), isColumn)) {
        failAt(map.position(),
               "this is a map of columns, not of rows; export it as a list of records, or as CSV");
    }
}

void findRows(const Value& value, const std::string& pointer, std::vector<Sample>& samples) {
    if (isListOfRows(value) || isMapOfRows(value)) {
        rejectMapOfColumns(value);
        Sample& sample = samples.emplace_back(sampleOfRows(value, nullptr));
        sample.keys.addUnlessEmpty("at", pointer.empty() ? Value() : pointer);
        sample.name = pointer.substr(pointer.rfind('/') + 1);
        return;
    }
    for (const Member& member : value.members()) {
        findRows(member.value, pointer + '/' + asPointerToken(member.key), samples);
    }
}

}  // namespace

const SampleColumn* Sample::find(std::string_view wanted) const {
    const auto found = std::ranges::find(columns, wanted, &SampleColumn::name);
    return found != columns.end() ? &*found : nullptr;
}

bool SampleColumn::holdsOnlyNumbers() const {
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(cells, isNumberCell));
    const auto nones = static_cast<std::size_t>(std::ranges::count_if(cells, meansNone));
    return numbers > 0 && numbers + nones >= cells.size() && !holdsReferences;
}

bool Sample::hasKnownColumn() const {
    return std::ranges::any_of(columns, [](const SampleColumn& column) {
        return column.name == keyColumn || roleOfColumn(column.name) || stackColumnNameOf(column.name);
    });
}

Sample sampleOfRows(const Value& rows, const EngineFiles* engine) {
    return RowSampler(engine).sampleOf(rows);
}

std::vector<Sample> samplesOf(GameFiles& game, const SourceFile& file, const Value& keys) {
    const std::uint32_t number = game.documents.registerFile(file.path);
    std::vector<Sample> samples;
    const Sheets sheets = isSheetFile(file.kind()) ? game.sheetsOf(file) : Sheets();
    Words leftOut;
    for (const std::shared_ptr<const Sheet>& sheet : sheets) {
        try {
            samples.push_back(sampleOfSheet(*sheet, game.documents.registerFile(file.path, "", sheet->name)));
        } catch (const DocumentError& error) {
            // A workbook may have sheets of notes and sums beside its tables. An error without a line is
            // damage.
            if (sheets.size() == 1 || error.position().line == 0) {
                throw;
            }
            leftOut.push_back(formatted("left out the sheet {}, which has no header", cite(sheet->name)));
        }
    }
    if (sheets.empty()) {
        findRows(game.documentOf(file), "", samples);
    }
    std::erase_if(samples, [](const Sample& sample) { return sample.columns.empty(); });
    const bool hasKnownTable = std::ranges::any_of(samples, &Sample::hasKnownColumn);
    for (Sample& sample : samples) {
        const bool isOneOfSheets = sheets.size() > 1;
        sample.isAside = hasKnownTable && (!sample.hasKnownColumn() || (isOneOfSheets && sample.rows == 0));
        sample.label =
            keys["file"].text() + (isOneOfSheets                ? ", sheet " + cite(sample.name)
                                   : sample.keys["at"].isText() ? " at " + cite(sample.keys["at"].text())
                                                                : "");
        // The only sheet of a workbook is often called `Sheet1`.
        sample.name = sample.name.empty() || sheets.size() == 1 ? file.path.stem().string() : sample.name;
        sample.keys = Value(keys).addAll(sample.keys);
        std::ranges::move(std::exchange(leftOut, {}), std::back_inserter(sample.notices));
    }
    if (samples.empty()) {
        failAt({number, 1, 1},
               "there are no rows in it; a source has a header and rows, or a list or a map of maps");
    }
    if (samples.size() > limits::importedTables) {
        failAt({number, 1, 1},
               "its lists and maps of rows pass the limit of {}; write its source by hand, with `at`",
               limits::importedTables);
    }
    return samples;
}

}  // namespace satchel::core
