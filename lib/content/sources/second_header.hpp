#pragma once

#include <set>
#include "formats/sheet.hpp"

namespace satchel::core {

/// Learns from a table's rows what its columns hold, in order to recognise the header of another table that
/// someone has put below the first.
class SecondHeaderDetector {
public:
    explicit SecondHeaderDetector(const SheetRow& firstHeader);

    void learnFrom(const SheetRow& data);
    /// Counts the cells that repeat a name of the first header, or that have a word where every earlier row
    /// has a number. Returns nothing for a row that cannot be a header, because it has a number or comes
    /// before any data.
    std::optional<int> signsIn(const SheetRow& row) const;

private:
    enum class Contents : std::uint8_t { nothing, numbers, mixed };

    std::set<std::string> foldedNames_;
    /// What each column has held so far. The list is empty until the first row of data.
    std::vector<Contents> contents_;
};

}  // namespace satchel::core
