#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// One thing of the tree, with its lines.
struct Node {
    /// Empty for what is no entity.
    std::string id;
    std::string is;
    Words facts = {};
    Words actions = {};
};

using Nodes = std::vector<Node>;

/// A list of `{id, is, facts, actions}`.
Value toValue(const Nodes& nodes);
/// In the form of the tree's text.
std::string toText(const Nodes& nodes);

}  // namespace satchel::core
