#include "planning/search_tree.hpp"

#include <algorithm>

namespace satchel::core {

NodeId SearchTree::add(const Node& node) {
    if (nodes_.size() * 2 >= table_.size()) {
        table_.assign(table_.size() * 2, none);
        for (NodeId id = 0; id < size(); ++id) {
            table_[placeOf(nodes_[id].key)] = id;
        }
    }
    nodes_.push_back(node);
    return table_[placeOf(node.key)] = size() - 1;
}

std::vector<NodeId> SearchTree::pathTo(NodeId to, NodeId from) const {
    std::vector<NodeId> path;
    for (; to != from && to != 0; to = nodes_[to].parent) {
        path.push_back(to);
    }
    std::ranges::reverse(path);
    return path;
}

}  // namespace satchel::core
