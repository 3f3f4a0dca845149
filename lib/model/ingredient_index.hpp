#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "model/recipe.hpp"

namespace satchel::core {

/// Finds, among many recipes or the like, those whose first input some item at hand could be, or that have
/// none.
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

    /// Ascending.
    std::vector<Key> openedBy(std::span<const ItemId> atHand, const std::vector<ItemDef>& definitions) const {
        std::vector<Key> opened = withoutInputs_;
        std::set<std::string_view> tags;
        for (const ItemId item : atHand) {
            if (item.index() < byItem_.size()) {
                opened.insert(opened.end(), byItem_[item.index()].begin(), byItem_[item.index()].end());
            }
            for (const std::string& tag : definitions[item.index()].tags) {
                if (const auto tagged = byTag_.find(tag); tagged != byTag_.end() && tags.insert(tag).second) {
                    opened.insert(opened.end(), tagged->second.begin(), tagged->second.end());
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
