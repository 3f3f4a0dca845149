#pragma once

#include <map>
#include <string>

#include "base/value.hpp"
#include "model/declaration.hpp"

namespace satchel::core {

struct Modifier {
    double flat = 0;
    double percent = 0;
    double more = 0;

    static void declare(auto& field) {
        field("flat", &Modifier::flat, kind::Real{}, Analysis::models, "Added to the base.");
        field("percent", &Modifier::percent, kind::Real{}, Analysis::models,
              "Summed with the others; 0.2 is +20%.");
        field("more", &Modifier::more, kind::Real{}, Analysis::models, "Multiplies by 1 + this.");
    }
};

/// By stat.
using Modifiers = std::map<std::string, Modifier, std::less<>>;

namespace kind {
using Modifiers = Map<Word, Record>;
}

/// What a gem or an enchantment gives to the worn item that has it.
struct Bonus {
    Modifiers modifiers;
    Value meta;

    static void declare(auto& field) {
        field("modifiers", &Bonus::modifiers, kind::Modifiers{}, Analysis::models, "By stat.");
        field("meta", &Bonus::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
    }
};

}  // namespace satchel::core
