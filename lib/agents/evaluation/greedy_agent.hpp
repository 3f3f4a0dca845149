#pragma once

#include <map>
#include <set>

#include "session/session.hpp"

namespace satchel::core {

/// A baseline that plays one task without search. It takes the most promising legal step that it has tried
/// least, and skips any craft, purchase or lock that nothing it has seen asks for. It uses only what
/// `details` has shown.
class GreedyAgent {
public:
    std::string nextStep(Session& session);

private:
    std::set<EntityId> seen_;
    /// The items that it has worn or delivered.
    std::set<ItemId> settled_;
    /// How often it has taken each step in each place.
    std::map<std::pair<EntityId, std::string>, int> tries_;
};

}  // namespace satchel::core
