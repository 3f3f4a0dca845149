#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// One thing of the tree, with its lines.
struct Node {
    /// Empty if the node is not an entity.
    std::string id;
    std::string is;
    Words facts = {};
    Words actions = {};
};

using Nodes = std::vector<Node>;

/// A list of `{id, is, facts, actions}`.
Value toValue(const Nodes& nodes);
/// Formats the nodes in the same way as the tree's text.
std::string toText(const Nodes& nodes);

}  // namespace satchel::core
