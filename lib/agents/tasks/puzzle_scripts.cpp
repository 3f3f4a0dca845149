#include "tasks/puzzle_scripts.hpp"

#include <algorithm>

#include "tasks/careful_script.hpp"
#include "tasks/puzzle_stock.hpp"

namespace satchel::core {
namespace {

using PuzzleRoutes = std::vector<const PuzzleRoute*>;

/// How a script chooses among the routes that still look possible.
enum class RuleOfThumb : std::uint8_t {
    fewestSteps,
    fewestCopies,
    leastScarce,
    mostParts,
    earliest,
    latest,
    atRandom
};

/// Plans back from each prize in turn, and reserves the supply and the rooms of each route that it chooses.
class BackwardScript {
public:
    BackwardScript(const RoutePuzzle& puzzle, RuleOfThumb rule, KeyedDice& dice)
        : puzzle_(puzzle), rule_(rule), dice_(dice), stock_(puzzle), path_(puzzle.branchesByStage.size()) {}

    bool wins(const std::vector<GoodId>& prizes) {
        return std::ranges::all_of(prizes, [&](GoodId prize) { return plan(prize, puzzle_.lastStage()); });
    }

private:
    /// The routes that look possible by the stage `deadline`. Each input is judged as if it were the only
    /// one.
    PuzzleRoutes openRoutesTo(GoodId product, int deadline) const {
        PuzzleRoutes open;
        for (const PuzzleRoute& route : puzzle_.routes) {
            const auto canGet = [&](const GoodCount& taken) {
                return puzzle_[taken.good].isProduct()
                           ? !openRoutesTo(taken.good, route.stageOr(deadline)).empty()
                           : stock_[taken.good] >= taken.count;
            };
            if (route.gives == product && !stock_.isUsedUp(route) && isOnThePath(route, deadline) &&
                std::ranges::all_of(route.takes, canGet)) {
                open.push_back(&route);
            }
        }
        return open;
    }

    bool isOnThePath(const PuzzleRoute& route, int deadline) const {
        return !route.room ||
               (route.room->stage <= deadline && path_[static_cast<std::size_t>(route.room->stage)].value_or(
                                                     route.room->branch) == route.room->branch);
    }

    /// The rule of thumb prefers the route with the least cost. The cost includes the route's parts.
    double costOf(const PuzzleRoute& route, int deadline) const {
        const int stage = route.stageOr(deadline);
        if (rule_ == RuleOfThumb::earliest || rule_ == RuleOfThumb::latest) {
            return rule_ == RuleOfThumb::earliest ? stage : -stage;
        }
        if (rule_ == RuleOfThumb::mostParts) {
            const auto isAPart = [&](const GoodCount& taken) { return puzzle_[taken.good].isProduct(); };
            return -static_cast<double>(std::ranges::count_if(route.takes, isAPart));
        }
        double cost = rule_ == RuleOfThumb::fewestSteps ? route.steps() : 0;
        for (const auto& [good, count] : route.takes) {
            if (puzzle_[good].isProduct()) {
                cost += costOf(cheapestOf(openRoutesTo(good, stage), stage), stage);
            } else if (rule_ != RuleOfThumb::fewestSteps) {
                cost += static_cast<double>(count) / (rule_ == RuleOfThumb::leastScarce ? stock_[good] : 1);
            }
        }
        return cost;
    }

    const PuzzleRoute& cheapestOf(const PuzzleRoutes& routes, int deadline) const {
        return **std::ranges::min_element(routes, {},
                                          [&](const PuzzleRoute* route) { return costOf(*route, deadline); });
    }

    bool plan(GoodId product, int deadline) {
        const PuzzleRoutes open = openRoutesTo(product, deadline);
        if (open.empty()) {
            return false;
        }
        const PuzzleRoute& route =
            rule_ == RuleOfThumb::atRandom ? *dice_.pick(open) : cheapestOf(open, deadline);
        stock_.noteUse(route);
        if (route.room) {
            path_[static_cast<std::size_t>(route.room->stage)] = route.room->branch;
        }
        // A route lists its parts last, so its own share of the supply is reserved first.
        return std::ranges::all_of(route.takes, [&](const GoodCount& taken) {
            return puzzle_[taken.good].isProduct() ? plan(taken.good, route.stageOr(deadline))
                                                   : (stock_[taken.good] -= taken.count) >= 0;
        });
    }

