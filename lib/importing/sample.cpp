#include "importing/sample.hpp"

#include <algorithm>

#include "importing/column_roles.hpp"
#include "sources/cells.hpp"
#include "sources/rows.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {
namespace {

void addCell(SampleColumn& column, const std::string& cell) {
    constexpr std::size_t rowsOfRemarks = 3;
    if (!cell.empty()) {
        column.cells.insert(cell);
        if (column.firstCells.size() < rowsOfRemarks) {
            column.firstCells.push_back(cell);
        }
    }
}

/// The first of the rows that have the most names of columns in them.
std::pair<char, SheetRow> likeliestHeader(const std::string& text, std::uint32_t file) {
    std::pair<char, SheetRow> best;
    std::pair<std::size_t, std::size_t> bestScore;
    for (const char separator : sheetSeparators) {
        try {
            SheetReader reader(text, separator, file);
            for (const SheetRow* row = reader.next();
                 row != nullptr && row->line <= limits::rowsAboveHeader + 1; row = reader.next()) {
                std::set<ColumnRole> roles;
                for (const std::string& cell : row->cells) {
                    if (const auto match = roleOfColumn(cell)) {
                        roles.insert(match->role);
                    }
                }
                const std::pair score(
                    roles.size(),
                    row->cells.size() - static_cast<std::size_t>(std::ranges::count(row->cells, "")));
                // Further down, a row of data may have a word such as Armor in it.
                if (bestScore.second < 2 ? score > bestScore
                                         : score.first > std::max<std::size_t>(bestScore.first, 1)) {
                    bestScore = score;
                    best = {separator, *row};
                }
            }
        } catch (const DocumentError&) {
            // With another separator than its own, any sheet may be ill-formed.
            continue;
        }
    }
    return best;
}

Sample sampleOfSheet(const std::string& text, std::uint32_t file) {
    const auto [separator, header] = likeliestHeader(text, file);
    Sample sample;
    for (const std::string& name : header.cells) {
        sample.columns.push_back({name});
    }
    SheetReader reader(text, header.cells.empty() ? ',' : separator, file);
    while (const SheetRow* row = reader.next()) {
        for (std::size_t index = 0;
             row->line > header.line && index < std::min(row->cells.size(), header.cells.size()); ++index) {
            addCell(sample.columns[index], row->cells[index]);
        }
    }
    std::erase_if(sample.columns, [](const SampleColumn& column) { return column.name.empty(); });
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

void findRows(const Value& value, const std::string& pointer, std::vector<Sample>& samples) {
    if (isListOfRows(value) || isMapOfRows(value)) {
        samples.push_back(RowSampler().sampleOf(value, pointer));
        return;
    }
    for (const Member& member : value.members()) {
        findRows(member.value, pointer + '/' + asPointerToken(member.key), samples);
    }
}

}  // namespace

const SampleColumn* Sample::find(std::string_view name) const {
    const auto found = std::ranges::find(columns, name, &SampleColumn::name);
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
