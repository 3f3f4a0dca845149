#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace satchel::core {

/// The polyhedral cone of all x >= 0 with Ax <= 0. A linear objective over a cone is either unbounded below
/// or at least 0. The simplex method decides which, in exact integer arithmetic.
class PolyhedralCone {
public:
    /// A linear expression, as pairs of a variable's index and its coefficient.
    using Terms = std::vector<std::pair<std::size_t, std::int64_t>>;

    std::size_t addVariable() { return variables_++; }
    void requireAtMostZero(Terms terms) { constraints_.push_back(std::move(terms)); }

    /// Returns whether the objective `terms` is negative anywhere in the cone, or nothing if the problem is
    /// too large or a number overflows. Call this method only once for each cone. `checkTime` may throw.
    std::optional<bool> canBeNegative(const Terms& terms, const std::function<void()>& checkTime);

private:
    template <class Test>
    std::optional<std::size_t> lowestLabel(std::size_t offset, std::size_t count, Test isEligible) const;
    bool pivot(std::size_t pivotRow, std::size_t column);

    std::size_t variables_ = 0;
    std::vector<Terms> constraints_;
    /// The simplex tableau: a row for each constraint, and then the objective.
    std::vector<std::vector<std::int64_t>> rows_;
    /// The variable that each column stands for, followed by the variable of each row.
    std::vector<std::size_t> labels_;
    std::int64_t divisor_ = 1;
};

}  // namespace satchel::core
