#include "importing/header_guess.hpp"

#include <set>

#include "base/errors.hpp"
#include "importing/column_roles.hpp"
#include "sources/cell_marks.hpp"

namespace satchel::core {
namespace {

/// The evidence for and against a row being the header.
struct HeaderSigns {
    const SheetRow* row = nullptr;
    /// The number of filled cells, counting an unnamed first column.
    std::size_t width = 0;
    /// The number of distinct column roles that the row's cells name.
    std::size_t roles = 0;
    /// The row has a word such as `ID` or `Name`, which no item is called.
    bool hasSureName = false;
    bool hasNumber = false;
    /// The row has a word in a column of numbers.
    bool hasWordOverNumbers = false;
    /// Such a word is a known column name, such as `Price`.
    bool hasNameOverNumbers = false;

    bool isSurelyHeader() const {
        const bool hasUnnamedKeys = row->cells.front().empty() && roles > 0;
        return hasSureName || hasNameOverNumbers ||
               (!hasNumber && (roles > 1 || hasWordOverNumbers || hasUnnamedKeys));
    }
};

/// The first rows of a sheet, as one separator splits them.
class SplitSheet {
public:
    SplitSheet(const Sheet& sheet, char separator, std::uint32_t file) {
        const std::unique_ptr<SheetReader> reader = sheet.read(separator, file);
        try {
            for (const SheetRow* row = reader->next();
                 row != nullptr && row->number <= limits::rowsAboveHeader + 1; row = reader->next()) {
                add(*row);
            }
        } catch (const DocumentError&) {
            // A sheet may be ill-formed when it is read with the wrong separator, so this is no error.
            return;
        }
    }

    HeaderSigns header() const {
        HeaderSigns best;
        bool hasDataBetween = false;
        for (const SheetRow& row : rows_) {
            const HeaderSigns signs = signsOf(row);
            if (best.row == nullptr || isTitleOver(best, signs) || namesBetter(signs, best, hasDataBetween)) {
                best = signs;
                hasDataBetween = false;
            } else {
                hasDataBetween = hasDataBetween || signs.hasNumber;
            }
        }
        return best;
    }

    /// Counts the rows, from the header on, that have several cells but no more than the header.
    std::ptrdiff_t rowsThatFit(const SheetRow& header) const {
        return std::ranges::count_if(rows_, [&](const SheetRow& row) {
            return row.line >= header.line && row.cells.size() > 1 && row.cells.size() <= header.cells.size();
        });
    }

private:
    void add(const SheetRow& row) {
        if (hasOnlyDividers(row)) {
            return;
        }
        rows_.push_back(row);
        numbersLessWords_.resize(std::max(numbersLessWords_.size(), row.cells.size()));
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            const std::string& cell = row.cells[index];
            numbersLessWords_[index] += cell.empty() || meansNone(cell) ? 0 : isNumberCell(cell) ? 1 : -1;
        }
    }

    HeaderSigns signsOf(const SheetRow& row) const {
        HeaderSigns signs{.row = &row, .width = row.filledCells()};
        signs.width += row.cells.front().empty() && signs.width + 1 == row.cells.size() ? 1U : 0U;
        std::set<ColumnRole> roles;
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            const std::string& cell = row.cells[index];
            if (cell.empty() || meansNone(cell)) {
                continue;
            }
            const std::optional<RoleMatch> match = roleOfColumn(cell);
            const bool isNumber = isNumberCell(cell) || isNumberCell(cell.substr(0, 1));
            // The balance already counts this word against the column, so zero is enough.
            const bool isOverNumbers = !isNumber && numbersLessWords_[index] >= 0;
            if (match) {
                roles.insert(match->role);
            }
            signs.hasSureName = signs.hasSureName || isSureColumnName(cell, index == 0);
            signs.hasNumber = signs.hasNumber || isNumber;
            signs.hasWordOverNumbers = signs.hasWordOverNumbers || isOverNumbers;
            signs.hasNameOverNumbers = signs.hasNameOverNumbers || (isOverNumbers && match);
        }
        signs.roles = roles.size();
        return signs;
    }

