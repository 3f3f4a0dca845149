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
};

/// Gives the rows of CSV or TSV text whose lines end in LF, one at a time.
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

/// With CRLF and CR as LF, inside cells too.
std::string withPlainLineEnds(std::string text);

/// Also of no-break spaces, which a designer cannot see.
std::string_view trimCell(std::string_view cell);

}  // namespace satchel::core
