#include "sources/second_header.hpp"

#include <algorithm>
#include "sources/cell_marks.hpp"
#include "sources/columns.hpp"

namespace satchel::core {

SecondHeaderDetector::SecondHeaderDetector(const SheetRow& firstHeader) {
    for (const std::string& name : firstHeader.cells) {
        foldedNames_.insert(foldColumnName(name));
    }
}

void SecondHeaderDetector::learnFrom(const SheetRow& data) {
    contents_.resize(std::max(contents_.size(), data.cells.size()));
    for (std::size_t index = 0; index < data.cells.size(); ++index) {
        if (const std::string& cell = data.cells[index];
            contents_[index] != Contents::mixed && !cell.empty()) {
            contents_[index] = isNumberCell(cell) ? Contents::numbers
                               : meansNone(cell)  ? contents_[index]
                                                  : Contents::mixed;
        }
    }
}

std::optional<int> SecondHeaderDetector::signsIn(const SheetRow& row) const {
    if (contents_.empty() || std::ranges::any_of(row.cells, isNumberCell)) {
        return std::nullopt;
    }
    int signs = 0;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        const std::string& cell = row.cells[index];
        const bool isAmongNumbers = index < contents_.size() && contents_[index] == Contents::numbers;
        if (!cell.empty() && !meansNone(cell) && !isErrorValue(cell) &&
            (isAmongNumbers || foldedNames_.contains(foldColumnName(cell)))) {
            ++signs;
        }
    }
    return signs;
}

}  // namespace satchel::core
