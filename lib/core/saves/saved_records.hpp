#pragma once

#include <set>
#include <string>

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// What a save says about entities, gathered from all of its parts.
struct SavedRecords {
    /// The player's id; there may be no such entity.
    std::string player;
    Value::Map entities = {};
    /// The scene's entities that play has removed.
    Words gone = {};
    /// The ids of the records that an earlier load had set aside.
    std::set<std::string> broughtBack = {};
    /// The part of the world's bundle that cannot come back yet.
    Value stillSetAside = {};
};

}  // namespace satchel::core
