#include <algorithm>
#include <set>
#include <utility>
#include "base/numbers.hpp"
#include "sources/cell_marks.hpp"
#include "sources/rows.hpp"
#include "sources/second_header.hpp"
#include "sources/sheet_header.hpp"

namespace satchel::core {

namespace {

class SheetRows final : public Rows {
public:
    SheetRows(GameFiles& game, const SourceSpec& source, const SourceFile& file,
              std::span<const ColumnName> columns, SourceFaults& faults)
        : documents_(game.documents),
          columns_(columns),
          finder_(columns),
          skip_(static_cast<std::uint32_t>(source.skip)),
          faults_(faults) {
        chooseSheet(game.sheetsOf(file), source);
        file_ = documents_.registerFile(sheet_->path, "", sheet_->name);
        for (const std::vector<HeaderCell>& places : header_.places) {
            for (const HeaderCell& place : places) {
                registerColumn(place.index);
            }
        }
        hasSeveralColumns_ = header_.row.filledCells() > 1;
        rejectTwins();
        findUnmappedStacks();
        findCountsWithoutItems();
    }

    NumberStyle numberStyle() const override { return sheet_->numberStyle(header_.separator); }

    void forEach(const Visit& visit) override {
        const std::unique_ptr<SheetReader> reader = sheet_->read(header_.separator, file_);
        std::vector<SheetRow> above;
        std::vector<std::uint32_t> widerLines;
        bool hasRowAsWideAsHeader = false;
        SecondHeaderDetector detector(header_.row);
        std::uint32_t lastDataRow = header_.row.number + skip_;
        std::uint32_t lastDistance = 1;
        while (const SheetRow* row = reader->next()) {
            if (row->line < header_.row.line) {
                above.push_back(*row);
            }
            if (row->number <= header_.row.number + skip_ || repeatsHeader(*row)) {
                continue;
            }
            // Some programs write an empty line after every row, so only a wider distance is a gap.
            const std::uint32_t distance = row->number - lastDataRow;
            cutDown(*row).followsGap = distance > lastDistance;
            row_.signsOfHeader = detector.signsIn(*row);
            if (!visit(row_)) {
                continue;
            }
            detector.learnFrom(*row);
            lastDataRow = row->number;
            lastDistance = row_.hasOneCell ? lastDistance : distance;
            visitDataAbove(std::exchange(above, {}), *row, visit);
            hasRowAsWideAsHeader = hasRowAsWideAsHeader || row->cells.size() == header_.row.cells.size();
            // A workbook has no separators, so none of its cells can have shifted.
            if (!sheet_->isOfAWorkbook() && row->cells.size() > header_.row.cells.size() &&
                !reportsExtraCell(*row) && row->filledCells() > 1) {
                widerLines.push_back(row->line);
            }
        }
        // If every row ends in a spare separator, no row's cells have shifted, so there is no error.
        if (hasRowAsWideAsHeader) {
            for (const std::uint32_t line : widerLines) {
                faults_.errors.push_back(
                    {{file_, line, 1},
                     "this row has more cells than the header and the other rows; if a cell has the "
                     "separator in it, put that cell in quotes, and otherwise remove the row's last "
                     "separator"});
            }
        }
    }

private:
    void chooseSheet(const Sheets& sheets, const SourceSpec& source) {
        const std::string path = sheets.front()->path.generic_string();
        Words names;
        Words complete;
        for (const std::shared_ptr<const Sheet>& sheet : sheets) {
            names.push_back(cite(sheet->name));
            if (!source.sheet.empty() && foldColumnName(sheet->name) != foldColumnName(source.sheet)) {
                continue;
            }
            SheetHeader header = finder_.find(*sheet, documents_.registerFile(sheet->path, "", sheet->name));
            if (header.isComplete) {
                complete.push_back(names.back());
            }
            if (!sheet_ || header.found > header_.found) {
                sheet_ = sheet;
                header_ = std::move(header);
            }
        }
        if (!sheet_) {
            failAt(source.written["sheet"].position(), "{} has no sheet {}; it has {}", path,
                   cite(source.sheet), listInProse(names, "and"));
        }
        if (complete.size() > 1) {
            failAt(source.written["file"].position(),
                   "the sheets {} of {} all have the source's columns; name one with `sheet`, and give each "
                   "other one a source of its own",
                   listInProse(complete, "and"), path);
        }
        if (!header_.isComplete) {
            finder_.failOnMissing(header_, *sheet_);
        }
    }

