#include "saves/returning_stacks.hpp"

#include <map>
#include <set>

#include "saves/record_stacks.hpp"
#include "schema/reader.hpp"

namespace satchel::core {
namespace {

using Entries = std::vector<const Value*>;

std::size_t positionOf(const Value& entry) {
    const Value& slot = entry["slot"];
    return static_cast<std::size_t>(slot.isNumber() && slot.number() >= 0 && slot.number() < limits::count
                                        ? slot.number()
                                        : limits::count);
}

/// The grid cells that a stack covers. A stack of an unknown item covers one cell.
std::vector<std::pair<double, double>> cellsUnder(const Catalog& catalog, const Value& stack) {
    const ItemId item = itemNamedBy(catalog, stack["item"]);
    const bool isRotated = stack["rotated"].isTrue();
    const int width = !item ? 1 : isRotated ? catalog[item].height : catalog[item].width;
    const int height = !item ? 1 : isRotated ? catalog[item].width : catalog[item].height;
    std::vector<std::pair<double, double>> cells;
    for (int column = 0; column < width; ++column) {
        for (int row = 0; row < height; ++row) {
            cells.emplace_back(stack["x"].number() + column, stack["y"].number() + row);
        }
    }
    return cells;
}

// Each of the next three functions puts stacks back, and removes their entries from `entries`.

Value gridWith(const Catalog& catalog, Value grid, Entries& entries) {
    std::set<std::pair<double, double>> covered;
    Value::List stacks = grid["stacks"].elements();
    for (const Value& stack : stacks) {
        std::ranges::copy(cellsUnder(catalog, stack), std::inserter(covered, covered.end()));
    }
    std::erase_if(entries, [&](const Value* entry) {
        const Value& stack = (*entry)["stack"];
        const auto cells = cellsUnder(catalog, stack);
        if (!stack["x"].isNumber() ||
            std::ranges::any_of(cells, [&](const auto& cell) { return covered.contains(cell); })) {
            return false;
        }
        covered.insert(cells.begin(), cells.end());
        // A grid lists its stacks in order of age, so the stack returns to its old position.
        stacks.insert(
            stacks.begin() + static_cast<std::ptrdiff_t>(std::min(positionOf(*entry), stacks.size())), stack);
        return true;
    });
    return grid.set("stacks", Value(std::move(stacks)).at(grid["stacks"].position()));
}

Value bagWith(Value bag, Entries& entries) {
    Value::List slots = bag["slots"].elements();
    std::erase_if(entries, [&](const Value* entry) {
        const std::size_t slot = positionOf(*entry);
        const bool isFree = slot < slots.size() && slots[slot].isNull() && (*entry)["stack"]["x"].isNull();
        if (isFree) {
            slots[slot] = (*entry)["stack"];
        }
        return isFree;
    });
    return bag.set("slots", Value(std::move(slots)).at(bag["slots"].position()));
}

Value equipmentWith(Value worn, Entries& entries) {
    std::erase_if(entries, [&](const Value* entry) {
        const Value& slot = (*entry)["slot"];
        const bool isFree = slot.isText() && worn[slot.text()].isNull();
        if (isFree) {
            worn.set(slot.text(), (*entry)["stack"]);
        }
        return isFree;
    });
    return worn;
}

}  // namespace

Value withStacksReturned(const Catalog& catalog, const Value& record, const Value::List& entries) {
    std::map<std::string, Entries, std::less<>> byContainer;
    for (const Value& entry : entries) {
        byContainer[entry["container"].text()].push_back(&entry);
    }
    Value refilled = withContainersEdited(record, [&](std::string_view name, const Value& container) {
        const auto found = byContainer.find(name);
        if (found == byContainer.end()) {
            return container;
        }
        if (name == equipmentName) {
            return equipmentWith(container, found->second);
        }
        if (container["stacks"].isList()) {
            return gridWith(catalog, container, found->second);
        }
        return container["slots"].isList() ? bagWith(container, found->second) : container;
    });
    for (const auto& [name, unplaced] : byContainer) {
        for (const Value* entry : unplaced) {
            addLooseStack(refilled, (*entry)["stack"]);
        }
    }
    return refilled;
}

}  // namespace satchel::core
