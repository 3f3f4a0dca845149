#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include "base/text.hpp"

namespace satchel::core {

struct SheetRow {
    Words cells;
    /// The line on which the row starts or, in a workbook, the row's number.
    std::uint32_t line = 0;
    /// The row's number as a spreadsheet shows it. Unlike `line`, it ignores the line breaks inside cells.
    std::uint32_t number = 0;

    std::size_t filledCells() const {
        return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
    }
};

/// Gives the rows of a sheet, one at a time.
class SheetReader {
public:
    virtual ~SheetReader() = default;
    /// Returns null after the last row. The row is valid until the next call. Throws DocumentError.
    virtual const SheetRow* next() = 0;
};

/// How a file writes its numbers.
struct NumberStyle {
    bool commaIsDecimal = true;
    /// Whether 1.000 could be a thousand.
    bool pointMayGroup = false;
};

/// A CSV or TSV file, or one sheet of a workbook.
class Sheet {
public:
    Sheet(std::filesystem::path itsPath, std::string itsName)
        : path(std::move(itsPath)), name(std::move(itsName)) {}
    virtual ~Sheet() = default;

    /// The characters that may separate the columns. A workbook has one, which makes no difference.
    virtual std::string_view possibleSeparators() const = 0;
    /// `file` is the number that the positions of errors get. The sheet must outlive the reader.
    virtual std::unique_ptr<SheetReader> read(char separator, std::uint32_t file) const = 0;
    virtual NumberStyle numberStyle(char separator) const = 0;

    bool isOfAWorkbook() const { return !name.empty(); }

    const std::filesystem::path path;
    /// The sheet's name in its workbook. A text file has none.
    const std::string name;
};

using Sheets = std::vector<std::shared_ptr<const Sheet>>;

/// The cell that stands for a formula whose value the workbook does not hold.
inline constexpr std::string_view uncalculatedCell = "#UNCALCULATED!";

/// Replaces CRLF and CR by LF, inside cells too.
std::string withPlainLineEnds(std::string text);

/// Replaces no-break and wide spaces, and Chinese and Japanese commas and semicolons, by their ASCII forms.
std::string withPlainMarks(std::string text);

/// Trims white space, and also characters that a designer cannot see: wide and no-break spaces, zero-width
/// spaces and byte order marks.
std::string_view trimCell(std::string_view cell);

}  // namespace satchel::core
