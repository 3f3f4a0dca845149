#include "sources/columns.hpp"

#include <algorithm>
#include "base/numbers.hpp"
#include "formats/engine_file.hpp"
#include "formats/sheet.hpp"

namespace satchel::core {

namespace {

bool fitsStar(std::string_view pattern, std::string_view folded) {
    const std::size_t star = pattern.find('*');
    return star != std::string_view::npos && folded.size() + 1 >= pattern.size() &&
           folded.starts_with(pattern.substr(0, star)) && folded.ends_with(pattern.substr(star + 1));
}

}  // namespace

bool ColumnName::isSupplied() const {
    return name == starColumn || name == fileColumn || name == scriptColumn;
}

std::size_t ColumnList::indexOf(std::string_view name, SourcePosition position) {
    const std::string key = case_ == Case::ignored ? foldColumnName(name) : std::string(trimCell(name));
    const auto [found, isNew] = indexByName_.try_emplace(key, columns_.size());
    if (isNew) {
        indexByFoldedName_.try_emplace(foldColumnName(name), columns_.size());
        columns_.push_back({std::string(trimCell(name)), position});
    }
    return found->second;
}

std::size_t ColumnList::indexOfAny(std::string_view name, SourcePosition position) {
    const auto similar = indexByFoldedName_.find(foldColumnName(name));
    return similar == indexByFoldedName_.end() || indexByName_.contains(trimCell(name))
               ? indexOf(name, position)
               : similar->second;
}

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

std::optional<std::string> matchStar(std::string_view pattern, std::string_view name, const Words& rivals) {
    const std::string folded = foldColumnName(name);
    if (!fitsStar(pattern, folded)) {
        // `Item *` also reads `Item2`, since a header may lack the space before its number.
        const std::size_t space = pattern.find(" *");
        const std::optional<std::string> match =
            space != std::string_view::npos ? matchStar(std::string(pattern).erase(space, 1), name, {})
                                            : std::nullopt;
        return match && parseDigits(*match) ? match : std::nullopt;
    }
    // Folding keeps the length of most names, and the match can then keep its letter case.
    const std::string_view spelt = folded.size() == name.size() ? name : folded;
    std::string match(trimCell(spelt.substr(pattern.find('*'), folded.size() + 1 - pattern.size())));
    const bool isTaken = std::ranges::any_of(rivals, [&](const std::string& rival) {
        return rival == folded ? !parseDigits(match)
                               : rival.size() > pattern.size() && fitsStar(rival, folded);
    });
    return isTaken ? std::nullopt : std::optional(std::move(match));
}

}  // namespace satchel::core
