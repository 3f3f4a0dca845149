#include "tasks/careful_script.hpp"

#include <algorithm>
#include <limits>

#include "tasks/puzzle_stock.hpp"

namespace satchel::core {
namespace {

class CarefulScript {
public:
    CarefulScript(const RoutePuzzle& puzzle, KeyedDice& dice)
        : puzzle_(puzzle),
          path_(puzzle.branchesByStage.size()),
          demand_(puzzle.goods.size()),
          stock_(puzzle) {
        rivalryWeight_ = 6 * dice.fraction();
        partWeight_ = 0.2 + dice.fraction();
        routeWeight_ = dice.fraction() - 0.7;
    }

    bool wins() {
        for (const GoodId prize : puzzle_.allOfKind(PuzzleGood::Kind::prize)) {
            wanted_.push_back({prize, puzzle_.lastStage()});
        }
        while (!wanted_.empty()) {
            std::optional<Choice> clearest;
            for (std::size_t index = 0; index < wanted_.size(); ++index) {
                const Choice choice = choiceFor(index);
                if (choice.route == nullptr) {
                    return false;
                }
                clearest = clearest && clearest->lead >= choice.lead ? clearest : choice;
            }
            follow(*clearest);
        }
        return true;
    }

private:
    static constexpr double outOfReach = std::numeric_limits<double>::infinity();

    struct Wanted {
        GoodId product;
        /// The last stage at which the product is still of use.
        int deadline;
    };

    struct Choice {
        /// An index into `wanted_`.
        std::size_t wanted = 0;
        const PuzzleRoute* route = nullptr;
        double cost = outOfReach;
        /// How much dearer the next best route is.
        double lead = outOfReach;
    };

    /// Spends the route's supplies and settles its room. Returns the cost, which is infinite if that fails.
    double reserve(const PuzzleRoute& route, int deadline) {
        double cost = routeWeight_;
        if (route.room) {
            std::optional<int>& branch = path_[static_cast<std::size_t>(route.room->stage)];
            cost = route.room->stage <= deadline && branch.value_or(route.room->branch) == route.room->branch
                       ? cost
                       : outOfReach;
            branch = route.room->branch;
        }
        for (const auto& [good, count] : route.takes) {
            if (int& left = stock_[good]; !puzzle_[good].isProduct()) {
                cost += count > left ? outOfReach
                                     : count * (1 + rivalryWeight_ * demand_[good.index()] / left) / left;
                left -= count;
            }
        }
        return cost;
    }

    /// The cost of the route, with each of its parts at its own cheapest. Changes nothing.
    double costOf(const PuzzleRoute& route, int deadline) {
        const auto stage = static_cast<std::size_t>(route.stageOr(deadline));
        const std::optional<int> branchBefore = path_[stage];
        double cost = reserve(route, deadline) + (stock_.isUsedUp(route) ? outOfReach : 0);
        for (const GoodCount& taken : route.takes) {
            if (puzzle_[taken.good].isProduct() && cost < outOfReach) {
                cost += partWeight_ * cheapestFor({taken.good, static_cast<int>(stage)}).cost;
            }
        }
        for (const auto& [good, count] : route.takes) {
            stock_[good] += puzzle_[good].isProduct() ? 0 : count;
        }
        path_[stage] = branchBefore;
        return cost;
    }

    Choice cheapestFor(Wanted wanted) {
        Choice best;
        for (const PuzzleRoute& route : puzzle_.routes) {
            const double cost = route.gives == wanted.product ? costOf(route, wanted.deadline) : outOfReach;
            if (cost < best.cost) {
                best = {.route = &route, .cost = cost, .lead = best.cost - cost};
            } else if (cost < outOfReach) {
                best.lead = std::min(best.lead, cost - best.cost);
            }
        }
        return best;
    }

    /// Adds what the product's possible routes take on average to `demand`.
    void addDemandOf(Wanted wanted, std::vector<double>& demand) {
        std::vector<const PuzzleRoute*> possible;
        for (const PuzzleRoute& route : puzzle_.routes) {
            if (route.gives == wanted.product && costOf(route, wanted.deadline) < outOfReach) {
                possible.push_back(&route);
            }
        }
        for (const PuzzleRoute* route : possible) {
            for (const auto& [good, count] : route->takes) {
                demand[good.index()] += count / static_cast<double>(possible.size());
            }
        }
    }

    Choice choiceFor(std::size_t index) {
        std::vector<double> demand(demand_.size());
        for (std::size_t other = 0; other < wanted_.size(); ++other) {
            if (other != index) {
                addDemandOf(wanted_[other], demand);
            }
        }
        demand_ = std::move(demand);
        Choice choice = cheapestFor(wanted_[index]);
        choice.wanted = index;
        return choice;
    }

    void follow(const Choice& choice) {
        const PuzzleRoute& route = *choice.route;
        const int deadline = wanted_[choice.wanted].deadline;
        wanted_.erase(wanted_.begin() + static_cast<std::ptrdiff_t>(choice.wanted));
        reserve(route, deadline);
        stock_.noteUse(route);
        for (const GoodCount& taken : route.takes) {
            if (puzzle_[taken.good].isProduct()) {
                wanted_.push_back({taken.good, route.stageOr(deadline)});
            }
        }
    }

    const RoutePuzzle& puzzle_;
    /// The branch that the chosen routes require at each stage.
    std::vector<std::optional<int>> path_;
    /// Indexed by good: what the other wanted products are likely to take.
    std::vector<double> demand_;
    PuzzleStock stock_;
    std::vector<Wanted> wanted_;
    double rivalryWeight_ = 0;
    double partWeight_ = 0;
    double routeWeight_ = 0;
};

}  // namespace

bool winsWithCare(const RoutePuzzle& puzzle, KeyedDice& dice) {
    return CarefulScript(puzzle, dice).wins();
}

}  // namespace satchel::core
