#include "sources/row_sorter.hpp"

#include <algorithm>
#include <utility>
#include "formats/sheet.hpp"
#include "sources/cell_marks.hpp"
#include "sources/cells.hpp"

namespace satchel::core {

bool RowSorter::isFilled(std::size_t column) const {
    return (states_[column] == CellState::asWritten || states_[column] == CellState::replaced) &&
           !columns_[column].isSupplied();
}

bool RowSorter::hasId(const Row& row) const {
    const auto isBlankCell = [&](std::size_t column) { return row.cells[column].isNull(); };
    const auto isEmpty = [&](std::size_t column) { return states_[column] == CellState::empty; };
    return !std::ranges::all_of(id_.holes(), isBlankCell) &&
           !(id_.joinsHoles() && std::ranges::any_of(id_.holes(), isEmpty));
}

bool RowSorter::isDividerRow(const Row& row) const {
    bool hasDivider = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const Value& cell = row.cells[column];
        const auto divides = [&](const Value& one) {
            return one.isNull() || (row.hasOneCell ? isDividerWhenAlone : isDivider)(one.text());
        };
        const bool hasMatches = columns_[column].hasStar() && cell.isMap();
        if (states_[column] == CellState::asWritten && isFilled(column) &&
            (hasMatches ? std::ranges::all_of(cell.members(), divides, &Member::value) : divides(cell))) {
            hasDivider = true;
        } else if (isFilled(column)) {
            return false;
        }
    }
    return hasDivider;
}

RowSorter::Verdict RowSorter::sort(Row& row) {
    const std::optional<std::size_t> refusing = rules_.refusingColumn(row.cells);
    if (refusing) {
        noteRefusal(*refusing, row.cells[*refusing]);
    }
    rules_.applyTo(row.cells, states_);
    const auto isBlanked = [&](std::size_t column) { return states_[column] == CellState::blanked; };
    if (isDividerRow(row) || (!hasId(row) && (refusing || std::ranges::any_of(id_.holes(), isBlanked)))) {
        return Verdict::notData;
    }
    if (refusing) {
        return Verdict::passedOver;
    }
    if (row.fault) {
        faults_.errors.push_back(*row.fault);
        return Verdict::passedOver;
    }
    if (!hasId(row)) {
        checkRowWithoutId(row);
        return Verdict::notData;
    }
    hasReadRow_ = true;
    if (!isIdSound(row)) {
        return Verdict::passedOver;
    }
    noteLabel(row);
    return Verdict::read;
}

void RowSorter::noteRefusal(std::size_t column, const Value& cell) {
    constexpr std::size_t mostKept = 200;
    if (std::set<std::string>& cells = refusedCells_[column]; !hasReadRow_ && cells.size() < mostKept) {
        cells.insert(textOfCell(cell));
    }
}

void RowSorter::checkRowWithoutId(const Row& row) {
    std::size_t filled = 0;
    bool hasStack = false;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        filled += isFilled(column) ? 1U : 0U;
        hasStack = hasStack || (isFilled(column) && columns_[column].namesStack);
    }
    const std::size_t column =
        *std::ranges::find(id_.holes(), CellState::empty, [&](std::size_t hole) { return states_[hole]; });
    const SourcePosition position = row.cells[column].position();
    // A single filled cell is a heading or a note, unless it is a stack, which may belong to the row above.
    // A whole file is never a heading, and one that `where` has picked is meant to be read.
    if (source_.group && hasStack) {
        faults_.errors.push_back({position,
                                  "this row has no id; if it belongs to the row above, repeat the id, or "
                                  "merge the cells in a workbook"});
    } else if (filled > 1 || hasStack || (row.isWholeFile && (filled > 0 || !source_.where.isEmpty()))) {
        faults_.errors.push_back(
            {position, formatted("this row is filled in, but has no id; give it one, or skip such rows with "
                                 "`where: {{{}: \"*\"}}`",
                                 inQuotes(columns_[column].name))});
    } else if (filled == 1 && !firstMissingId_) {
        firstMissingId_ = position;
    }
}

bool RowSorter::reportsErrorValue(const Value& value, std::uint32_t file) {
    try {
        rejectErrorValue(trimCell(value.text()), {file, value.position().line, value.position().column});
    } catch (const DocumentError& error) {
        faults_.errors.push_back(problemOf(error));
        return true;
    }
    const auto reports = [&](const Value& inner) { return reportsErrorValue(inner, file); };
    return std::ranges::any_of(value.elements(), reports) ||
           std::ranges::any_of(value.members(), reports, &Member::value);
}

bool RowSorter::isIdSound(Row& row) {
    bool isSound = true;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        Value& cell = row.cells[column];
        if (states_[column] != CellState::asWritten) {
            continue;
        }
        // The matches of a `*` may lie in several columns of a sheet, each with its own label.
        const auto reports = [&](const Value& one) { return reportsErrorValue(one, one.position().file); };
        if (const SourcePosition position = cell.position();
            columns_[column].hasStar() && cell.isMap()
                ? std::ranges::any_of(cell.members(), reports, &Member::value)
                : reports(cell)) {
            (cell = {}).at(position);
            isSound = isSound && !contains(id_.holes(), column);
        } else if (column == id_.holes().front() && isDivider(cell.text())) {
            reportFalseId(cell, "a divider or a comment, but its row has other cells");
            isSound = false;
        }
    }
    return isSound;
}

