#pragma once

#include <set>
#include <string>

#include "base/keyed_dice.hpp"

namespace satchel::core {

/// Makes nonsense words, no two of which start the same way.
class MadeUpNames {
public:
    /// Returns a new word in lower case.
    std::string next(KeyedDice& dice);

private:
    std::set<std::string> starts_;
};

}  // namespace satchel::core
