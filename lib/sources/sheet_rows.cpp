#include <algorithm>
#include "sources/rows.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

struct Header {
    char separator = ',';
    SheetRow row;
    /// For each column that is named, its index in the row, if it is there.
    std::vector<std::optional<std::size_t>> indexes;

    std::ptrdiff_t found() const {
        return std::ranges::count_if(indexes, [](const auto& index) { return index.has_value(); });
    }
    bool isComplete() const { return !indexes.empty() && found() == std::ssize(indexes); }
    std::ptrdiff_t filled() const { return std::ssize(row.cells) - std::ranges::count(row.cells, ""); }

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
        for (const char separator : sheetSeparators) {
            lookForHeader(separator);
        }
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (header_.indexes.empty() || !header_.indexes[column]) {
                failOnMissing(columns[column], file.path);
            }
            files_.push_back(documents.registerFile(
                file.path, "column " + cite(header_.row.cells[*header_.indexes[column]])));
        }
        rejectTwins();
    }

    NumberStyle numberStyle() const override {
        return {header_.separator != ',',
                header_.separator == ';' || (header_.separator == '\t' && hasDecimalComma(text_))};
    }

    void forEach(const Visit& visit) override {
        SheetReader reader(text_, header_.separator, file_);
        std::vector<Value> cells(files_.size());
        std::vector<std::uint32_t> widerLines;
        bool hasRowAsWideAsHeader = false;
        while (const SheetRow* row = reader.next()) {
            if (row->line <= header_.row.line || row->cells == header_.row.cells) {
                continue;
            }
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const std::size_t index = *header_.indexes[column];
                cells[column] = index < row->cells.size() && !row->cells[index].empty()
                                    ? Value(row->cells[index])
                                    : Value();
                cells[column].at({files_[column], row->line, static_cast<std::uint32_t>(index + 1)});
            }
            if (!visit(cells)) {
                continue;
            }
            hasRowAsWideAsHeader = hasRowAsWideAsHeader || row->cells.size() == header_.row.cells.size();
            if (row->cells.size() > header_.row.cells.size() && !reportsExtraCell(*row)) {
                widerLines.push_back(row->line);
            }
        }
        // Where all rows end in a spare separator, none has slipped.
        if (hasRowAsWideAsHeader) {
            for (const std::uint32_t line : widerLines) {
                faults_.warnings.push_back(
                    {{file_, line, 1},
                     "this row has more cells than the header and the other rows; if a "
                     "cell has the separator in it, put that cell in quotes"});
            }
        }
    }

private:
    void lookForHeader(char separator) {
        try {
            SheetReader reader(text_, separator, file_);
            const SheetRow* row = reader.next();
            for (std::size_t above = 0; row != nullptr && above <= limits::rowsAboveHeader;
                 ++above, row = reader.next()) {
                Header candidate{separator, *row,
                                 std::vector<std::optional<std::size_t>>(indexByName_.size())};
                for (std::size_t index = row->cells.size(); index-- > 0;) {
                    if (const auto named = indexByName_.find(foldColumnName(row->cells[index]));
                        named != indexByName_.end()) {
                        candidate.indexes[named->second] = index;
                    }
                }
                header_ = candidate.isBetterThan(header_) ? candidate : header_;
                if (candidate.isComplete()) {
                    return;
                }
            }
        } catch (const DocumentError& error) {
            // With another separator than its own, any sheet may be ill-formed.
            unreadable_ =
                !unreadable_ || error.position().line > unreadable_->position().line ? error : unreadable_;
        }
    }

    [[noreturn]] void failOnMissing(const ColumnName& column, const std::filesystem::path& path) const {
        if (header_.found() == 0 && header_.filled() < 2 && unreadable_) {
            throw DocumentError(*unreadable_);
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
    std::optional<DocumentError> unreadable_;
    /// For the positions of each column's cells.
    std::vector<std::uint32_t> files_;
};

}  // namespace

std::string foldColumnName(std::string_view name) {
    // A header may be wrapped over two lines.
    std::string folded = foldCase(trimCell(name));
    std::ranges::replace(folded, '\n', ' ');
    folded.erase(std::unique(folded.begin(), folded.end(),
                             [](char one, char next) { return one == ' ' && next == ' '; }),
                 folded.end());
    return folded;
}

std::unique_ptr<Rows> rowsOfSheet(Documents& documents, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults) {
    return std::make_unique<SheetRows>(documents, file, columns, faults);
}

}  // namespace satchel::core
