#include "tasks/puzzle_inventor.hpp"

#include <algorithm>
#include <array>

namespace satchel::core {
namespace {

/// Plants a solution, supplies little more than the solution spends, and then adds rival routes that spend
/// the same supply.
class PuzzleInventor {
public:
    PuzzleInventor(KeyedDice& dice, int length) : dice_(dice), length_(length) {}

    RoutePuzzle invent() {
        constexpr std::size_t usualMost = 32;
        puzzle_.goods.reserve(usualMost);
        puzzle_.routes.reserve(usualMost);
        addStages();
        addSupplies();
        plantPrizes();
        for (int tries = 0; steps_ < length_ && tries < 4 * length_; ++tries) {
            plantPart();
        }
        for (const PuzzleRoute& route : puzzle_.routes) {
            for (const auto& [good, count] : route.takes) {
                puzzle_[good].supply += puzzle_[good].isProduct() ? 0 : count;
            }
        }
        // If nothing were ever left over, a route could be chosen because it uses up a supply exactly.
        for (PuzzleGood& good : puzzle_.goods) {
            if (!good.isProduct() && good.kind != Good::tool && dice_.oneIn(2)) {
                good.supply += good.kind == Good::coins ? dice_.between(1, 3) : 1;
            }
        }
        // Rivals may add parts, which get rivals in their turn.
        for (std::size_t index = 0; index < puzzle_.goods.size(); ++index) {
            addRivals(GoodId(index));
        }
        dice_.shuffle(puzzle_.routes);
        return std::move(puzzle_);
    }

private:
    using Good = PuzzleGood::Kind;
    using Demand = PuzzleGood::Demand;
    using Way = PuzzleRoute::Kind;

    GoodId addGood(Good kind) {
        puzzle_.goods.push_back({kind});
        return GoodId(puzzle_.goods.size() - 1);
    }

    /// Requires a kind of the supply. The goods of each such kind are next to each other.
    GoodId anyOfKind(Good kind) {
        const auto first = std::ranges::find(puzzle_.goods, kind, &PuzzleGood::kind) - puzzle_.goods.begin();
        const auto count = std::ranges::count(puzzle_.goods, kind, &PuzzleGood::kind);
        return GoodId(static_cast<std::size_t>(first) + dice_.below(static_cast<std::size_t>(count)));
    }

    void addStages() {
        puzzle_.branchesByStage = {1, 2};
        if (length_ >= 12 && !dice_.oneIn(3)) {
            puzzle_.branchesByStage.push_back(dice_.between(1, 2));
        }
        for (const int branches : puzzle_.branchesByStage) {
            plantedPath_.push_back(dice_.between(0, branches - 1));
        }
        steps_ += puzzle_.lastStage();
    }

    void addSupplies() {
        for (const Good kind :
             {Good::coins, Good::key, Good::tool, Good::material, Good::material, Good::material}) {
            addGood(kind);
        }
        if (length_ >= 15) {
            addGood(Good::material);
        }
        if (length_ >= 12 && dice_.oneIn(2)) {
            puzzle_.lying.push_back(anyOfKind(Good::material));
            ++steps_;
        }
    }

    /// Returns whether the product may have a route of this kind.
    bool allows(GoodId product, Way way) const {
        if (way == Way::chest) {
            // A prize could be worn or delivered straight from its chest, a shortcut that `optimal` does not
            // allow for.
            return puzzle_[product].demand == Demand::carry;
        }
        // An item has only one price.
        return way != Way::purchase || std::ranges::none_of(puzzle_.routes, [&](const PuzzleRoute& route) {
                   return route.gives == product && route.kind == Way::purchase;
               });
    }

    Way pickWay(GoodId product) {
        constexpr auto ways = std::to_array({Way::recipe, Way::recipe, Way::recipe, Way::recipe, Way::chest,
                                             Way::purchase, Way::purchase, Way::barter});
        const Way way = dice_.pick(ways);
        return allows(product, way) ? way : Way::recipe;
    }

    /// Returns a route that spends only from the supply.
    PuzzleRoute draftRoute(GoodId product, Way way, PuzzleRoom room) {
        PuzzleRoute route{way, product, {}, room};
        route.takes.reserve(3);
        const GoodId material = anyOfKind(Good::material);
        if (way == Way::chest) {
            route.takes = {{anyOfKind(Good::key)}};
        } else if (way == Way::purchase) {
            route.takes = {{anyOfKind(Good::coins)}};
            route.takes.front().count = dice_.between(2, 9);
        } else if (way == Way::barter) {
            route.takes = {{material}};
        } else {
            route.takes = {{material, dice_.between(1, 3)}};
            if (const GoodId second = anyOfKind(dice_.oneIn(2) ? Good::tool : Good::material);
                second != material) {
                route.takes.push_back({second});
            }
            route.room = dice_.oneIn(2) ? route.room : std::nullopt;
        }
        return route;
    }