    /// Registers the column as a file, so that the positions of its cells name the column in messages.
    void registerColumn(std::size_t index) {
        const std::string& name = header_.row.cells[index];
        fileOfColumn_.resize(header_.row.cells.size());
        fileOfColumn_[index] = documents_.registerFile(
            sheet_->path, name.empty() ? "the first column" : "column " + cite(name), sheet_->name);
    }

    /// Finds the columns that the source does not name, but that are numbered like its columns of stacks.
    void findUnmappedStacks() {
        std::set<std::string> numberings;
        for (const ColumnName& column : columns_) {
            if (column.namesStack) {
                numberings.insert(numberingOf(column.name));
            }
        }
        numberings.erase("");
        for (std::size_t index = 0; index < fileOfColumn_.size(); ++index) {
            if (fileOfColumn_[index] == 0 && numberings.contains(numberingOf(header_.row.cells[index]))) {
                registerColumn(index);
                unmapped_.push_back(index);
            }
        }
    }

    /// A column such as `Count 2` is lost if the sheet has no `Item 2`.
    void findCountsWithoutItems() {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            std::set<std::optional<std::string>> ofItems;
            for (const std::size_t partner : columns_[column].partners) {
                for (const HeaderCell& place :
                     columns_[partner].namesStack ? header_.places[partner] : std::vector<HeaderCell>()) {
                    ofItems.insert(place.match);
                }
            }
            for (const HeaderCell& place : header_.places[column]) {
                if (!ofItems.empty() && !ofItems.contains(place.match) && place.match &&
                    (place.match->empty() || parseDigits(*place.match))) {
                    unmapped_.push_back(place.index);
                }
            }
        }
    }

    Value cellOf(const SheetRow& row, std::size_t index) const {
        Value cell =
            index < row.cells.size() && !row.cells[index].empty() ? Value(row.cells[index]) : Value();
        cell.at({fileOfColumn_[index], row.line, static_cast<std::uint32_t>(index + 1)});
        return cell;
    }

    Value cellOfColumn(const SheetRow& row, std::size_t column) const {
        const std::vector<HeaderCell>& places = header_.places[column];
        if (places.empty()) {
            return (columns_[column].name == fileColumn ? Value(sheet_->path.stem().string()) : Value())
                .at({file_, row.line, 1});
        }
        if (!places.front().match) {
            return cellOf(row, places.front().index);
        }
        Value::Map matches;
        for (const HeaderCell& place : places) {
            matches.push_back({place.match.value_or(""), cellOf(row, place.index)});
        }
        return cellOfMatches(std::move(matches),
                             {file_, row.line, static_cast<std::uint32_t>(places.front().index + 1)});
    }

    Row& cutDown(const SheetRow& row) {
        row_.cells.clear();
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            row_.cells.push_back(cellOfColumn(row, column));
        }
        row_.unmappedStacks.clear();
        for (const std::size_t index : unmapped_) {
            row_.unmappedStacks.push_back({header_.row.cells[index], cellOf(row, index)});
        }
        row_.hasOneCell = hasSeveralColumns_ && row.filledCells() == 1;
        row_.signsOfHeader.reset();
        row_.fault.reset();
        return row_;
    }

