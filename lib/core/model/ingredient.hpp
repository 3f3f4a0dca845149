#pragma once

#include "model/item.hpp"

namespace satchel::core {

struct Ingredient {
    ItemId item = {};
    std::string tag = {};
    std::vector<ItemId> any = {};
    int count = 1;
    bool plain = false;

    bool matches(ItemId candidate, const ItemDef& definition) const {
        if (item) {
            return item == candidate;
        }
        return tag.empty() ? contains(any, candidate) : definition.hasTag(tag);
    }
    bool takes(const Stack& stack, const ItemDef& definition) const {
        return matches(stack.item, definition) && !(plain && stack.data);
    }

    static void declare(auto& field) {
        field("item", &Ingredient::item, kind::Item{}, Analysis::models, "This item.", {.isShorthand = true});
        field("tag", &Ingredient::tag, kind::Word{}, Analysis::models, "Any item with this tag.");
        field("any", &Ingredient::any, kind::List<kind::Item>{.least = 1}, Analysis::models,
              "Any of these items.");
        field("count", &Ingredient::count, kind::count, Analysis::models, "How many copies.");
        field("plain", &Ingredient::plain, kind::Flag{}, Analysis::models, "Only copies without data.");
    }
};

}  // namespace satchel::core
