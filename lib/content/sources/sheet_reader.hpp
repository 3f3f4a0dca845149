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
    /// Where it starts.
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

    /// Null at the end. Valid until the next call. Throws DocumentError.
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

/// With CRLF and CR as LF, inside cells too.
std::string withPlainLineEnds(std::string text);

/// With the plain form of each no-break or wide space, and of the commas and semicolons of Chinese and
/// Japanese.
std::string withPlainMarks(std::string text);

/// Also trims what a designer cannot see: wide and no-break spaces, zero-width spaces and byte order marks.
std::string_view trimCell(std::string_view cell);

}  // namespace satchel::core
