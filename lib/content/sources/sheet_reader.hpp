#pragma once

#include <memory>
#include <string>
#include <string_view>
#include "base/text.hpp"
#include "base/value.hpp"

struct csv_parser;

namespace satchel::core {

struct SheetRow {
    Words cells;
    /// The line on which the row starts.
    std::uint32_t line = 0;

    std::size_t filledCells() const {
        return cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
    }
};

/// Gives the rows of CSV or TSV text whose lines end in LF, one at a time. A first line such as `sep=|` is
/// not a row.
class SheetReader {
public:
    SheetReader(std::string_view text, char separator, std::uint32_t file);
    SheetReader(const SheetReader&) = delete;
    SheetReader& operator=(const SheetReader&) = delete;
    ~SheetReader();

    /// Returns null at the end of the text. The row is valid until the next call. Throws DocumentError.
    const SheetRow* next();

private:
    void feed(std::string_view line);
    [[noreturn]] void failOnQuote(std::string_view cause) const;

    std::unique_ptr<csv_parser> parser_;
    std::string_view rest_;
    std::uint32_t file_;
    std::uint32_t linesRead_ = 0;
    SheetRow row_;
    bool isRowComplete_ = false;
};

/// The separator that a first line such as `sep=|` names, or else all the usual ones.
std::string_view possibleSeparators(std::string_view text);

/// Replaces CRLF and CR by LF, inside cells too.
std::string withPlainLineEnds(std::string text);

/// Replaces no-break and wide spaces, and Chinese and Japanese commas and semicolons, by their ASCII forms.
std::string withPlainMarks(std::string text);

/// Trims white space, and also characters that a designer cannot see: wide and no-break spaces, zero-width
/// spaces and byte order marks.
std::string_view trimCell(std::string_view cell);

}  // namespace satchel::core
