#pragma once

#include <map>
#include <string>
#include <vector>
#include "base/text.hpp"
#include "model/ids.hpp"
#include "model/modifier.hpp"

namespace satchel::core {

struct SetBonus {
    Modifiers modifiers;
    Words abilities;

    static void declare(auto& field) {
        field("modifiers", &SetBonus::modifiers, kind::Modifiers{}, Analysis::models, "By stat.");
        field("abilities", &SetBonus::abilities, kind::OneOrMore<kind::Name>{}, Analysis::ignores,
              "Granted while it applies.");
    }
};

struct ItemSet {
    std::string id;
    std::string displayName;
    std::vector<ItemId> items;
    /// Each key is the number of different items of the set that must be worn to get the bonus.
    std::map<int, SetBonus> bonuses;
    Value meta;

    static void declare(auto& field) {
        field("displayName", &ItemSet::displayName, kind::Name{}, Analysis::ignores,
              "Its name in the tree; by default its id.", {.alias = "name"});
        field("items", &ItemSet::items, kind::List<kind::Item>{.least = 1}, Analysis::models, "Its pieces.",
              {.isRequired = true});
        field("bonuses", &ItemSet::bonuses, kind::Map<kind::Pieces, kind::Record>{}, Analysis::models,
              "By how many different pieces must be worn.");
        field("meta", &ItemSet::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

}  // namespace satchel::core
