#pragma once

#include "model/item.hpp"

namespace satchel::core {

struct Ingredient {
    ItemId item = {};
    std::string tag = {};
    std::vector<ItemId> any = {};
    int count = 1;
    bool plain = false;
    /// Whether this is a tool, which is needed but not spent.
    bool keep = false;
    double wear = 0;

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
        field("keep", &Ingredient::keep, kind::Flag{}, Analysis::models,
              "A tool: the crafter needs it once, and keeps it.");
        field("wear", &Ingredient::wear, kind::Real{0, 1e9}, Analysis::models,
              "The durability that a tool loses for each batch.");
    }
};

}  // namespace satchel::core
