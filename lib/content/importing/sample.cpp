#include "importing/sample.hpp"

#include <algorithm>

#include "importing/column_roles.hpp"
#include "importing/header_guess.hpp"
#include "sources/cells.hpp"
#include "sources/rows.hpp"
#include "sources/sheet_reader.hpp"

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

Sample sampleOfSheet(const std::string& text, std::uint32_t file) {
    const auto [separator, header, isSure] = guessHeader(text, file);
    Sample sample;
    sample.isSheet = true;
    for (const std::string& name : header.cells) {
        sample.columns.push_back({name});
    }
    const std::size_t namedColumns = header.filledCells();
    SheetReader reader(text, separator, file);
    while (const SheetRow* row = reader.next()) {
        if (row->line > header.line && row->cells != header.cells && !hasOnlyDividers(*row)) {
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
                      "it is an item, "
                      "add a row that names the columns, such as ID and Name",
                      header.line));
    }
    return sample;
}

std::string asPointerToken(const std::string& key) {
    std::string token;
    for (const char letter : key) {
        token += letter == '~' ? "~0" : letter == '/' ? "~1" : std::string(1, letter);
    }
    return token;
}

class RowSampler {
public:
    Sample sampleOf(const Value& rows, const std::string& pointer) {
        sample_.at = pointer;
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
        constexpr int deepest = 3;
        if (depth >= deepest) {
            return;
        }
        for (const Member& member : value.members()) {
            add(member.value, prefix + asPointerToken(member.key), depth);
        }
        for (std::size_t index = 0; index < std::min(value.elements().size(), limits::recipeParts); ++index) {
            if (value.elements()[index].isMap()) {
                add(value.elements()[index], prefix + std::to_string(index), depth);
            }
        }
    }

    void add(const Value& cell, const std::string& path, int depth) {
        if (indexByPath_.size() == limits::sheetColumns && !indexByPath_.contains(path)) {
            return;
        }
        const auto [found, isNew] = indexByPath_.try_emplace(path, indexByPath_.size());
        SampleColumn& column =
            isNew ? sample_.columns.emplace_back(SampleColumn{path}) : sample_.columns[found->second];
        addCell(column, std::string(trimCell(textOfCell(cell))));
        column.holdsMaps =
            column.holdsMaps || cell.isMap() || std::ranges::any_of(cell.elements(), &Value::isMap);
        column.holdsLists = column.holdsLists || cell.isList();
        column.longestList =
            std::max(column.longestList, std::min(cell.elements().size(), limits::recipeParts));
        column.filled += !cell.isScalar() && !cell.isEmpty() ? 1U : 0U;
        addWithin(cell, path + '/', depth + 1);
    }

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
        samples.push_back(RowSampler().sampleOf(value, pointer));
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

std::vector<Sample> samplesOf(Documents& documents, const SourceFile& file) {
    const std::uint32_t number = documents.registerFile(file.path);
    std::vector<Sample> samples;
    if (file.isSheet()) {
        samples.push_back(sampleOfSheet(file.text, number));
    } else {
        findRows(documents.parse(file.text, file.path), "", samples);
    }
    std::erase_if(samples, [](const Sample& sample) { return sample.columns.empty(); });
    const auto hasKnownColumn = [](const Sample& sample) {
        return std::ranges::any_of(sample.columns, [](const SampleColumn& column) {
            return column.name == keyColumn || roleOfColumn(column.name) || stackColumnNameOf(column.name);
        });
    };
    const bool hasKnownTable = std::ranges::any_of(samples, hasKnownColumn);
    for (Sample& sample : samples) {
        sample.isAside = hasKnownTable && !hasKnownColumn(sample);
        sample.name =
            sample.at.empty() ? file.path.stem().string() : sample.at.substr(sample.at.rfind('/') + 1);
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
