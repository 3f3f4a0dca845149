#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>
#include "formats/source_file.hpp"
#include "schema/source_spec.hpp"
#include "sources/columns.hpp"

namespace satchel::core {

/// One row of a file, cut down to the columns that a source names.
struct Row {
    /// A cell for each column, with its position. A blank cell is null, and any other cell of a sheet is
    /// text.
    std::vector<Value> cells;
    /// The stacks that the source has no hole for, such as `needs/2` beside `needs/0` and `needs/1`.
    std::vector<Member> unmappedStacks;
    /// An error in the row as a whole. The error is ignored if the source skips the row on purpose, and so
    /// are the warnings.
    std::optional<Problem> fault;
    std::vector<Problem> warnings;
    /// Whether only one of a sheet's several columns is filled in this row, or a row of JSON is a scalar.
    bool hasOneCell = false;
    /// Whether an empty row or a divider sets this row of a sheet apart from the data above it.
    bool followsGap = false;
    /// The result of `SecondHeaderDetector::signsIn`, for a row of a sheet.
    std::optional<int> signsOfHeader;
    /// Whether the row is a file of its own.
    bool isWholeFile = false;
};

/// The rows of a sheet, or of files of JSON, YAML, Godot or Unity.
class Rows {
public:
    /// Returns false for a row that is not data: a divider, or a row without an id.
    using Visit = std::function<bool(Row& row)>;

    virtual ~Rows() = default;
    virtual NumberStyle numberStyle() const = 0;
    /// Throws DocumentError.
    virtual void forEach(const Visit& visit) = 0;
};

// These functions throw FileError and DocumentError. Their arguments must outlive the result.

std::unique_ptr<Rows> rowsOfSheet(GameFiles& game, const SourceSpec& source, const SourceFile& file,
                                  std::span<const ColumnName> columns, SourceFaults& faults);

std::unique_ptr<Rows> rowsOfDocuments(GameFiles& game, const SourceSpec& source,
                                      std::span<const SourceFile> files, std::span<const ColumnName> columns);

/// The cell of a column that has a `*`: a map of the matches, or null if all their cells are blank.
inline Value cellOfMatches(Value::Map matches, SourcePosition position) {
    const auto filled =
        std::ranges::find_if(matches, [](const Member& match) { return !match.value.isNull(); });
    if (filled == matches.end()) {
        return Value().at(position);
    }
    position = filled->value.position();
    return Value(std::move(matches)).at(position);
}

}  // namespace satchel::core
