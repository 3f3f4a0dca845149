#include "balance/linear_program.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.hpp"

namespace satchel::core {

namespace {

constexpr std::size_t measures = std::tuple_size_v<decltype(Expense::amounts)>;
/// The most numbers in a tableau, and the most pivots for each of its rows and columns.
constexpr std::size_t mostCells = 25'000'000;
constexpr std::size_t mostPivotsEach = 50;

/// The difference, or zero if all that is left is a rounding error.
double cleanDifference(double one, double other) {
    constexpr double roundingError = 1e-11;
    const double difference = one - other;
    return std::abs(difference) <= roundingError * std::abs(one) ? 0 : difference;
}

}  // namespace

void Expense::add(const Expense& each, double times) {
    for (std::size_t measure = 0; measure < measures; ++measure) {
        amounts.at(measure) += each.amounts.at(measure) * times;
    }
}

bool Expense::isLessThan(const Expense& other) const {
    for (std::size_t measure = 0; measure < measures; ++measure) {
        if (const double difference = cleanDifference(amounts.at(measure), other.amounts.at(measure));
            difference != 0) {
            return difference < 0;
        }
    }
    return false;
}

LinearProgram::LinearProgram(std::size_t accounts, std::vector<Activity> activities)
    : accounts_(accounts),
      activities_(std::move(activities)),
      width_(activities_.size() + accounts + 1),
      basis_(accounts) {
    if (accounts + measures > mostCells / width_) {
        fail(Code::limit,
             "{} items and {} ways to get them are tied together by cycles or by-products, and pass the "
             "limit of {} pairs",
             accounts, activities_.size(), mostCells);
    }
    table_.resize((accounts + measures) * width_);
    std::iota(basis_.begin(), basis_.end(), activities_.size());
    // Each row says: the surplus, less what the activities add, is minus what is wanted.
    for (std::size_t row = 0; row < accounts; ++row) {
        at(row, basis_[row]) = 1;
    }
    for (std::size_t column = 0; column < activities_.size(); ++column) {
        for (const auto& [account, change] : activities_[column].changes) {
            at(account, column) = cleanDifference(at(account, column), change);
        }
        for (std::size_t measure = 0; measure < measures; ++measure) {
            at(accounts + measure, column) = activities_[column].expense.amounts.at(measure);
        }
    }
}

/// Takes the lowest basic variable. Together with the choice of the column, that is Bland's rule, which never
/// cycles.
std::optional<std::size_t> LinearProgram::rowInDebt() {
    std::optional<std::size_t> found;
    for (std::size_t row = 0; row < accounts_; ++row) {
        if (at(row, valueColumn()) < 0 && (!found || basis_[row] < basis_[*found])) {
            found = row;
        }
    }
    return found;
}

std::optional<std::size_t> LinearProgram::cheapestRemedy(std::size_t row) {
    std::optional<std::size_t> found;
    Expense least;
    for (std::size_t column = 0; column < valueColumn(); ++column) {
        if (at(row, column) >= 0) {
            continue;
        }
        Expense ratio;
        for (std::size_t measure = 0; measure < measures; ++measure) {
            ratio.amounts.at(measure) = at(accounts_ + measure, column) / -at(row, column);
        }
        if (!found || ratio.isLessThan(least)) {
            found = column;
            least = ratio;
        }
    }
    return found;
}

void LinearProgram::pivot(std::size_t row, std::size_t column) {
    const double divisor = at(row, column);
    std::vector<std::size_t> filled;
    for (std::size_t other = 0; other < width_; ++other) {
        if (at(row, other) != 0) {
            at(row, other) /= divisor;
            filled.push_back(other);
        }
    }
    for (std::size_t target = 0; target < accounts_ + measures; ++target) {
        const double factor = target == row ? 0 : at(target, column);
        for (std::size_t index = 0; factor != 0 && index < filled.size(); ++index) {
            at(target, filled[index]) =
                cleanDifference(at(target, filled[index]), factor * at(row, filled[index]));
        }
    }
    basis_[row] = column;
}

/// Corrects the rounding errors that the pivots have gathered, by one round of iterative refinement.
std::vector<double> LinearProgram::refinedAmounts(std::size_t wanted) {
    std::vector<double> residual(accounts_);
    residual[wanted] = -1;
    for (std::size_t row = 0; row < accounts_; ++row) {
        if (basis_[row] >= activities_.size()) {
            residual[basis_[row] - activities_.size()] -= at(row, valueColumn());
            continue;
        }
        for (const auto& [account, change] : activities_[basis_[row]].changes) {
            residual[account] += change * at(row, valueColumn());
        }
    }
    std::vector<double> amounts(activities_.size());
    for (std::size_t row = 0; row < accounts_; ++row) {
        if (basis_[row] < activities_.size() && at(row, valueColumn()) > 0) {
            // The columns of the surpluses hold the inverse of the basis.
            amounts[basis_[row]] =
                at(row, valueColumn()) +
                std::inner_product(residual.begin(), residual.end(), &at(row, activities_.size()), 0.0);
        }
    }
    return amounts;
}

std::optional<std::vector<double>> LinearProgram::solveFor(std::size_t wanted) {
    at(wanted, valueColumn()) = -1;
    for (std::size_t pivots = 0; pivots < mostPivotsEach * width_; ++pivots) {
        const std::optional<std::size_t> row = rowInDebt();
        if (!row) {
            return refinedAmounts(wanted);
        }
        const std::optional<std::size_t> column = cheapestRemedy(*row);
        if (!column) {
            return std::nullopt;
        }
        pivot(*row, *column);
    }
    fail(Code::limit, "the search for the cheapest way passes the limit of {} rounds",
         mostPivotsEach * width_);
}

}  // namespace satchel::core
