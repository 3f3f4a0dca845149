#pragma once

#include "model/item.hpp"
#include "model/units.hpp"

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
        field("item", &Ingredient::item, kind::Item{}, "This item.", {.isShorthand = true});
        field("tag", &Ingredient::tag, kind::Word{}, "Any item with this tag.");
        field("any", &Ingredient::any, kind::List<kind::Item>{.least = 1}, "Any of these items.");
        field("count", &Ingredient::count, kind::count, "How many copies.");
        field("plain", &Ingredient::plain, kind::Flag{}, "Only copies without data.");
    }
};

struct Recipe {
    std::string id;
    Words aliases;
    std::vector<Ingredient> inputs;
    std::vector<StackRecord> outputs;
    Coins coins = 0;
    bool mustLearn = false;
    std::optional<Parsed<Condition>> requirement;
    Value meta;
    /// A bit for each item that could be an input, by its index modulo 64: most others are ruled out at once.
    std::uint64_t inputSieve = ~std::uint64_t{0};

    static std::uint64_t sieveBitOf(ItemId item) { return std::uint64_t{1} << item.index() % 64; }
    bool mightTake(ItemId item) const { return (inputSieve & sieveBitOf(item)) != 0; }

    static void declare(auto& field) {
        field("aliases", &Recipe::aliases, kind::OneOrMore<kind::Name>{},
              "Other names for it in steps, scenes and saves, such as its former ids.");
        field("inputs", &Recipe::inputs, kind::Records{.most = limits::recipeParts},
              "What one batch uses up.");
        field("outputs", &Recipe::outputs, kind::Records{.least = 1, .most = limits::recipeParts},
              "What one batch makes.", {.isRequired = true});
        field("coins", &Recipe::coins, kind::Whole{}, "What one batch costs.");
        field("mustLearn", &Recipe::mustLearn, kind::Flag{}, "Only who has learned it can craft it.");
        field("requires", &Recipe::requirement, kind::Condition{}, "A condition on the crafter.");
        field("meta", &Recipe::meta, kind::Any{}, "The game's own data.");
    }
};

}  // namespace satchel::core