void RowSorter::noteLabel(const Row& row) {
    labelOfSums_.reset();
    const std::size_t idColumn = id_.holes().front();
    if (!isSheet_ || states_[idColumn] != CellState::asWritten || !isFilled(idColumn)) {
        return;
    }
    const Value& id = row.cells[idColumn];
    if (isLabelOfSums(id.text())) {
        const auto isNoWord = [&](const Value& cell) {
            return &cell == &id || cell.isNull() || isNumberCell(cell.text());
        };
        if (std::ranges::all_of(row.cells, isNoWord)) {
            return reportFalseId(id, "the label of a row of sums");
        }
        labelOfSums_ = id;
    }
    const IdStyle style = styleOf(id.text());
    if (row.hasOneCell) {
        return loneIds_.push_back({id, style, row.followsGap});
    }
    if (row.signsOfHeader && *row.signsOfHeader + (standsOut(style) ? 1 : 0) >= (row.followsGap ? 1 : 2)) {
        return faults_.errors.push_back(
            {id.position(),
             formatted(
                 "the row of {} looks like a note or the header of a second table; move the note or the "
                 "table to a sheet of its own, or list the cell under `values` as itself if it is an id",
                 cite(id.text()))});
    }
    ++otherIds_;
    styles_.insert(style);
}

RowSorter::IdStyle RowSorter::styleOf(const std::string& id) {
    constexpr int spacesOfASentence = 3;
    const auto hasLetterIn = [&](char least, char most) {
        return std::ranges::any_of(id, [&](char letter) { return letter >= least && letter <= most; });
    };
    if (isNumberCell(id)) {
        return IdStyle::number;
    }
    if (id.starts_with('*') || id.ends_with(':') || id.ends_with('.') ||
        std::ranges::count(id, ' ') >= spacesOfASentence) {
        return IdStyle::sentence;
    }
    if (hasLetterIn('a', 'z') == hasLetterIn('A', 'Z')) {
        return IdStyle::other;
    }
    return hasLetterIn('a', 'z') ? IdStyle::lowerCase : IdStyle::capitals;
}

bool RowSorter::standsOut(IdStyle style) const {
    const bool isPlain =
        style == IdStyle::number || (style == IdStyle::lowerCase && styles_ != std::set{IdStyle::number});
    return otherIds_ >= 2 && !isPlain && !styles_.contains(style);
}

void RowSorter::reportFalseId(const Value& id, std::string_view looksLike) {
    faults_.errors.push_back(
        {id.position(),
         formatted(
             "{} looks like {}; list it under `blank` to skip the row, or under `values` as itself if it "
             "is an id",
             cite(id.text()), looksLike)});
}

void RowSorter::finishFile() {
    if (const std::optional<Value> label = std::exchange(labelOfSums_, std::nullopt)) {
        reportFalseId(*label, "the label of a row of sums");
    }
    const std::vector<LoneId> loneIds = std::exchange(loneIds_, {});
    // Where real items have nothing but an id, a capital letter is too weak a sign of a heading.
    const bool hasBareItems = std::ranges::any_of(loneIds, [&](const LoneId& lone) {
        return lone.style == IdStyle::lowerCase && !standsOut(lone.style);
    });
    for (const auto& [id, style, followsGap] : loneIds) {
        if (standsOut(style) && !(hasBareItems && style == IdStyle::other)) {
            reportFalseId(id, "a heading or a note, since it is alone in its row and unlike the other ids");
        } else if (followsGap && otherIds_ >= 2 && style != IdStyle::number && style != IdStyle::lowerCase) {
            reportFalseId(id, "a heading or a note, since it is alone in its row and follows a gap");
        }
    }
    otherIds_ = 0;
    styles_.clear();
}

std::optional<Problem> RowSorter::whyNothingWasRead() const {
    if (hasReadRow_) {
        return std::nullopt;
    }
    if (firstMissingId_) {
        return Problem{*firstMissingId_, "no row has an id, so nothing is read from this file"};
    }
    if (refusedCells_.empty()) {
        return std::nullopt;
    }
    Words findings;
    for (const auto& [column, cells] : refusedCells_) {
        Words cited;
        std::ranges::transform(cells, std::back_inserter(cited),
                               [](const std::string& cell) { return cell.empty() ? "blanks" : cite(cell); });
        findings.push_back(formatted("{} has {}", cite(columns_[column].name), listInProse(cited, "and")));
    }
    return Problem{source_.where.position(),
                   formatted("`where` matches no row of {}, and no other source reads one; {}", source_.file,
                             joinWith(findings, "; "))};
}

}  // namespace satchel::core
