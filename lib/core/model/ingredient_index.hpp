#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "model/recipe.hpp"

namespace satchel::core {

/// Indexes recipes or exchanges by their first input. A query finds the entries whose first input matches an
/// item at hand, and the entries that have no inputs.
template <class Key>
class IngredientIndex {
public:
    void add(std::span<const Ingredient> inputs, Key key) {
        if (inputs.empty()) {
            withoutInputs_.push_back(key);
            return;
        }
        const Ingredient& first = inputs.front();
        if (!first.tag.empty()) {
            byTag_[first.tag].push_back(key);
        }
        for (const ItemId item : first.item ? std::span(&first.item, 1) : std::span(first.any)) {
            byItem_.resize(std::max<std::size_t>(byItem_.size(), item.index() + 1));
            byItem_[item.index()].push_back(key);
        }
    }

    /// The keys of the matching entries that also pass the test, in ascending order.
    template <class Test>
    std::vector<Key> openedBy(std::span<const ItemId> atHand, const std::vector<ItemDef>& definitions,
                              Test test) const {
        constexpr std::size_t usualCount = 64;
        std::vector<Key> opened;
        opened.reserve(usualCount);
        const auto consider = [&](const std::vector<Key>& keys) {
            std::ranges::copy_if(keys, std::back_inserter(opened), test);
        };
        consider(withoutInputs_);
        std::set<std::string_view> tags;
        for (const ItemId item : atHand) {
            if (item.index() < byItem_.size()) {
                consider(byItem_[item.index()]);
            }
            for (const std::string& tag : definitions[item.index()].tags) {
                if (const auto tagged = byTag_.find(tag); tagged != byTag_.end() && tags.insert(tag).second) {
                    consider(tagged->second);
                }
            }
        }
        std::sort(opened.begin(), opened.end());
        opened.erase(std::unique(opened.begin(), opened.end()), opened.end());
        return opened;
    }

private:
    std::vector<Key> withoutInputs_;
    std::vector<std::vector<Key>> byItem_;
    TextMap<std::vector<Key>> byTag_;
};

}  // namespace satchel::core
