#pragma once

#include "formats/sheet.hpp"
#include "sources/columns.hpp"

namespace satchel::core {

/// A column of a sheet that a source reads.
struct HeaderCell {
    std::size_t index;
    /// What the `*` stands for, if the source names the column with one.
    std::optional<std::string> match = {};

    bool operator==(const HeaderCell&) const = default;
};

/// A row, seen as the header for the columns that a source names.
struct SheetHeader {
    char separator = ',';
    SheetRow row;
    /// For each column that the source names, where the row has it.
    std::vector<std::vector<HeaderCell>> places;
    /// How many of those columns the row has, and whether it has all.
    std::size_t found = 0;
    bool isComplete = false;
};

/// Finds the header of a sheet by the columns that a source names.
class HeaderFinder {
public:
    explicit HeaderFinder(std::span<const ColumnName> columns);

    /// The first row that has every column or, if there is none, the likeliest row. Throws DocumentError if
    /// the sheet cannot be read at all.
    SheetHeader find(const Sheet& sheet, std::uint32_t file) const;
    SheetHeader asHeader(const SheetRow& row, char separator) const;
    /// The source's column of this name, if it has one.
    std::optional<std::size_t> columnCalled(std::string_view name) const;
    /// How many columns the header must have.
    std::size_t wanted() const { return indexByName_.size(); }
    /// Throws DocumentError for the first column that an incomplete header lacks.
    [[noreturn]] void failOnMissing(const SheetHeader& header, const Sheet& sheet) const;

private:
    std::span<const ColumnName> columns_;
    Words foldedNames_;
    TextMap<std::size_t> indexByName_;
};

}  // namespace satchel::core
