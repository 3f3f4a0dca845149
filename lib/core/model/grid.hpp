#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/item.hpp"

namespace satchel::core {

struct GridSize {
    int columns = 6;
    int rows = 4;

    bool operator==(const GridSize&) const = default;

    static void declare(auto& field) {
        field("columns", &GridSize::columns, kind::side, Analysis::models, "Its width in cells.");
        field("rows", &GridSize::rows, kind::side, Analysis::models, "Its height in cells.");
    }
};

struct Cell {
    int x = 0;
    int y = 0;
};

/// The rectangle that a grid stack covers, and the stack's id in the grid. The default value means no stack.
struct Footprint {
    std::int64_t id = 0;
    /// Orders the stacks, oldest first.
    std::uint32_t age = 0;
    std::uint8_t width = 0;
    std::uint8_t height = 0;
    bool rotated = false;

    bool operator==(const Footprint&) const = default;

    Footprint shaped(const Bulk& bulk, bool isRotated) const {
        return {id, age, static_cast<std::uint8_t>(isRotated ? bulk.height : bulk.width),
                static_cast<std::uint8_t>(isRotated ? bulk.width : bulk.height), isRotated};
    }
};

std::optional<Cell> parseCell(std::string_view text);
std::optional<std::int64_t> parseGridId(std::string_view text);
std::string gridIdName(std::int64_t id);

/// Which cells of a grid are covered, as one bitmask for each row.
class Grid {
public:
    Grid() = default;
    explicit Grid(GridSize size);

    GridSize size() const { return size_; }
    Cell cellOf(int slot) const { return {slot % size_.columns, slot / size_.columns}; }
    std::optional<int> slotAt(Cell cell) const;
    const Footprint& footprintAt(int slot) const { return footprints_[static_cast<std::size_t>(slot)]; }
    const std::vector<int>& oldestFirst() const { return oldestFirst_; }
    std::uint32_t nextAge() const {
        return oldestFirst_.empty() ? 0 : footprintAt(oldestFirst_.back()).age + 1;
    }

    std::optional<int> slotOfStack(std::int64_t id) const;
    std::optional<int> slotCovering(Cell cell) const;

    bool isInBounds(int slot, const Footprint& shape) const;
    /// Requires a shape in bounds.
    bool isFree(int slot, const Footprint& shape) const;
    /// The first slot from `first` on, row by row, where the shape fits.
    std::optional<int> findRoom(const Footprint& shape, int first) const;

    void write(int slot, const Footprint& footprint);

private:
    std::uint64_t coveredIn(int top, int height) const;
    void toggle(int slot, const Footprint& footprint);

    GridSize size_;
    std::vector<Footprint> footprints_;
    std::vector<std::uint64_t> coveredByRow_;
    std::vector<int> oldestFirst_;
};

}  // namespace satchel::core
