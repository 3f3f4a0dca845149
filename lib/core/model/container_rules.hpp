#pragma once

#include <map>
#include <optional>
#include <vector>

#include "model/item.hpp"

namespace satchel::core {

struct Filter {
    enum class When : std::uint8_t { add, remove, drop };
    static constexpr auto whenNames = std::to_array<std::string_view>({"add", "remove", "drop"});

    std::vector<When> when = {When::add};
    /// The slots that the filter covers, as a step names them: `3`, `2,0` or `ring1`. Absent means all slots.
    std::optional<Words> slots;
    bool deny = false;
    Words tags;
    std::string equip;
    bool usable = false;
    bool unique = false;

    static void declare(auto& field) {
        field("when", &Filter::when, kind::OneOrMore<kind::Choice>{{whenNames}}, Analysis::models,
              "The moves that it checks.");
        field("slots", &Filter::slots, kind::OneOrMore<kind::Word>{}, Analysis::models,
              "The slots that it covers; by default all.");
        field("deny", &Filter::deny, kind::Flag{}, Analysis::models, "Nothing passes.");
        field("tags", &Filter::tags, kind::WordList{}, Analysis::models,
              "Only items with all of these tags.");
        field("equip", &Filter::equip, kind::Identifier{}, Analysis::models,
              "Only items that are worn there.");
        field("usable", &Filter::usable, kind::Flag{}, Analysis::models, "Only items with `use`.");
        field("unique", &Filter::unique, kind::Flag{}, Analysis::models, "No second stack of an item.");
    }
};

struct BulkOverride {
    std::optional<int> maxStack;
    std::optional<int> width;
    std::optional<int> height;
    std::optional<Weight> weight;

    Bulk over(const Bulk& usual) const {
        return {maxStack.value_or(usual.maxStack), width.value_or(usual.width), height.value_or(usual.height),
                weight.value_or(usual.weight)};
    }

    static void declare(auto& field) {
        field("maxStack", &BulkOverride::maxStack, kind::count, Analysis::models, "In this container.");
        field("width", &BulkOverride::width, kind::side, Analysis::models, "In this container.");
        field("height", &BulkOverride::height, kind::side, Analysis::models, "In this container.");
        field("weight", &BulkOverride::weight, kind::itemWeight, Analysis::models, "In this container.");
    }
};

struct WeaponRack {
    Words slots;
    std::string hand;
    Words sheaths;

    static void declare(auto& field) {
        field("slots", &WeaponRack::slots, kind::Identifiers{.least = 1}, Analysis::models,
              "The equipment slots that hold weapons.", {.isRequired = true});
        field("hand", &WeaponRack::hand, kind::Name{}, Analysis::ignores,
              "The body point of the wielded weapon.");
        field("sheaths", &WeaponRack::sheaths, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "The body points of the others.");
    }
};

using NameBySlot = std::map<std::string, std::string, std::less<>>;

/// The settings of a container that play does not change. Bags and grids use the first group of members, and
/// equipment uses the second.
struct ContainerRules {
    std::vector<Filter> filters;
    Weight maxWeight = static_cast<Weight>(limits::containerWeight) * oneWeightUnit;
    std::optional<bool> allOrNothing;
    bool equips = false;
    std::map<ItemId, BulkOverride> overrides;
    Value meta;

    Words slotNames;
    bool single = false;
    NameBySlot attach;
    NameBySlot hides;
    std::optional<WeaponRack> weapons;

    /// The maximum number of stacks, which comes from the owner's `holder` component.
    std::optional<int> capacity;
    /// Equipment slots in the order of their names, which is the order in which modifiers apply.
    std::vector<int> slotsByName;

    bool hasWeightLimit() const { return maxWeight != ContainerRules().maxWeight; }
    /// Whether the rules for a bag or a grid are all at their defaults.
    bool isUsual() const {
        return filters.empty() && !hasWeightLimit() && !allOrNothing && !equips && overrides.empty() &&
               meta.isNull() && !capacity;
    }
};

}  // namespace satchel::core
