#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace satchel::core {

/// The polyhedral cone of all vectors x with x >= 0 and Ax <= 0, where each call of `requireAtMostZero` adds
/// a row to the matrix A. The class answers one question: is a given linear objective negative anywhere in
/// the cone? It uses the simplex method in exact integer arithmetic, so rounding cannot make the answer
/// wrong.
class PolyhedralCone {
public:
    /// A linear expression, as pairs of a variable's index and its coefficient.
    using Terms = std::vector<std::pair<std::size_t, std::int64_t>>;

    std::size_t addVariable() { return variables_++; }
    void requireAtMostZero(Terms terms) { constraints_.push_back(std::move(terms)); }

    /// Returns whether the objective `terms` is negative anywhere in the cone. Returns nothing if the problem
    /// is too large, takes too many pivots, or overflows an integer. Call this method only once for each
    /// cone, because it modifies the cone. `checkTime` is called before each pivot, and may throw.
    std::optional<bool> canBeNegative(const Terms& terms, const std::function<void()>& checkTime);

private:
    template <class Test>
    std::optional<std::size_t> lowestLabel(std::size_t offset, std::size_t count, Test isEligible) const;
    bool pivot(std::size_t pivotRow, std::size_t column);

    std::size_t variables_ = 0;
    std::vector<Terms> constraints_;
    /// The simplex tableau. It has one row for each constraint, and a last row for the objective.
    std::vector<std::vector<std::int64_t>> rows_;
    /// The labels (variable numbers) of the tableau: first the non-basic variable of each column, then the
    /// basic variable of each row. Labels from `variables_` upward denote slack variables.
    std::vector<std::size_t> labels_;
    /// The common denominator of all cells in `rows_`, which lets the tableau hold only integers.
    std::int64_t divisor_ = 1;
};

}  // namespace satchel::core
