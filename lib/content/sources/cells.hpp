#pragma once

#include <optional>
#include <string>
#include "schema/shape.hpp"
#include "sources/rows.hpp"

namespace satchel::core {

/// Turns cells into what their fields want.
class CellReader {
public:
    explicit CellReader(NumberStyle style) : style_(style) {}

    /// What names items is left for resolveItemCells. Throws DocumentError.
    Value read(const Value& cell, const Shape& shape);
    /// As `read`, for an element of a list. A cell of several words or stacks adds them all.
    void readInto(Value& list, const Value& cell, const Shape& element);

    bool hasLeftItems() const { return hasLeftItems_; }

private:
    Value readScalar(const Value& cell, const Shape& shape);
    Value readNumber(const Value& cell, const Shape& shape) const;

    NumberStyle style_;
    bool hasLeftItems_ = false;
};

/// Whether this is the shape of a stack, an ingredient or a loot entry.
bool isStack(const Shape& shape);

/// Throws DocumentError if the text is one such as `#N/A`.
void rejectErrorValue(std::string_view text, SourcePosition position);

/// A scalar as text; a whole number stands for its digits.
std::string textOfCell(const Value& cell);

std::optional<bool> parseFlagCell(std::string_view text);

/// What a member of a record or a map is; any data, if the shape does not say.
const Shape& shapeWithin(const Shape& shape, std::string_view key);

}  // namespace satchel::core
