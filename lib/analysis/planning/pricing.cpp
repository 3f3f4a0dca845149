#include "planning/pricing.hpp"

#include "planning/polyhedral_cone.hpp"

#include <algorithm>
#include <map>

namespace satchel::core {

namespace {

/// Builds and solves the linear program that looks for a Farkas certificate: made-up prices under which no
/// action makes a profit, and the starting amounts are worth less than the given needs. Such prices prove
/// that the needs can never be met (see `findAffordable` in pricing.hpp). The program's variables are the
/// prices. Only the needs passed to `rulesOut`, and the quantities that can be spent to produce them
/// (directly or indirectly), get a price.
class FarkasCertificateSearch {
public:
    FarkasCertificateSearch(const Relaxation& relaxation,
                            const std::vector<std::vector<std::size_t>>& producers,
                            const std::vector<bool>& mayRun)
        : relaxation_(relaxation), producers_(producers), mayRun_(mayRun) {}

    bool rulesOut(std::span<const Need> needs, SearchBudget& budget) {
        PolyhedralCone::Terms surplus;
        subtractCost(needs, surplus);
        std::vector<std::size_t> actions;
        std::vector<PolyhedralCone::Terms> profits;
        std::vector<bool> isListed(mayRun_.size());
        // Iterate by index, because `subtractCost` appends to `priced_` during the loop.
        for (std::size_t next = 0; next < priced_.size(); ++next) {
            for (const std::size_t index : producers_[priced_[next].index()]) {
                if (mayRun_[index] && !isListed[index]) {
                    isListed[index] = true;
                    std::vector<Need> spent;
                    std::ranges::copy_if(relaxation_.actions[index].needs, std::back_inserter(spent),
                                         &Need::isSpent);
                    subtractCost(spent, profits.emplace_back());
                    actions.push_back(index);
                }
            }
        }
        for (std::size_t index = 0; index < actions.size(); ++index) {
            for (const Gain& gain : relaxation_.actions[actions[index]].gains) {
                if (const auto price = prices_.find(gain.quantity); price != prices_.end()) {
                    profits[index].emplace_back(price->second, gain.count);
                }
            }
            cone_.requireAtMostZero(std::move(profits[index]));
        }
        for (const QuantityId quantity : priced_) {
            surplus.emplace_back(prices_[quantity], relaxation_[quantity].start);
        }
        return cone_.canBeNegative(surplus, [&] { budget.countTrial(); }).value_or(false);
    }

private:
    /// Returns true if the player may be able to get an unlimited amount of the quantity. Such a quantity
    /// gets no price.
    bool isFree(QuantityId quantity) const {
        const auto givesPlenty = [&](std::size_t index) {
            const RelaxedAction& action = relaxation_.actions[index];
            return mayRun_[index] &&
                   (std::ranges::none_of(action.needs, &Need::isSpent) ||
                    std::ranges::find(action.gains, quantity, &Gain::quantity)->count >= plenty);
        };
        return relaxation_[quantity].start >= plenty ||
               std::ranges::any_of(producers_[quantity.index()], givesPlenty);
    }

    std::size_t priceOf(QuantityId quantity) {
        if (const auto found = prices_.find(quantity); found != prices_.end()) {
            return found->second;
        }
        const std::size_t price = prices_[quantity] = cone_.addVariable();
        if (relaxation_[quantity].kind != QuantityKind::anyOf) {
            priced_.push_back(quantity);
        }
        for (const QuantityId member : relaxation_[quantity].members) {
            cone_.requireAtMostZero({{price, 1}, {priceOf(member), -1}});
        }
        return price;
    }

    /// Subtracts the cost of the needs from the linear expression `terms`. A need costs its count times the
    /// price of its quantity. A need costs nothing if a quantity in unlimited supply (see `isFree`) can meet
    /// it.
    void subtractCost(std::span<const Need> needs, PolyhedralCone::Terms& terms) {
        for (const Need& need : needs) {
            if (std::ranges::none_of(relaxation_.membersOf(need.quantity),
                                     [&](QuantityId member) { return isFree(member); })) {
                terms.emplace_back(priceOf(need.quantity), -need.count);
            }
        }
    }

    const Relaxation& relaxation_;
    const std::vector<std::vector<std::size_t>>& producers_;
    const std::vector<bool>& mayRun_;
    PolyhedralCone cone_;
    std::map<QuantityId, std::size_t> prices_;
    /// The quantities that have a price variable, except for `anyOf` quantities.
    std::vector<QuantityId> priced_;
};

}  // namespace

std::vector<bool> findAffordable(const Relaxation& relaxation, SearchBudget& budget) {
    const std::vector<std::vector<std::size_t>> producers = relaxation.producers();
    const std::vector<Amount> start = relaxation.start();
    // At first no action is marked in `mayRun`. An action gets marked unless a FarkasCertificateSearch proves
    // that the starting amounts and the marked actions cannot supply its needs. Each new mark may make other
    // actions affordable, so the loop repeats until a whole pass marks nothing.
    std::vector<bool> mayRun(relaxation.actions.size());
    const auto isBeyondMeans = [&](std::span<const Need> needs) {
        const auto isMet = [&](const Need& need) {
            return relaxation.amountOf(need.quantity, start) >= need.count;
        };
        return !budget.isSpent() && !std::ranges::all_of(needs, isMet) &&
               FarkasCertificateSearch(relaxation, producers, mayRun).rulesOut(needs, budget);
    };
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (std::size_t index = 0; index < mayRun.size(); ++index) {
            const std::vector<Need>& needs = relaxation.actions[index].needs;
            std::vector<Need> spent;
            std::ranges::copy_if(needs, std::back_inserter(spent), &Need::isSpent);
            const auto isLacking = [&](const Need& need) {
                return !need.isSpent && isBeyondMeans(std::span(&need, 1));
            };
            if (!mayRun[index] && std::ranges::none_of(needs, isLacking) && !isBeyondMeans(spent)) {
                mayRun[index] = hasGrown = true;
            }
        }
    }
    return mayRun;
}

bool isGoalUnaffordable(const Relaxation& relaxation, SearchBudget& budget) {
    const std::vector<bool> mayRun = findAffordable(relaxation, budget);
    return std::ranges::none_of(relaxation.producers()[relaxation.goal.index()],
                                [&](std::size_t index) { return mayRun[index]; });
}

}  // namespace satchel::core
