#pragma once

#include "model/exchange.hpp"
#include "model/units.hpp"

namespace satchel::core {

struct Recipe {
    std::string id;
    Words aliases;
    // Only the model, the loader and the `craft` rule read these two. All other code reads `exchange`.
    std::vector<Ingredient> inputs;
    std::vector<StackRecord> outputs;
    Coins coins = 0;
    bool mustLearn = false;
    std::optional<Parsed<Condition>> requirement;
    Value meta;
    /// A Bloom filter of the items that could be an input, with one bit for each item index modulo 64. It
    /// rules out most other items at once.
    std::uint64_t inputSieve = ~std::uint64_t{0};

    /// What one batch spends and gives, as the economy lists it. Catalog::index fills it in.
    Exchange exchange;

    /// A recipe that makes one copy from nothing.
    static Recipe giving(std::string recipeId, ItemId item) {
        Recipe gift;
        gift.id = std::move(recipeId);
        gift.outputs = {{item, 1, {}, {}, {}}};
        return gift;
    }

    static std::uint64_t sieveBitOf(ItemId item) { return std::uint64_t{1} << item.index() % 64; }

    static void declare(auto& field) {
        field("aliases", &Recipe::aliases, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "Other names for it in steps, scenes and saves, such as its former ids.");
        field("inputs", &Recipe::inputs, kind::Records{.most = limits::recipeParts}, Analysis::models,
              "What one batch uses up.");
        field("outputs", &Recipe::outputs, kind::Records{.least = 1, .most = limits::recipeParts},
              Analysis::models, "What one batch makes.", {.isRequired = true});
        field("coins", &Recipe::coins, kind::Whole{}, Analysis::models, "What one batch costs.");
        field("mustLearn", &Recipe::mustLearn, kind::Flag{}, Analysis::models,
              "Only who has learned it can craft it.");
        field("requires", &Recipe::requirement, kind::Condition{}, Analysis::models,
              "A condition on the crafter.");
        field("meta", &Recipe::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

}  // namespace satchel::core