    const RoutePuzzle& puzzle_;
    RuleOfThumb rule_;
    KeyedDice& dice_;
    PuzzleStock stock_;
    /// The branch that the chosen routes require at each stage.
    std::vector<std::optional<int>> path_;
};

/// Follows a random useful route as long as its room has one, and then moves on to a random room.
class ForwardScript {
public:
    ForwardScript(const RoutePuzzle& puzzle, KeyedDice& dice)
        : puzzle_(puzzle), dice_(dice), stock_(puzzle) {}

    bool wins(const std::vector<GoodId>& prizes) {
        for (int stage = 0; stage <= puzzle_.lastStage(); ++stage) {
            const PuzzleRoom room{
                stage, dice_.between(0, puzzle_.branchesByStage[static_cast<std::size_t>(stage)] - 1)};
            for (PuzzleRoutes useful = usefulRoutesIn(room); !useful.empty(); useful = usefulRoutesIn(room)) {
                follow(*dice_.pick(useful));
            }
        }
        return std::ranges::all_of(prizes, [&](GoodId prize) { return stock_[prize] > 0; });
    }

private:
    bool isWanted(GoodId product) const {
        return stock_[product] == 0 &&
               (puzzle_[product].kind == PuzzleGood::Kind::prize ||
                std::ranges::any_of(puzzle_.routes, [&](const PuzzleRoute& route) {
                    return std::ranges::count(route.takes, product, &GoodCount::good) > 0 &&
                           isWanted(route.gives);
                }));
    }

    PuzzleRoutes usefulRoutesIn(PuzzleRoom room) const {
        const auto isHeld = [&](const GoodCount& taken) { return stock_[taken.good] >= taken.count; };
        PuzzleRoutes useful;
        for (const PuzzleRoute& route : puzzle_.routes) {
            if (route.room.value_or(room) == room && !stock_.isUsedUp(route) &&
                std::ranges::all_of(route.takes, isHeld) && isWanted(route.gives)) {
                useful.push_back(&route);
            }
        }
        return useful;
    }

    void follow(const PuzzleRoute& route) {
        stock_.noteUse(route);
        for (const auto& [good, count] : route.takes) {
            stock_[good] -= count;
        }
        ++stock_[route.gives];
    }

    const RoutePuzzle& puzzle_;
    KeyedDice& dice_;
    PuzzleStock stock_;
};

}  // namespace

bool yieldsToAScript(const RoutePuzzle& puzzle, KeyedDice& dice) {
    std::vector<GoodId> prizes = puzzle.allOfKind(PuzzleGood::Kind::prize);
    for (const RuleOfThumb rule :
         {RuleOfThumb::fewestSteps, RuleOfThumb::fewestCopies, RuleOfThumb::leastScarce,
          RuleOfThumb::mostParts, RuleOfThumb::earliest, RuleOfThumb::latest}) {
        // Each prize gets a turn at choosing first.
        for (std::size_t turn = 0; turn < prizes.size(); ++turn) {
            if (BackwardScript(puzzle, rule, dice).wins(prizes)) {
                return true;
            }
            std::rotate(prizes.begin(), prizes.begin() + 1, prizes.end());
        }
    }
    constexpr int carefulScripts = 24;
    for (int script = 0; script < carefulScripts; ++script) {
        if (winsWithCare(puzzle, dice)) {
            return true;
        }
    }
    // A script that chooses at random is allowed a rare lucky win.
    constexpr int plays = 40;
    constexpr int mostLuckyWins = 3;
    int wins = 0;
    for (int play = 0; play < plays && wins <= mostLuckyWins; ++play) {
        dice.shuffle(prizes);
        wins += BackwardScript(puzzle, RuleOfThumb::atRandom, dice).wins(prizes) ? 1 : 0;
        wins += ForwardScript(puzzle, dice).wins(prizes) ? 1 : 0;
    }
    return wins > mostLuckyWins;
}

}  // namespace satchel::core
