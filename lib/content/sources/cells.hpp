#pragma once

#include <optional>
#include <string>
#include "base/errors.hpp"
#include "formats/sheet.hpp"
#include "schema/shape.hpp"

namespace satchel::core {

/// Converts cells to the types of the fields that they fill.
class CellReader {
public:
    /// `allowsFractions` is for recipes, whose counts `ItemCellResolver` makes whole.
    CellReader(NumberStyle style, bool allowsFractions) : style_(style), allowsFractions_(allowsFractions) {}

    /// Cells that name items are left for `ItemCellResolver`. Throws DocumentError.
    Value read(const Value& cell, const Shape& shape);
    /// Like `read`, for the count of a stack.
    Value readCount(const Value& cell, const Shape& shape);
    /// Like `read`, but appends to a list. A cell with several words or stacks appends all of them.
    void readInto(Value& list, const Value& cell, const Shape& element);

    bool hasLeftItems() const { return hasLeftItems_; }

private:
    Value readScalar(const Value& cell, const Shape& shape);
    Value readNumber(const Value& cell, const Shape& shape) const;
    Value readRange(const Value& cell, const Shape& shape);

    NumberStyle style_;
    bool allowsFractions_;
    bool hasLeftItems_ = false;
};

/// Whether this is the shape of a list of any length.
bool isListShape(const Shape& shape);

/// If the cell is a map of flags, the list of the keys whose flag is true.
std::optional<Value> raisedFlagsIn(const Value& cell);

/// Whether this is the shape of a stack, an ingredient or a loot entry.
bool isStack(const Shape& shape);

/// Throws DocumentError if the text is a spreadsheet's error value, such as `#N/A`.
void rejectErrorValue(std::string_view text, SourcePosition position);

/// A scalar as text. A whole number is written without a fraction, so `2.0` gives `2`.
std::string textOfCell(const Value& cell);

std::optional<bool> parseFlagCell(std::string_view text);

/// The shape of a member of a record or a map. If `shape` does not declare the member, the result accepts any
/// data.
const Shape& shapeWithin(const Shape& shape, std::string_view key);

}  // namespace satchel::core
