#pragma once

#include <set>
#include <string>

#include "base/keyed_dice.hpp"

namespace satchel::core {

/// Words of no language, each unlike the others from its start.
class MadeUpNames {
public:
    /// In lower case.
    std::string next(KeyedDice& dice);

private:
    std::set<std::string> starts_;
};

std::string capitalised(std::string word);

}  // namespace satchel::core