    /// Whether the row repeats the header or is empty. Throws DocumentError for a second header that has the
    /// columns in other places.
    bool repeatsHeader(const SheetRow& row) const {
        if (row.cells == header_.row.cells || row.filledCells() == 0) {
            return true;
        }
        const auto isName = [&](const std::string& cell) { return finder_.columnCalled(cell).has_value(); };
        // If the source names only one column, a matching cell may just be an item of that name.
        const auto isWhole = [](const std::string& cell) { return parseDigits(cell).has_value(); };
        if (finder_.wanted() < 2 || std::ranges::any_of(row.cells, isWhole) ||
            std::ranges::none_of(row.cells, isName)) {
            return false;
        }
        const SheetHeader second = finder_.asHeader(row, header_.separator);
        if (second.isComplete && second.places != header_.places) {
            failAt({file_, row.line, 1},
                   "this is a second header, with its columns in other places than on line {}; give each "
                   "table a file of its own",
                   header_.row.line);
        }
        return second.isComplete;
    }

    /// Reports data rows above the header, where sorting a sheet together with its header may move them.
    /// Unlike a title or a note, such a row fills most of the columns, and has numbers in the same columns as
    /// the first row under the header.
    void visitDataAbove(const std::vector<SheetRow>& above, const SheetRow& firstBelow, const Visit& visit) {
        for (const SheetRow& row : above) {
            std::size_t numbers = 0;
            std::size_t texts = 0;
            for (std::size_t index = 0; index < std::min(row.cells.size(), firstBelow.cells.size());
                 ++index) {
                const bool isNumber = isNumberCell(row.cells[index]);
                if (!row.cells[index].empty() && isNumber == isNumberCell(firstBelow.cells[index])) {
                    ++(isNumber ? numbers : texts);
                }
            }
            if (numbers > 0 && texts > 0 && numbers + texts >= 3 &&
                (numbers + texts) * 2 > header_.row.filledCells()) {
                cutDown(row).fault = {
                    {file_, row.line, 1},
                    formatted("this row looks like data, but lies above the header on line {}; move it down, "
                              "or list its id under `blank` to skip it",
                              header_.row.line)};
                visit(row_);
            }
        }
    }

    void rejectTwins() const {
        TextMap<std::size_t> firstByName;
        for (std::size_t index = 0; index < fileOfColumn_.size(); ++index) {
            const std::string& name = header_.row.cells[index];
            const auto [first, isNew] = firstByName.try_emplace(foldColumnName(name), index);
            if (!isNew && !name.empty() && fileOfColumn_[first->second] != 0) {
                failAt({file_, header_.row.line, static_cast<std::uint32_t>(index + 1)},
                       "columns {} and {} are both called {}; rename one", first->second + 1, index + 1,
                       cite(name));
            }
        }
    }

    bool reportsExtraCell(const SheetRow& row) {
        const std::size_t width = header_.row.cells.size();
        const auto extra =
            std::find_if(row.cells.begin() + static_cast<std::ptrdiff_t>(width), row.cells.end(),
                         [](const std::string& cell) { return !cell.empty(); });
        if (extra != row.cells.end()) {
            faults_.errors.push_back(
                {{file_, row.line, static_cast<std::uint32_t>(extra - row.cells.begin() + 1)},
                 formatted("{} lies past the header's {} columns; if a cell has the separator in it, put "
                           "that cell in quotes",
                           cite(*extra), width)});
        }
        return extra != row.cells.end();
    }

    Documents& documents_;
    std::span<const ColumnName> columns_;
    HeaderFinder finder_;
    std::uint32_t skip_;
    SourceFaults& faults_;
    std::shared_ptr<const Sheet> sheet_;
    std::uint32_t file_ = 0;
    SheetHeader header_;
    bool hasSeveralColumns_ = false;
    /// For each column of the header, the file number of its cells, or 0 if the source does not look at it.
    std::vector<std::uint32_t> fileOfColumn_;
    std::vector<std::size_t> unmapped_;
    Row row_;
};

}  // namespace

std::unique_ptr<Rows> rowsOfSheet(GameFiles& game, const SourceSpec& source, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults) {
    return std::make_unique<SheetRows>(game, source, file, columns, faults);
}

}  // namespace satchel::core
