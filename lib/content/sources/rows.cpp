#include "sources/rows.hpp"

#include <algorithm>
#include "sources/sheet_reader.hpp"

namespace satchel::core {

std::string foldColumnName(std::string_view name) {
    // A header may be wrapped over two lines.
    std::string folded = withPlainMarks(foldCase(trimCell(name)));
    std::ranges::replace(folded, '\n', ' ');
    folded.erase(std::unique(folded.begin(), folded.end(),
                             [](char one, char next) { return one == ' ' && next == ' '; }),
                 folded.end());
    return folded;
}

std::string numberingOf(std::string_view name) {
    std::string numbering;
    for (const char letter : withoutStyle(foldColumnName(name))) {
        if (letter < '0' || letter > '9') {
            numbering += letter;
        } else if (!numbering.ends_with('0')) {
            numbering += '0';
        }
    }
    return contains(numbering, '0') ? numbering : "";
}

}  // namespace satchel::core
