#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/hooks.hpp"
#include "model/stack.hpp"
#include "model/units.hpp"

namespace satchel::core {

struct EntitySpec;

struct Wearable {
    Words slots;
    Modifiers modifiers;
    Words abilities;
    /// The minimum value of each stat that the wearer needs.
    std::map<std::string, double, std::less<>> requirements;
    Words blocks;

    /// `ring` fits `ring`, `ring1`, `ring2` and so on.
    static bool nameFits(std::string_view name, std::string_view slot) {
        return slot.starts_with(name) &&
               slot.find_first_not_of("0123456789", name.size()) == std::string_view::npos;
    }
    static bool anyFits(const Words& names, std::string_view slot) {
        return std::any_of(names.begin(), names.end(),
                           [&](const std::string& name) { return nameFits(name, slot); });
    }
    bool fits(std::string_view slot) const { return anyFits(slots, slot); }

    static void declare(auto& field) {
        field("slot", &Wearable::slots, kind::OneOrMore<kind::Identifier>{}, Analysis::models,
              "Where it is worn.", {.isRequired = true});
        field("modifiers", &Wearable::modifiers, kind::Modifiers{}, Analysis::models,
              "In force while it is worn.");
        field("abilities", &Wearable::abilities, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "Granted while it is worn.");
        field("requires", &Wearable::requirements, kind::Map<kind::Word, kind::Real>{}, Analysis::models,
              "The least value of each stat, without the item itself.");
        field("blocks", &Wearable::blocks, kind::OneOrMore<kind::Identifier>{}, Analysis::models,
              "Slots that must stay empty while it is worn.");
    }
};

struct Held {
    Modifiers modifiers;
    Words clears;

    static void declare(auto& field) {
        field("modifiers", &Held::modifiers, kind::Modifiers{}, Analysis::models,
              "In force while it is in hand.");
        field("clears", &Held::clears, kind::WordList{}, Analysis::models,
              "Stats whose buffs end when it leaves the hand.");
    }
};

struct Effect : Modifier {
    enum class Type : std::uint8_t { heal, modify, coins, raise };
    static constexpr auto typeNames = std::to_array<std::string_view>({"heal", "modify", "coins", "raise"});

    Type type = Type::heal;
    std::optional<double> amount;
    std::string stat;
    std::optional<Millis> duration;

    static void declare(auto& field) {
        field("type", &Effect::type, kind::Choice{typeNames}, Analysis::models, "What it does to the user.",
              {.isRequired = true});
        field("amount", &Effect::amount, kind::Real{-limits::exactWhole, limits::exactWhole},
              Analysis::models, "Health, coins, or what is added to a stat.");
        field("stat", &Effect::stat, kind::Word{}, Analysis::models,
              "The stat that `modify` or `raise` changes.");
        Modifier::declare(field);
        field("seconds", &Effect::duration, kind::Seconds{}, Analysis::models,
              "How long `modify` lasts; for ever if left out.");
    }
};

struct Usable {
    std::vector<Effect> effects;
    bool consume = false;
    bool others = false;
    Millis cooldown{0};
    std::string cooldownGroup;

    bool doesMoreThanHeal() const {
        return std::any_of(effects.begin(), effects.end(), [](const Effect& effect) {
            return effect.type != Effect::Type::heal || effect.amount.value_or(0) < 0;
        });
    }

    static void declare(auto& field) {
        field("effects", &Usable::effects, kind::Records{}, Analysis::models, "Run on the user, in order.");
        field("consume", &Usable::consume, kind::Flag{}, Analysis::models, "Whether a use spends a copy.");
        field("others", &Usable::others, kind::Flag{}, Analysis::models,
              "Used on a living thing, it gives that its effects.");
        field("cooldownSeconds", &Usable::cooldown, kind::Seconds{}, Analysis::models,
              "The wait before the next use.");
        field("cooldownGroup", &Usable::cooldownGroup, kind::Name{}, Analysis::models,
              "Items of one group share a cooldown.");
    }
};

/// The part of an item's definition that a container may override.
struct Bulk {
    int maxStack = 1;
    int width = 1;
    int height = 1;
    Weight weight = 0;
};

namespace kind {
constexpr Whole side{1, limits::gridSide};
constexpr Weight itemWeight{limits::itemWeight};
}  // namespace kind

/// Shown by `inspect`; no rule reads it.
struct Appearance {
    std::string description;
    std::string model;
    std::string color = "white";
    std::string icon;
    std::string rarity;
};

struct ItemDef : Bulk, Appearance {
    std::string id;
    std::string displayName;
    Words aliases;
    std::optional<Coins> price;
    std::optional<Coins> sellPrice;
    Words tags;
    Shared<Wearable> equip;
    Shared<Held> held;
    Shared<Usable> use;
    std::optional<int> maxDurability;
    std::optional<int> maxCharges;
    std::optional<int> sockets;
    Shared<Bonus> gem;
    std::string teaches;
    std::vector<StackRecord> salvage;
    ItemId remainder;
    bool quest = false;
    bool retired = false;
    std::string standIn;
    std::map<std::string, ItemId, std::less<>> states;
    Shared<EntitySpec> entity;
    ItemHooks hooks;
    Value meta;

