#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/limits.hpp"
#include "model/catalog.hpp"

namespace satchel::core {

/// Shares copies out among a recipe's inputs, so that none serves two. A copy once accepted stays accepted,
/// though it may be moved to another input; so offering the preferred copies first gives the preferred
/// assignment, and the inputs are met whenever they can be.
class Assignment {
public:
    Assignment(const Catalog& catalog, const Recipe& recipe, int batches);

    /// Gives how many of these copies it has use for.
    int offer(const Stack& stack);

    bool isComplete() const { return unmet_ == 0; }
    int lackingFor(std::size_t input) const { return lacking_[input]; }

private:
    struct Supply {
        /// A bit for each input that takes it.
        std::uint64_t inputs = 0;
        std::vector<int> given;
    };

    std::size_t supplyOf(std::uint64_t inputs);
    /// Makes room for up to `most` copies along one chain of exchanges.
    int augment(std::size_t supply, int most);

    const Catalog& catalog_;
    const Recipe& recipe_;
    std::array<int, limits::recipeParts> lacking_;
    std::int64_t unmet_ = 0;
    /// Copies that only one input takes never move to another, so most are not noted here.
    std::vector<Supply> supplies_;
};

}  // namespace satchel::core
