#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace satchel::core {

/// What something costs, by four measures. An earlier measure outweighs all the later ones.
struct Expense {
    enum Measure : std::uint8_t { coins, rawCopies, seconds, batches };

    std::array<double, 4> amounts = {};

    void add(const Expense& each, double times);
    /// Takes amounts that differ only by rounding errors as equal.
    bool isLessThan(const Expense& other) const;
};

/// Finds the cheapest amounts of some activities that leave no account below what is wanted of it. It uses
/// the dual simplex method, which needs no first phase, since no activity has a negative expense. Ties are
/// broken by the order of the activities, and every machine gets the same result.
class LinearProgram {
public:
    struct Activity {
        /// What one unit adds to each account that it changes. An account may be listed several times.
        std::vector<std::pair<std::size_t, double>> changes;
        Expense expense;
    };

    /// Throws the error `limit` if the program is too large.
    LinearProgram(std::size_t accounts, std::vector<Activity> activities);

    /// The amount of each activity that gains one unit of this account, or nothing if that cannot be done.
    /// Call it only once. Throws the error `limit`.
    std::optional<std::vector<double>> solveFor(std::size_t wanted);

private:
    double& at(std::size_t row, std::size_t column) { return table_[row * width_ + column]; }
    /// The column after the activities and the accounts' surpluses.
    std::size_t valueColumn() const { return width_ - 1; }
    std::optional<std::size_t> rowInDebt();
    std::optional<std::size_t> cheapestRemedy(std::size_t row);
    void pivot(std::size_t row, std::size_t column);
    std::vector<double> refinedAmounts(std::size_t wanted);

    std::size_t accounts_;
    std::vector<Activity> activities_;
    std::size_t width_;
    /// The simplex tableau: a row for each account, and then one for each measure of the expense.
    std::vector<double> table_;
    /// For each account's row, the column of its basic variable.
    std::vector<std::size_t> basis_;
};

}  // namespace satchel::core
