#include "planning/polyhedral_cone.hpp"

#include <numeric>

namespace satchel::core {

template <class Test>
std::optional<std::size_t> PolyhedralCone::lowestLabel(std::size_t offset, std::size_t count,
                                                       Test isEligible) const {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < count; ++index) {
        if (isEligible(index) && (!best || labels_[offset + index] < labels_[offset + *best])) {
            best = index;
        }
    }
    return best;
}

std::optional<bool> PolyhedralCone::canBeNegative(const Terms& terms,
                                                  const std::function<void()>& checkTime) {
    constexpr std::size_t mostCells = 250'000;
    constexpr std::size_t mostPivots = 2'000;
    if (variables_ * constraints_.size() > mostCells) {
        return std::nullopt;
    }
    constraints_.push_back(terms);
    for (const Terms& constraint : constraints_) {
        std::vector<std::int64_t>& row = rows_.emplace_back(variables_);
        for (const auto& [variable, factor] : constraint) {
            if (__builtin_add_overflow(row[variable], factor, &row[variable])) {
                return std::nullopt;
            }
        }
    }
    labels_.resize(variables_ + rows_.size());
    std::iota(labels_.begin(), labels_.end(), 0);
    for (std::size_t pivots = 0; pivots < mostPivots; ++pivots) {
        checkTime();
        // Bland's rule: among the eligible columns, and then among the eligible rows, choose the one whose
        // variable has the lowest label. This rule keeps the simplex method from cycling.
        const auto column =
            lowestLabel(0, variables_, [&](std::size_t index) { return rows_.back()[index] < 0; });
        if (!column) {
            return false;
        }
        const auto row = lowestLabel(variables_, rows_.size() - 1,
                                     [&](std::size_t index) { return rows_[index][*column] > 0; });
        if (!row) {
            return true;
        }
        if (!pivot(*row, *column)) {
            break;
        }
    }
    return std::nullopt;
}

bool PolyhedralCone::pivot(std::size_t pivotRow, std::size_t column) {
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

}  // namespace satchel::core
