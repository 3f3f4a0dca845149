#pragma once

#include "model/exchange.hpp"
#include "model/loot_table.hpp"
#include "model/units.hpp"

namespace satchel::core {

struct RecipeOutput {
    ItemId item = {};
    Range count = {};
    Shared<CopyData> data = {};
    LootTableId table = {};
    std::optional<double> chance = {};
    /// Only read, to warn that it is ignored.
    std::string entity = {};
    SourcePosition position = {};

    bool isRolled() const { return table || chance || count.least != count.most; }

    static void declare(auto& field) {
        field("item", &RecipeOutput::item, kind::Item{}, Analysis::models, "Copies of this item.",
              {.isShorthand = true});
        field("table", &RecipeOutput::table, kind::LootTable{}, Analysis::models,
              "A roll of this loot table.");
        field("count", &RecipeOutput::count, kind::Range{}, Analysis::models,
              "The copies, or the rolls of the table.");
        field("chance", &RecipeOutput::chance, kind::Real{0, 1}, Analysis::models,
              "How likely each batch is to give it.");
        field("data", &RecipeOutput::data, kind::Data{}, Analysis::models, "The data of those copies.");
        field("entity", &RecipeOutput::entity, kind::Identifier{}, Analysis::ignores,
              "Ignored, since a recipe makes new copies.");
    }
};

struct Recipe {
    std::string id;
    Words aliases;
    // Only the model, the loader and the `craft` rule read these two. All other code reads `exchange`.
    std::vector<Ingredient> inputs;
    std::vector<RecipeOutput> outputs;
    Coins coins = 0;
    double seconds = 0;
    bool mustLearn = false;
    std::optional<Parsed<Condition>> requirement;
    Value meta;
    /// A Bloom filter of the items that could be an input, with one bit for each item index modulo 64. It
    /// rules out most other items at once.
    std::uint64_t inputSieve = ~std::uint64_t{0};

    /// What one batch spends and gives, as the economy lists it. Catalog::index fills it in.
    Exchange exchange;
    /// Every item that a batch can give, in the order of the outputs. It is empty if the only output is an
    /// empty table.
    std::vector<ItemId> products;
    /// The table that the loader has made of the outputs that are rolled, if there are any.
    LootTableId rolledOutputs;
    /// Whether the recipe has no tool, no remainder and no rolled output.
    bool isSimple = true;

    /// A recipe that makes one copy from nothing.
    static Recipe giving(std::string recipeId, ItemId item) {
        Recipe gift;
        gift.id = std::move(recipeId);
        gift.outputs = {{item}};
        return gift;
    }

    static std::uint64_t sieveBitOf(ItemId item) { return std::uint64_t{1} << item.index() % 64; }

    static void declare(auto& field) {
        field("aliases", &Recipe::aliases, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "Other names for it in steps, scenes and saves, such as its former ids.");
        field("inputs", &Recipe::inputs, kind::Records{.most = limits::recipeParts}, Analysis::models,
              "What one batch uses up, and its tools.");
        field("outputs", &Recipe::outputs, kind::Records{.least = 1, .most = limits::recipeParts},
              Analysis::models, "What one batch makes.", {.isRequired = true});
        field("coins", &Recipe::coins, kind::Whole{}, Analysis::models, "What one batch costs.");
        field("seconds", &Recipe::seconds, kind::Real{0, limits::clockSeconds}, Analysis::ignores,
              "How long one batch takes. The clock does not move.");
        field("mustLearn", &Recipe::mustLearn, kind::Flag{}, Analysis::models,
              "Only who has learned it can craft it.");
        field("requires", &Recipe::requirement, kind::Condition{}, Analysis::models,
              "A condition on the crafter.");
        field("meta", &Recipe::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

}  // namespace satchel::core
