#include "solver/linear_program.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace satchel::core {
namespace {

/// Maximises a linear gain over prices x >= 0 with Ax <= 0, by the simplex method in whole numbers. The
/// region is a cone, so the gain is either unbounded or 0.
class Cone {
public:
    /// A variable and its factor.
    using Terms = std::vector<std::pair<std::size_t, std::int64_t>>;

    explicit Cone(std::size_t variables) : variables_(variables) {}

    std::size_t addVariable() { return variables_++; }
    void requireAtMostZero(Terms terms) { constraints_.push_back(std::move(terms)); }

    /// False also when it is too large, or a number overflows.
    bool canBeNegative(const Terms& terms) {
        constexpr std::size_t mostCells = 250'000;
        constexpr std::size_t mostPivots = 2'000;
        if (variables_ * constraints_.size() > mostCells) {
            return false;
        }
        constraints_.push_back(terms);
        for (const Terms& constraint : constraints_) {
            std::vector<std::int64_t>& row = rows_.emplace_back(variables_);
            for (const auto& [variable, factor] : constraint) {
                row[variable] += factor;
            }
        }
        labels_.resize(variables_ + rows_.size());
        std::iota(labels_.begin(), labels_.end(), 0);
        for (std::size_t pivots = 0; pivots < mostPivots; ++pivots) {
            // Bland's rule: the lowest label enters and leaves, so that it cannot cycle.
            const auto column =
                lowestLabel(0, variables_, [&](std::size_t index) { return rows_.back()[index] < 0; });
            if (!column) {
                return false;
            }
            const auto row = lowestLabel(variables_, rows_.size() - 1,
                                         [&](std::size_t index) { return rows_[index][*column] > 0; });
            if (!row || !pivot(*row, *column)) {
                return !row;
            }
        }
        return false;
    }

private:
    template <class Test>
    std::optional<std::size_t> lowestLabel(std::size_t offset, std::size_t count, Test isEligible) const {
        std::optional<std::size_t> best;
        for (std::size_t index = 0; index < count; ++index) {
            if (isEligible(index) && (!best || labels_[offset + index] < labels_[offset + *best])) {
                best = index;
            }
        }
        return best;
    }

    bool pivot(std::size_t pivotRow, std::size_t column) {
        const std::vector<std::int64_t> chosen = rows_[pivotRow];
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            std::vector<std::int64_t>& row = rows_[index];
            const std::int64_t factor = row[column];
            for (std::size_t other = 0; other < variables_ && index != pivotRow; ++other) {
                std::int64_t kept = 0;
                std::int64_t taken = 0;
                if (__builtin_mul_overflow(row[other], chosen[column], &kept) ||
                    __builtin_mul_overflow(factor, chosen[other], &taken) ||
                    __builtin_sub_overflow(kept, taken, &kept)) {
                    return false;
                }
                row[other] = kept / divisor_;
            }
            row[column] = index == pivotRow ? divisor_ : -factor;
        }
        divisor_ = chosen[column];
        std::swap(labels_[column], labels_[variables_ + pivotRow]);
        return true;
    }

    std::size_t variables_;
    std::vector<Terms> constraints_;
    /// The constraints, and last the objective.
    std::vector<std::vector<std::int64_t>> rows_;
    /// Of the columns, and then of the rows.
    std::vector<std::size_t> labels_;
    std::int64_t divisor_ = 1;
};

/// Subtracts what the inputs cost at least.
void subtractCost(Cone& cone, std::span<const Conversion::Input> inputs, Cone::Terms& terms) {
    for (const Conversion::Input& input : inputs) {
        const std::size_t cheapest = input.choices.size() == 1 ? input.choices.front() : cone.addVariable();
        for (const std::size_t item : input.choices) {
            if (item != cheapest) {
                cone.requireAtMostZero({{cheapest, 1}, {item, -1}});
            }
        }
        terms.emplace_back(cheapest, -input.count);
    }
}

}  // namespace

bool isBeyondMeans(std::span<const Conversion::Input> inputs, std::span<const Conversion* const> conversions,
                   std::span<const int> stock) {
    Cone cone(stock.size());
    for (const Conversion* conversion : conversions) {
        Cone::Terms profit(conversion->outputs.begin(), conversion->outputs.end());
        subtractCost(cone, conversion->inputs, profit);
        cone.requireAtMostZero(std::move(profit));
    }
    Cone::Terms surplus;
    for (std::size_t item = 0; item < stock.size(); ++item) {
        if (stock[item] >= Conversions::unlimited) {
            cone.requireAtMostZero({{item, 1}});
        } else {
            surplus.emplace_back(item, stock[item]);
        }
    }
    subtractCost(cone, inputs, surplus);
    return cone.canBeNegative(surplus);
}

}  // namespace satchel::core