    /// `hasOwnName` is true if no other item answers to this item's display name. `hasBareName` is true if a
    /// step can give that name without quotes.
    bool hasOwnName = false;
    bool hasBareName = false;
    std::vector<SetId> sets;
    /// The least `wear` among the recipes that wear this item down, or 0 if none does.
    double leastWear = 0;
    /// The number of entities created along with one copy, including the copy's starting contents. It is
    /// capped at one more than the limit on entities.
    std::size_t entitiesInACopy = 0;

    bool hasTag(std::string_view tag) const { return contains(tags, tag); }
    bool hasTags(const Words& wanted) const {
        return std::all_of(wanted.begin(), wanted.end(), [&](const std::string& tag) { return hasTag(tag); });
    }
    /// A copy's own maximum overrides the item's.
    std::optional<int> maxDurabilityOf(const CopyData& data) const {
        return data.maxDurability ? data.maxDurability : maxDurability;
    }
    /// The durability that a copy has left. It is absent if the copy has no durability.
    std::optional<double> durabilityOf(const CopyData& data) const {
        const std::optional<int> most = maxDurabilityOf(data);
        return most ? std::optional(data.durability.value_or(*most)) : std::nullopt;
    }
    /// The most batches for which a copy can serve as a tool that wears. Requires `leastWear` and
    /// `maxDurability`.
    double mostBatchesOf(const CopyData& data) const {
        return std::ceil(durabilityOf(data).value_or(0) / leastWear);
    }
    bool wearsDown() const { return leastWear > 0 && maxDurability; }
    /// The definition that remains once the item is withdrawn. Its copies take the same room, are named by
    /// the item's id, and do nothing.
    ItemDef asRetired() const;

    static void declare(auto& field) {
        constexpr kind::Whole atLeastOne{1, 1'000'000'000};
        field("displayName", &ItemDef::displayName, kind::Name{}, Analysis::ignores,
              "Its name in the tree and in prose; by default its id.", {.alias = "name"});
        field("aliases", &ItemDef::aliases, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "Other names for steps, scenes and saves, such as its former ids.");
        field("price", &ItemDef::price, kind::Whole{}, Analysis::models,
              "In coins. Without it, no shop trades it.");
        field("sellPrice", &ItemDef::sellPrice, kind::Whole{}, Analysis::models,
              "What shops pay, in place of their `buyback`.");
        field("description", &ItemDef::description, kind::Text{}, Analysis::ignores, "Shown by `inspect`.");
        field("model", &ItemDef::model, kind::Text{}, Analysis::ignores, "Shown by `inspect`.");
        field("color", &ItemDef::color, kind::Text{}, Analysis::ignores, "Shown by `inspect`.");
        field("icon", &ItemDef::icon, kind::Text{}, Analysis::ignores, "Shown by `inspect`.");
        field("rarity", &ItemDef::rarity, kind::Text{}, Analysis::ignores, "Shown by `inspect`.");
        field("maxStack", &ItemDef::maxStack, kind::count, Analysis::models, "The most copies in one stack.");
        field("width", &ItemDef::width, kind::side, Analysis::models,
              "Columns that a stack covers in a grid.");
        field("height", &ItemDef::height, kind::side, Analysis::models,
              "Rows that a stack covers in a grid.");
        field("weight", &ItemDef::weight, kind::itemWeight, Analysis::models,
              "Per copy, exact to six decimals.");
        field("tags", &ItemDef::tags, kind::WordList{}, Analysis::models,
              "Words that targets, filters and recipes match.");
        field("equip", &ItemDef::equip, kind::Record{}, Analysis::models, "Makes it wearable.");
        field("held", &ItemDef::held, kind::Record{}, Analysis::models, "What it does while in hand.");
        field("use", &ItemDef::use, kind::Record{}, Analysis::models, "What using it does.");
        field("maxDurability", &ItemDef::maxDurability, atLeastOne, Analysis::models,
              "The durability of a new copy.");
        field("maxCharges", &ItemDef::maxCharges, atLeastOne, Analysis::models, "The uses in a new copy.");
        field("sockets", &ItemDef::sockets, atLeastOne, Analysis::models, "How many gems it can hold.");
        field("gem", &ItemDef::gem, kind::Record{}, Analysis::models,
              "Lets it be socketed, where it weighs nothing.");
        field("teaches", &ItemDef::teaches, kind::OwnId{}, Analysis::models,
              "The recipe that `learn` grants.");
        field("salvage", &ItemDef::salvage, kind::Records{}, Analysis::models,
              "The stacks that one copy breaks into.");
        field("remainder", &ItemDef::remainder, kind::Item{}, Analysis::models,
              "What a copy leaves when a recipe or `use` spends it.");
        field("quest", &ItemDef::quest, kind::Flag{}, Analysis::models,
              "It cannot be dropped, salvaged or sold.");
        field("unidentified", &ItemDef::standIn, kind::StandIn{}, Analysis::models,
              "The name a copy goes by until identified.");
        field("states", &ItemDef::states, kind::Map<kind::Word, kind::Item>{}, Analysis::models,
              "The item it becomes in each state.");
        field("entity", &ItemDef::entity, kind::Blueprint{}, Analysis::models,
              "Components that make each copy an entity.", {.isComponent = true});
        field("hooks", &ItemDef::hooks, kind::itemHooks, Analysis::models,
              "Steps that run when it is used, put on or taken off.");
        field("retired", &ItemDef::retired, kind::Flag{}, Analysis::models,
              "Withdrawn: its copies do nothing, and no more are made.");
        field("meta", &ItemDef::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

}  // namespace satchel::core
