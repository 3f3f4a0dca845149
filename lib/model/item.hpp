#pragma once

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
    /// The least value of each stat.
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
        field("slot", &Wearable::slots, kind::OneOrMore<kind::Identifier>{}, "Where it is worn.",
              {.isRequired = true});
        field("modifiers", &Wearable::modifiers, kind::Modifiers{}, "In force while it is worn.");
        field("abilities", &Wearable::abilities, kind::OneOrMore<kind::Name>{}, "Granted while it is worn.");
        field("requires", &Wearable::requirements, kind::Map<kind::Word, kind::Real>{},
              "The least value of each stat, without the item itself.");
        field("blocks", &Wearable::blocks, kind::OneOrMore<kind::Identifier>{},
              "Slots that must stay empty while it is worn.");
    }
};

struct Held {
    Modifiers modifiers;
    Words clears;

    static void declare(auto& field) {
        field("modifiers", &Held::modifiers, kind::Modifiers{}, "In force while it is in hand.");
        field("clears", &Held::clears, kind::WordList{}, "Stats whose buffs end when it leaves the hand.");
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
        field("type", &Effect::type, kind::Choice{typeNames}, "What it does to the user.",
              {.isRequired = true});
        field("amount", &Effect::amount, kind::Real{-limits::exactWhole, limits::exactWhole},
              "Health, coins, or what is added to a stat.");
        field("stat", &Effect::stat, kind::Word{}, "The stat that `modify` or `raise` changes.");
        Modifier::declare(field);
        field("seconds", &Effect::duration, kind::Seconds{},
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
        field("effects", &Usable::effects, kind::Records{}, "Run on the user, in order.");
        field("consume", &Usable::consume, kind::Flag{}, "Whether a use spends a copy.");
        field("others", &Usable::others, kind::Flag{}, "Used on a living thing, it gives that its effects.");
        field("cooldownSeconds", &Usable::cooldown, kind::Seconds{}, "The wait before the next use.");
        field("cooldownGroup", &Usable::cooldownGroup, kind::Name{}, "Items of one group share a cooldown.");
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
    bool quest = false;
    bool retired = false;
    std::string standIn;
    std::map<std::string, ItemId, std::less<>> states;
    Shared<EntitySpec> entity;
    ItemHooks hooks;
    Value meta;

    /// Whether no other item answers to its display name, and whether a step can have that name unquoted.
    bool hasOwnName = false;
    bool hasBareName = false;
    std::vector<SetId> sets;
    /// Those that making one copy makes, with all that it starts with; past the limit, one more than that.
    std::size_t entitiesInACopy = 0;

    bool hasTag(std::string_view tag) const { return contains(tags, tag); }
    bool hasTags(const Words& wanted) const {
        return std::all_of(wanted.begin(), wanted.end(), [&](const std::string& tag) { return hasTag(tag); });
    }
    /// What is left of it once withdrawn: its copies take the same room, go by its id and do nothing.
    ItemDef asRetired() const;

    static void declare(auto& field) {
        constexpr kind::Whole atLeastOne{1, 1'000'000'000};
        field("displayName", &ItemDef::displayName, kind::Name{},
              "Its name in the tree and in prose; by default its id.", {.alias = "name"});
        field("aliases", &ItemDef::aliases, kind::OneOrMore<kind::Name>{},
              "Other names for steps, scenes and saves, such as its former ids.", {.yields = true});
        field("price", &ItemDef::price, kind::Whole{}, "In coins. Without it, no shop trades it.",
              {.yields = true});
        field("sellPrice", &ItemDef::sellPrice, kind::Whole{}, "What shops pay, in place of their `buyback`.",
              {.yields = true});
        field("description", &ItemDef::description, kind::Text{}, "Shown by `inspect`.");
        field("model", &ItemDef::model, kind::Text{}, "Shown by `inspect`.");
        field("color", &ItemDef::color, kind::Text{}, "Shown by `inspect`.");
        field("icon", &ItemDef::icon, kind::Text{}, "Shown by `inspect`.");
        field("rarity", &ItemDef::rarity, kind::Text{}, "Shown by `inspect`.");
        field("maxStack", &ItemDef::maxStack, kind::count, "The most copies in one stack.");
        field("width", &ItemDef::width, kind::side, "Columns that a stack covers in a grid.");
        field("height", &ItemDef::height, kind::side, "Rows that a stack covers in a grid.");
        field("weight", &ItemDef::weight, kind::itemWeight, "Per copy, exact to six decimals.");
        field("tags", &ItemDef::tags, kind::WordList{}, "Words that targets, filters and recipes match.");
        field("equip", &ItemDef::equip, kind::Record{}, "Makes it wearable.");
        field("held", &ItemDef::held, kind::Record{}, "What it does while in hand.");
        field("use", &ItemDef::use, kind::Record{}, "What using it does.");
        field("maxDurability", &ItemDef::maxDurability, atLeastOne, "The durability of a new copy.");
        field("maxCharges", &ItemDef::maxCharges, atLeastOne, "The uses in a new copy.");
        field("sockets", &ItemDef::sockets, atLeastOne, "How many gems it can hold.");
        field("gem", &ItemDef::gem, kind::Record{}, "Lets it be socketed, where it weighs nothing.");
        field("teaches", &ItemDef::teaches, kind::OwnId{}, "The recipe that `learn` grants.");
        field("salvage", &ItemDef::salvage, kind::Records{}, "The stacks that one copy breaks into.");
        field("quest", &ItemDef::quest, kind::Flag{}, "It cannot be dropped, salvaged or sold.");
        field("unidentified", &ItemDef::standIn, kind::StandIn{},
              "The name a copy goes by until identified.");
        field("states", &ItemDef::states, kind::Map<kind::Word, kind::Item>{},
              "The item it becomes in each state.");
        field("entity", &ItemDef::entity, kind::Blueprint{}, "Components that make each copy an entity.",
              {.isComponent = true});
        field("hooks", &ItemDef::hooks, kind::itemHooks,
              "Steps that run when it is used, put on or taken off.");
        field("retired", &ItemDef::retired, kind::Flag{},
              "Withdrawn: its copies do nothing, and no more are made.");
        field("meta", &ItemDef::meta, kind::Any{}, "The game's own data.");
    }
};

}  // namespace satchel::core