    /// Whether `upper` is a title above `lower`. A title, an export's details and the names of groups of
    /// columns are all narrower than the header.
    static bool isTitleOver(const HeaderSigns& upper, const HeaderSigns& lower) {
        const bool isNarrower =
            upper.width * 2 <= lower.width ||
            (upper.width < lower.width && upper.row->cells.size() < lower.row->cells.size());
        const bool saysNoMore = upper.roles <= lower.roles || (upper.width == 1 && !upper.hasSureName);
        return isNarrower && saysNoMore && (!lower.hasNumber || lower.isSurelyHeader());
    }

    /// Whether `lower` has better column names than `upper`. Words such as Key and Armor are not enough,
    /// since a row of data may have them.
    static bool namesBetter(const HeaderSigns& lower, const HeaderSigns& upper, bool hasDataBetween) {
        const bool isSettled = upper.hasSureName && upper.roles > 1 && hasDataBetween;
        return !isSettled && !lower.hasNumber && lower.roles > upper.roles &&
               (lower.roles > 1 || upper.width == 1) && (lower.hasSureName || lower.hasNameOverNumbers);
    }

    std::vector<SheetRow> rows_;
    /// For each column, the number of numeric cells minus the number of other filled cells.
    std::vector<int> numbersLessWords_;
};

}  // namespace

bool hasOnlyDividers(const SheetRow& row) {
    return std::ranges::all_of(row.cells,
                               [](const std::string& cell) { return cell.empty() || isDivider(cell); });
}

HeaderGuess guessHeader(const Sheet& whole, std::uint32_t file) {
    HeaderGuess best;
    bool hasNumber = false;
    std::tuple<std::size_t, std::ptrdiff_t, std::size_t> bestScore;
    for (const char separator : whole.possibleSeparators()) {
        const SplitSheet sheet(whole, separator, file);
        const HeaderSigns signs = sheet.header();
        if (signs.row == nullptr) {
            continue;
        }
        // A single known name does not score: it may be chance, or the start of a line that this separator
        // failed to split.
        const std::tuple score(signs.roles > 1 ? signs.roles : 0, sheet.rowsThatFit(*signs.row), signs.width);
        if (score > bestScore) {
            bestScore = score;
            best = {separator, *signs.row, signs.isSurelyHeader()};
            hasNumber = signs.hasNumber;
        }
    }
    if (!best.isSure && hasNumber) {
        failAt(
            {file, best.row.line, 1},
            "this row looks like data, and no header is above it; add a row that names the columns, such as "
            "ID, Name and Price");
    }
    return best;
}

std::uint32_t countRowsOfRemarks(const Sheet& sheet, const HeaderGuess& header, std::uint32_t file) {
    constexpr std::size_t rowsLookedAt = 40;
    std::vector<SheetRow> rows;
    const std::unique_ptr<SheetReader> reader = sheet.read(header.separator, file);
    for (const SheetRow* row = reader->next(); row != nullptr && rows.size() < rowsLookedAt;
         row = reader->next()) {
        if (row->line > header.row.line && !hasOnlyDividers(*row)) {
            rows.push_back(*row);
            rows.back().cells.resize(header.row.cells.size());
        }
    }
    std::vector<std::size_t> ofNumbers;
    for (std::size_t index = 0; !rows.empty() && index < header.row.cells.size(); ++index) {
        if (isNumberCell(rows.back().cells[index]) && !header.row.cells[index].empty()) {
            ofNumbers.push_back(index);
        }
    }
    std::uint32_t count = 0;
    for (const SheetRow& row : rows) {
        const auto isNumber = [&](std::size_t index) { return isNumberCell(row.cells[index]); };
        const auto isWord = [&](std::size_t index) {
            const std::string& cell = row.cells[index];
            return !cell.empty() && !isNumberCell(cell.substr(0, 1)) && !meansNone(cell) &&
                   !isErrorValue(cell);
        };
        const auto isFlag = [&](std::size_t index) {
            return contains(std::array{"", "0", "1"}, row.cells[index]);
        };
        if (std::ranges::count_if(ofNumbers, isWord) > 1 + 3 * std::ranges::count_if(ofNumbers, isNumber)) {
            count = row.number - header.row.number;
        } else if (count == 0 || std::ranges::count_if(ofNumbers, isFlag) * 4 < std::ssize(ofNumbers) * 3) {
            // Between two rows of remarks, there may be rows of flags, such as whether a column is saved.
            break;
        }
    }
    return count;
}

}  // namespace satchel::core
