#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace satchel::core {

/// Prices x >= 0 with Ax <= 0. They form a cone, so a linear sum over them is either unbounded below or at
/// least 0. The simplex method tells which, in whole numbers and so exactly.
class Cone {
public:
    /// A variable and its factor.
    using Terms = std::vector<std::pair<std::size_t, std::int64_t>>;

    std::size_t addVariable() { return variables_++; }
    void requireAtMostZero(Terms terms) { constraints_.push_back(std::move(terms)); }

    /// Nothing when it is too large, or a number overflows. Call it once. `checkTime` may throw.
    std::optional<bool> canBeNegative(const Terms& terms, const std::function<void()>& checkTime);

private:
    template <class Test>
    std::optional<std::size_t> lowestLabel(std::size_t offset, std::size_t count, Test isEligible) const;
    bool pivot(std::size_t pivotRow, std::size_t column);

    std::size_t variables_ = 0;
    std::vector<Terms> constraints_;
    /// The constraints, and last the objective.
    std::vector<std::vector<std::int64_t>> rows_;
    /// Of the columns, and then of the rows.
    std::vector<std::size_t> labels_;
    std::int64_t divisor_ = 1;
};

}  // namespace satchel::core
