#include "model/grid.hpp"

#include <bit>

#include "base/numbers.hpp"

namespace satchel::core {
namespace {

std::uint64_t runOfBits(int first, int length) {
    return ((std::uint64_t{1} << length) - 1) << first;
}

/// A coordinate that is outside every possible grid is clamped to a value just outside.
std::optional<int> parseCoordinate(std::string_view text) {
    const bool isNegative = text.starts_with('-');
    const auto number = parseDigits(text.substr(isNegative ? 1 : 0));
    if (!number) {
        return std::nullopt;
    }
    const auto size = static_cast<int>(std::min<std::int64_t>(*number, limits::count));
    return isNegative ? -size : size;
}

}  // namespace

std::optional<Cell> parseCell(std::string_view text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        return std::nullopt;
    }
    const auto x = parseCoordinate(text.substr(0, comma));
    const auto y = parseCoordinate(text.substr(comma + 1));
    return x && y ? std::optional(Cell{*x, *y}) : std::nullopt;
}

std::optional<std::int64_t> parseGridId(std::string_view text) {
    return text.starts_with('s') || text.starts_with('S') ? parseDigits(text.substr(1)) : std::nullopt;
}

std::string gridIdName(std::int64_t id) {
    return 's' + std::to_string(id);
}

Grid::Grid(GridSize size)
    : size_(size),
      footprints_(static_cast<std::size_t>(size.columns) * static_cast<std::size_t>(size.rows)),
      coveredByRow_(static_cast<std::size_t>(size.rows)) {}

std::optional<int> Grid::slotAt(Cell cell) const {
    const bool isInside = cell.x >= 0 && cell.x < size_.columns && cell.y >= 0 && cell.y < size_.rows;
    return isInside ? std::optional(cell.y * size_.columns + cell.x) : std::nullopt;
}

std::optional<int> Grid::slotOfStack(std::int64_t id) const {
    for (const int slot : oldestFirst_) {
        if (footprintAt(slot).id == id) {
            return slot;
        }
    }
    return std::nullopt;
}

std::optional<int> Grid::slotCovering(Cell cell) const {
    for (const int slot : oldestFirst_) {
        const Cell corner = cellOf(slot);
        const Footprint& shape = footprintAt(slot);
        if (cell.x >= corner.x && cell.x < corner.x + shape.width && cell.y >= corner.y &&
            cell.y < corner.y + shape.height) {
            return slot;
        }
    }
    return std::nullopt;
}

bool Grid::isInBounds(int slot, const Footprint& shape) const {
    const Cell corner = cellOf(slot);
    return corner.x + shape.width <= size_.columns && corner.y + shape.height <= size_.rows;
}

std::uint64_t Grid::coveredIn(int top, int height) const {
    std::uint64_t covered = 0;
    for (int row = top; row < top + height; ++row) {
        covered |= coveredByRow_[static_cast<std::size_t>(row)];
    }
    return covered;
}

bool Grid::isFree(int slot, const Footprint& shape) const {
    const Cell corner = cellOf(slot);
    return (coveredIn(corner.y, shape.height) & runOfBits(corner.x, shape.width)) == 0;
}

std::optional<int> Grid::findRoom(const Footprint& shape, int first) const {
    const Cell start = cellOf(first);
    for (int row = start.y; row + shape.height <= size_.rows; ++row) {
        const int left = row == start.y ? start.x : 0;
        // A bit stays set only where `width` free columns begin.
        std::uint64_t corners = ~coveredIn(row, shape.height) & runOfBits(left, size_.columns - left);
        for (int column = 1; column < shape.width; ++column) {
            corners &= corners >> 1U;
        }
        if (corners != 0) {
            return row * size_.columns + std::countr_zero(corners);
        }
    }
    return std::nullopt;
}

void Grid::toggle(int slot, const Footprint& footprint) {
    const Cell corner = cellOf(slot);
    for (int row = corner.y; row < corner.y + footprint.height; ++row) {
        coveredByRow_[static_cast<std::size_t>(row)] ^= runOfBits(corner.x, footprint.width);
    }
}

void Grid::write(int slot, const Footprint& footprint) {
    Footprint& kept = footprints_[static_cast<std::size_t>(slot)];
    if (kept == footprint) {
        return;
    }
    toggle(slot, kept);
    std::erase(oldestFirst_, slot);
    kept = footprint;
    if (footprint.id != 0) {
        toggle(slot, footprint);
        const auto isYounger = [&](int other) { return footprintAt(other).age > footprint.age; };
        oldestFirst_.insert(std::find_if(oldestFirst_.begin(), oldestFirst_.end(), isYounger), slot);
    }
}

}  // namespace satchel::core
