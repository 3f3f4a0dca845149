#include <algorithm>
#include <set>
#include <utility>
#include "base/numbers.hpp"
#include "sources/cell_marks.hpp"
#include "sources/rows.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

struct Header {
    char separator = ',';
    SheetRow row;
    /// For each column that the source names, its index in the row, if the row has it.
    std::vector<std::optional<std::size_t>> indexes;

    std::ptrdiff_t found() const {
        return std::ranges::count_if(indexes, [](const auto& index) { return index.has_value(); });
    }
    bool isComplete() const { return !indexes.empty() && found() == std::ssize(indexes); }
    std::size_t filled() const { return row.filledCells(); }

    bool isBetterThan(const Header& other) const {
        if (isComplete() && other.isComplete() && row.line != other.row.line) {
            return row.line < other.row.line;
        }
        return std::pair(found(), filled()) > std::pair(other.found(), other.filled());
    }
};

bool hasDecimalComma(std::string_view text) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    for (std::size_t at = text.find(',', 1); at < text.size() - 1; at = text.find(',', at + 1)) {
        if (isDigit(text[at - 1]) && isDigit(text[at + 1])) {
            return true;
        }
    }
    return false;
}

class SheetRows final : public Rows {
public:
    SheetRows(Documents& documents, const SourceFile& file, std::span<const ColumnName> columns,
              SourceFaults& faults)
        : text_(file.text), file_(documents.registerFile(file.path)), faults_(faults) {
        for (const ColumnName& column : columns) {
            indexByName_.emplace(foldColumnName(column.name), indexByName_.size());
        }
        for (const char separator : possibleSeparators(text_)) {
            lookForHeader(separator);
        }
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (header_.indexes.empty() || !header_.indexes[column]) {
                failOnMissing(columns[column], file.path);
            }
            files_.push_back(registerColumn(documents, file, *header_.indexes[column]));
        }
        hasSeveralColumns_ = header_.filled() > 1;
        rejectTwins();
        findUnmappedStacks(documents, file, columns);
    }

    NumberStyle numberStyle() const override {
        const char separator = header_.separator;
        return {separator != ',', separator == ';' || (separator != ',' && hasDecimalComma(text_))};
    }

    void forEach(const Visit& visit) override {
        SheetReader reader(text_, header_.separator, file_);
        std::vector<SheetRow> above;
        std::vector<std::uint32_t> widerLines;
        bool hasRowAsWideAsHeader = false;
        while (const SheetRow* row = reader.next()) {
            if (row->line < header_.row.line) {
                above.push_back(*row);
            }
            if (row->line <= header_.row.line || repeatsHeader(*row) || !visit(cutDown(*row))) {
                continue;
            }
            visitDataAbove(std::exchange(above, {}), *row, visit);
            hasRowAsWideAsHeader = hasRowAsWideAsHeader || row->cells.size() == header_.row.cells.size();
            if (row->cells.size() > header_.row.cells.size() && !reportsExtraCell(*row) &&
                row->filledCells() > 1) {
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
    /// A column that the source does not name, but that is numbered like the source's stack columns.
    struct UnmappedColumn {
        std::size_t index;
        std::uint32_t file;
    };

    /// Registers the column as a file, and returns the file number by which positions in messages name the
    /// column.
    std::uint32_t registerColumn(Documents& documents, const SourceFile& file, std::size_t index) const {
        const std::string& name = header_.row.cells[index];
        return documents.registerFile(file.path, name.empty() ? "the first column" : "column " + cite(name));
    }

    void findUnmappedStacks(Documents& documents, const SourceFile& file,
                            std::span<const ColumnName> columns) {
        std::set<std::string> numberings;
        for (const ColumnName& column : columns) {
            if (column.namesStack) {
                numberings.insert(numberingOf(column.name));
            }
        }
        numberings.erase("");
        for (std::size_t index = 0; index < header_.row.cells.size(); ++index) {
            const std::string& name = header_.row.cells[index];
            if (numberings.contains(numberingOf(name)) && !indexByName_.contains(foldColumnName(name))) {
                unmapped_.push_back({index, registerColumn(documents, file, index)});
            }
        }
    }

    static Value cellOf(const SheetRow& row, std::size_t index, std::uint32_t file) {
        Value cell =
            index < row.cells.size() && !row.cells[index].empty() ? Value(row.cells[index]) : Value();
        cell.at({file, row.line, static_cast<std::uint32_t>(index + 1)});
        return cell;
    }

    Row& cutDown(const SheetRow& row) {
        row_.cells.clear();
        for (std::size_t column = 0; column < files_.size(); ++column) {
            row_.cells.push_back(cellOf(row, *header_.indexes[column], files_[column]));
        }
        row_.unmappedStacks.clear();
        for (const auto& [index, file] : unmapped_) {
            row_.unmappedStacks.push_back({header_.row.cells[index], cellOf(row, index, file)});
        }
        row_.hasOneCell = hasSeveralColumns_ && row.filledCells() == 1;
        row_.fault.reset();
        return row_;
    }

    /// Whether the row repeats the header. Throws DocumentError for a second header that has the columns in
    /// other places.
    bool repeatsHeader(const SheetRow& row) const {
        if (row.cells == header_.row.cells) {
            return true;
        }
        const auto isName = [&](const std::string& cell) {
            return indexByName_.contains(foldColumnName(cell));
        };
        // If the source names only one column, a matching cell may just be an item of that name.
        const auto isWhole = [](const std::string& cell) { return parseDigits(cell).has_value(); };
        if (files_.size() < 2 || std::ranges::any_of(row.cells, isWhole) ||
            std::ranges::none_of(row.cells, isName)) {
            return false;
        }
        const Header second = asHeader(row, header_.separator);
        if (second.isComplete() && second.indexes != header_.indexes) {
            failAt({file_, row.line, 1},
                   "this is a second header, with its columns in other places than on line {}; give each "
                   "table a file of its own",
                   header_.row.line);
        }
        return second.isComplete();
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
                (numbers + texts) * 2 > header_.filled()) {
                cutDown(row).fault = {
                    {file_, row.line, 1},
                    formatted("this row looks like data, but lies above the header on line {}; move it down, "
                              "or list its id under `blank` to skip it",
                              header_.row.line)};
                visit(row_);
            }
        }
    }

    Header asHeader(const SheetRow& row, char separator) const {
        Header header{separator, row, std::vector<std::optional<std::size_t>>(indexByName_.size())};
        for (std::size_t index = row.cells.size(); index-- > 0;) {
            const bool isKey = index == 0 && row.cells[index].empty() && header.filled() > 0;
            const auto named = indexByName_.find(foldColumnName(isKey ? keyColumn : row.cells[index]));
            if (named != indexByName_.end()) {
                header.indexes[named->second] = index;
            }
        }
        return header;
    }

    void lookForHeader(char separator) {
        try {
            SheetReader reader(text_, separator, file_);
            const SheetRow* row = reader.next();
            for (std::size_t above = 0; row != nullptr && above <= limits::rowsAboveHeader;
                 ++above, row = reader.next()) {
                const Header candidate = asHeader(*row, separator);
                header_ = candidate.isBetterThan(header_) ? candidate : header_;
                if (candidate.isComplete()) {
                    return;
                }
            }
        } catch (const DocumentError& error) {
            // A sheet may be ill-formed when it is read with the wrong separator, so the error is only kept
            // for later.
            unreadable_ =
                !unreadable_ || error.position().line > unreadable_->position().line ? error : unreadable_;
        }
    }

    [[noreturn]] void failOnMissing(const ColumnName& column, const std::filesystem::path& path) const {
        if (header_.found() == 0 && header_.filled() < 2 && unreadable_) {
            throw DocumentError(*unreadable_);
        }
        if (column.name == keyColumn) {
            failAt(column.position, "{} has no {}, which in a sheet is a first column without a name",
                   path.string(), keyColumn);
        }
        Words names = header_.row.cells;
        std::erase(names, "");
        const std::string hint = didYouMean(column.name, names);
        std::ranges::transform(names, names.begin(), cite);
        failAt(column.position, "{} has no column {}{}", path.string(), cite(column.name),
               !hint.empty()          ? hint
               : names.empty()        ? "; it is empty"
               : header_.found() == 0 ? formatted("; nor has any row within the limit of {} above a header",
                                                  limits::rowsAboveHeader) +
                                            ", and the fullest has " + listInProse(names, "and")
                                      : formatted("; its header, on line {}, has {}", header_.row.line,
                                                  listInProse(names, "and")));
    }

    void rejectTwins() const {
        for (std::size_t index = 0; index < header_.row.cells.size(); ++index) {
            const auto named = indexByName_.find(foldColumnName(header_.row.cells[index]));
            if (named != indexByName_.end() && header_.indexes[named->second] != index) {
                failAt({file_, header_.row.line, static_cast<std::uint32_t>(index + 1)},
                       "columns {} and {} are both called {}; rename one",
                       *header_.indexes[named->second] + 1, index + 1, cite(header_.row.cells[index]));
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

    std::string_view text_;
    std::uint32_t file_;
    SourceFaults& faults_;
    TextMap<std::size_t> indexByName_;
    Header header_;
    bool hasSeveralColumns_ = false;
    std::optional<DocumentError> unreadable_;
    /// The file number of each column, for the positions of its cells.
    std::vector<std::uint32_t> files_;
    std::vector<UnmappedColumn> unmapped_;
    Row row_;
};

}  // namespace

std::unique_ptr<Rows> rowsOfSheet(Documents& documents, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults) {
    return std::make_unique<SheetRows>(documents, file, columns, faults);
}

}  // namespace satchel::core
