#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "base/text.hpp"
#include "tasks/route_puzzle.hpp"

namespace satchel::core {

/// The goods that a script holds or has yet to assign, and the routes that it has used up.
class PuzzleStock {
public:
    explicit PuzzleStock(const RoutePuzzle& puzzle) {
        std::ranges::transform(puzzle.goods, std::back_inserter(counts_), &PuzzleGood::supply);
    }

    int& operator[](GoodId good) { return counts_[good.index()]; }
    int operator[](GoodId good) const { return counts_[good.index()]; }
    bool isUsedUp(const PuzzleRoute& route) const { return contains(usedUp_, &route); }
    void noteUse(const PuzzleRoute& route) {
        if (!route.isRepeatable()) {
            usedUp_.push_back(&route);
        }
    }

private:
    std::vector<int> counts_;
    std::vector<const PuzzleRoute*> usedUp_;
};

}  // namespace satchel::core
