#include "sources/sheet_header.hpp"

#include <algorithm>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "formats/engine_file.hpp"

namespace satchel::core {

namespace {

bool isBetterHeader(const SheetHeader& one, const SheetHeader& other) {
    if (one.isComplete && other.isComplete && one.row.line != other.row.line) {
        return one.row.line < other.row.line;
    }
    return std::pair(one.found, one.row.filledCells()) > std::pair(other.found, other.row.filledCells());
}

bool isInHeader(const ColumnName& column) {
    return column.name != starColumn && column.name != fileColumn;
}

}  // namespace

HeaderFinder::HeaderFinder(std::span<const ColumnName> columns) : columns_(columns) {
    for (const ColumnName& column : columns) {
        foldedNames_.push_back(foldColumnName(column.name));
        if (isInHeader(column)) {
            indexByName_.emplace(foldedNames_.back(), foldedNames_.size() - 1);
        }
    }
}

std::optional<std::size_t> HeaderFinder::columnCalled(std::string_view name) const {
    const auto found = indexByName_.find(foldColumnName(name));
    return found != indexByName_.end() ? std::optional(found->second) : std::nullopt;
}

SheetHeader HeaderFinder::asHeader(const SheetRow& row, char separator) const {
    SheetHeader header{separator, row, std::vector<std::vector<HeaderCell>>(columns_.size())};
    for (std::size_t index = row.cells.size(); index-- > 0;) {
        const bool isKey = index == 0 && row.cells[index].empty() && row.filledCells() > 0;
        if (const std::optional<std::size_t> column = columnCalled(isKey ? keyColumn : row.cells[index])) {
            header.places[*column] = {{index}};
        }
    }
    // `Cost Wood` and `Bonus wood` have the same match, which is spelt as the first of them.
    TextMap<std::string> spellings;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        std::vector<HeaderCell>& places = header.places[column];
        const bool isPattern = columns_[column].hasStar() && isInHeader(columns_[column]) && places.empty();
        for (std::size_t index = 0; isPattern && index < row.cells.size(); ++index) {
            if (const std::optional<std::string> match =
                    matchStar(foldedNames_[column], row.cells[index], foldedNames_)) {
                places.push_back({index, spellings.try_emplace(foldCase(*match), *match).first->second});
            }
        }
        header.found += places.empty() ? 0U : 1U;
    }
    header.isComplete = header.found == wanted() && row.filledCells() > 0;
    return header;
}

SheetHeader HeaderFinder::find(const Sheet& sheet, std::uint32_t file) const {
    SheetHeader best;
    std::optional<DocumentError> unreadable;
    for (const char separator : sheet.possibleSeparators()) {
        const std::unique_ptr<SheetReader> reader = sheet.read(separator, file);
        try {
            for (const SheetRow* row = reader->next(); row != nullptr; row = reader->next()) {
                const SheetHeader candidate = asHeader(*row, separator);
                best = isBetterHeader(candidate, best) ? candidate : best;
                if (candidate.isComplete || row->number > limits::rowsAboveHeader) {
                    break;
                }
            }
        } catch (const DocumentError& error) {
            // A sheet may be ill-formed when it is read with the wrong separator, so the error is only kept
            // for later.
            unreadable =
                !unreadable || error.position().line > unreadable->position().line ? error : unreadable;
        }
    }
    if (best.found == 0 && best.row.filledCells() < 2 && unreadable) {
        throw DocumentError(*unreadable);
    }
    return best;
}

void HeaderFinder::failOnMissing(const SheetHeader& header, const Sheet& sheet) const {
    std::size_t index = 0;
    while (index + 1 < columns_.size() &&
           (!isInHeader(columns_[index]) || (!header.places.empty() && !header.places[index].empty()))) {
        ++index;
    }
    const ColumnName& column = columns_[index];
    const std::string label =
        sheet.isOfAWorkbook() ? formatted("the sheet {} of {}", cite(sheet.name), sheet.path.generic_string())
                              : sheet.path.generic_string();
    if (column.name == keyColumn) {
        failAt(column.position, "{} has no {}, which in a sheet is a first column without a name", label,
               keyColumn);
    }
    Words names = header.row.cells;
    std::erase(names, "");
    const std::string hint = didYouMean(column.name, names);
    std::ranges::transform(names, names.begin(), cite);
    failAt(column.position, "{} has no column {}{}", label, cite(column.name),
           !hint.empty()   ? hint
           : names.empty() ? "; it is empty"
           : header.found == 0
               ? formatted("; nor has any row within the limit of {} above a header, and the fullest has {}",
                           limits::rowsAboveHeader, listInProse(names, "and"))
               : formatted("; its header, on line {}, has {}", header.row.line, listInProse(names, "and")));
}

}  // namespace satchel::core
