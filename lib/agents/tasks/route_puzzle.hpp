#pragma once

#include <optional>
#include <vector>

#include "model/ids.hpp"

namespace satchel::core {

// The bare structure of a hard task. The player must obtain a few prizes. Each prize, and each part that a
// prize is made from, has several routes. The routes compete for a small supply, so most combinations fail.

struct PuzzleGood {
    enum class Kind : std::uint8_t { coins, material, key, tool, part, prize };
    /// What the goal asks the player to do with a prize.
    enum class Demand : std::uint8_t { carry, wear, deliver, raiseStat };

    Kind kind;
    /// How many the world has at the start. For a tool, the number of uses.
    int supply = 0;
    Demand demand = Demand::carry;

    /// Whether the good comes from routes, and not from the supply.
    bool isProduct() const { return kind == Kind::part || kind == Kind::prize; }
};

using GoodId = Id<PuzzleGood>;

struct GoodCount {
    GoodId good;
    int count = 1;
};

/// The rooms are arranged in stages. One-way exits lead from each room to every room of the next stage, so a
/// player visits one room of each stage.
struct PuzzleRoom {
    int stage = 0;
    /// The room's number among the rooms of its stage.
    int branch = 0;

    bool operator==(const PuzzleRoom&) const = default;
};

/// One way to get one copy of a product.
struct PuzzleRoute {
    enum class Kind : std::uint8_t { recipe, chest, purchase, barter };

    Kind kind;
    GoodId gives;
    std::vector<GoodCount> takes = {};
    /// Absent for a recipe that needs no station.
    std::optional<PuzzleRoom> room = {};
    /// Whether the route is outside the solution that the puzzle was built around.
    bool isRival = false;

    /// A chest must be unlocked, opened and emptied.
    int steps() const { return kind == Kind::chest ? 3 : 1; }
    /// The stage of the route's room. A route without a room can wait until the stage `deadline`.
    int stageOr(int deadline) const { return room ? room->stage : deadline; }
    /// Whether the route can be followed more than once.
    bool isRepeatable() const { return kind == Kind::recipe || kind == Kind::barter; }
};

struct RoutePuzzle {
    std::vector<PuzzleGood> goods;
    std::vector<PuzzleRoute> routes;
    /// The number of rooms in each stage. The first stage has one.
    std::vector<int> branchesByStage;
    /// The goods whose supply lies in the first room. The player starts with the rest.
    std::vector<GoodId> lying;

    PuzzleGood& operator[](GoodId good) { return goods[good.index()]; }
    const PuzzleGood& operator[](GoodId good) const { return goods[good.index()]; }
    int lastStage() const { return static_cast<int>(branchesByStage.size()) - 1; }

    std::vector<GoodId> allOfKind(PuzzleGood::Kind kind) const {
        std::vector<GoodId> all;
        for (std::size_t index = 0; index < goods.size(); ++index) {
            if (goods[index].kind == kind) {
                all.emplace_back(index);
            }
        }
        return all;
    }
};

}  // namespace satchel::core