    void plantRoute(GoodId product, Way way, int stage) {
        puzzle_.routes.push_back(
            draftRoute(product, way, {stage, plantedPath_.at(static_cast<std::size_t>(stage))}));
        plantedStages_.push_back(stage);
        steps_ += puzzle_.routes.back().steps();
    }

    void plantPrizes() {
        constexpr auto demands =
            std::to_array({Demand::carry, Demand::carry, Demand::wear, Demand::deliver, Demand::raiseStat});
        const int prizes = std::clamp((length_ + dice_.between(0, 3)) / 4, 2, 4);
        for (int prize = 0; prize < prizes; ++prize) {
            const GoodId good = addGood(Good::prize);
            puzzle_[good].demand = dice_.pick(demands);
            steps_ += puzzle_[good].demand == Demand::carry ? 0 : 1;
            // The first prize makes the player go all the way, and is a recipe so that parts can be added.
            if (prize == 0) {
                plantRoute(good, Way::recipe, puzzle_.lastStage());
                puzzle_.routes.back().room = {puzzle_.lastStage(), plantedPath_.back()};
            } else {
                const Way way = pickWay(good);
                plantRoute(good, way, dice_.between(0, puzzle_.lastStage()));
            }
        }
    }

    /// Makes a planted recipe need a new part.
    void plantPart() {
        const std::size_t user = dice_.below(puzzle_.routes.size());
        if (puzzle_.routes[user].kind != Way::recipe || puzzle_.routes[user].takes.size() > 2) {
            return;
        }
        const GoodId part = addGood(Good::part);
        puzzle_.routes[user].takes.push_back({part});
        const Way way = pickWay(part);
        plantRoute(part, length_ - steps_ < 3 && way == Way::chest ? Way::recipe : way,
                   dice_.between(0, plantedStages_[user]));
    }

    /// Whether the supply would pay for the route, if no other route were followed.
    bool isAffordableAlone(const PuzzleRoute& route) const {
        return std::ranges::all_of(
            route.takes, [&](const GoodCount& taken) { return taken.count <= puzzle_[taken.good].supply; });
    }

    /// Makes some rival recipes need a part too, so that a planted recipe cannot be told by its parts. A part
    /// is used only by goods that were added before it, so the routes have no cycle.
    void maybeAddPartTo(PuzzleRoute& rival) {
        if (rival.kind != Way::recipe) {
            return;
        }
        constexpr std::size_t mostGoodsToAddTo = 20;
        std::vector<GoodId> parts = puzzle_.allOfKind(Good::part);
        std::erase_if(parts, [&](GoodId part) { return part.index() <= rival.gives.index(); });
        while (rival.takes.size() < 3 && !dice_.oneIn(3)) {
            if (puzzle_.goods.size() < mostGoodsToAddTo && (parts.empty() || dice_.oneIn(3))) {
                rival.takes.push_back({addGood(Good::part)});
            } else if (!parts.empty()) {
                rival.takes.push_back({dice_.pick(parts)});
                std::erase(parts, rival.takes.back().good);
            }
        }
    }

    void addRivals(GoodId product) {
        if (!puzzle_[product].isProduct()) {
            return;
        }
        constexpr int mostTries = 40;
        const int wanted = dice_.oneIn(3) ? 3 : 2;
        for (int tries = 0;
             std::ranges::count(puzzle_.routes, product, &PuzzleRoute::gives) < wanted && tries < mostTries;
             ++tries) {
            const int stage = dice_.between(0, puzzle_.lastStage());
            const PuzzleRoom room{
                stage, dice_.between(0, puzzle_.branchesByStage.at(static_cast<std::size_t>(stage)) - 1)};
            if (PuzzleRoute rival = draftRoute(product, pickWay(product), room); isAffordableAlone(rival)) {
                maybeAddPartTo(rival);
                rival.isRival = true;
                puzzle_.routes.push_back(std::move(rival));
            }
        }
    }

    KeyedDice& dice_;
    int length_;
    RoutePuzzle puzzle_;
    /// The steps of the planted solution so far.
    int steps_ = 0;
    /// The branch that the planted solution takes at each stage.
    std::vector<int> plantedPath_;
    /// The stage at which the planted solution follows each of its routes, which are the first of the puzzle.
    std::vector<int> plantedStages_;
};

}  // namespace

RoutePuzzle inventPuzzle(KeyedDice& dice, int length) {
    return PuzzleInventor(dice, length).invent();
}

}  // namespace satchel::core
