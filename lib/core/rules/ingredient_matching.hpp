#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/limits.hpp"
#include "model/catalog.hpp"

namespace satchel::core {

/// Assigns copies to a recipe's inputs so that no copy serves two, by bipartite matching with augmenting
/// paths. An accepted copy stays accepted, though it may move to another input. Offering the preferred copies
/// first therefore gives the preferred assignment, and the inputs are met whenever that is possible.
class Assignment {
public:
    static constexpr std::uint64_t everyInput = ~std::uint64_t{0};

    /// The inputs must outlive the assignment. Each input needs its count `batches` times.
    Assignment(const Catalog& catalog, std::span<const Ingredient> inputs, int batches);

    /// Returns how many of the stack's copies are accepted. `allowed` has a bit for each input that they may
    /// serve.
    int offer(const Stack& stack, std::uint64_t allowed = everyInput);

    bool isComplete() const { return unmet_ == 0; }
    int lackingFor(std::size_t input) const { return lacking_[input]; }

private:
    struct Supply {
        /// A bit for each input that accepts this supply's copies.
        std::uint64_t inputs = 0;
        std::vector<int> given;
    };

    std::size_t supplyOf(std::uint64_t inputs);
    /// The rare case of `offer`, in which copies may have to move between inputs.
    [[gnu::noinline]] int offerToSeveral(std::uint64_t inputs, int count);
    /// Assigns up to `most` copies along one augmenting path, and returns how many it assigned.
    int augment(std::size_t supply, int most);

    const Catalog& catalog_;
    std::span<const Ingredient> inputs_;
    std::array<int, limits::recipeParts> lacking_;
    std::int64_t unmet_ = 0;
    /// A copy that only one input accepts is never reassigned, so most such copies are not recorded here.
    std::vector<Supply> supplies_;
};

}  // namespace satchel::core
