#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <vector>

namespace satchel::core {

/// A hash that identifies a search state. With 128 bits, the chance of a collision within one search is
/// negligible. A state's key is the sum of the hashes of the state's parts, so a move can update the key by
/// rehashing only the parts that it changes.
__extension__ using StateKey = unsigned __int128;

inline StateKey mixed(std::uint64_t one, std::uint64_t other) {
    const auto stir = [](std::uint64_t bits) {
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
        return bits ^ bits >> 31U;
    };
    const std::uint64_t high = stir(stir(one + 0x9e3779b97f4a7c15U) + other);
    return StateKey{high} << 64U | stir(high + one);
}

using NodeId = std::uint32_t;

/// The way in which a search ended. `found`: the search reached the goal. `exhausted`: the search ran out of
/// states to try, so no plan exists in the space that it searched. `gaveUp`: a limit cut the search short.
enum class SearchOutcome : std::uint8_t { found, exhausted, gaveUp };

/// The states that a search has seen, as a tree whose root is node 0. A node does not store its state, only
/// the state's key and the move that leads there from the parent. A search rebuilds a state by replaying the
/// moves.
class SearchTree {
public:
    static constexpr NodeId none = std::numeric_limits<NodeId>::max();

    struct Node {
        StateKey key = 0;
        NodeId parent = none;
        /// Identifies the move that led here from the parent. Each search numbers its moves in its own way.
        std::uint32_t move = 0;
        std::uint32_t cost = 0;
        /// A spare value that SearchTree never reads. Each search may use it for its own purpose.
        std::uint32_t note = 0;
    };

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    /// Returns the latest node that was added with this key, or `none`.
    NodeId find(StateKey key) const { return table_[placeOf(key)]; }
    /// Returns true if no node has this key, or if `cost` is lower than the cost of the latest node with this
    /// key.
    bool improvesOn(StateKey key, std::size_t cost) const {
        const NodeId known = find(key);
        return known == none || cost < nodes_[known].cost;
    }
    NodeId add(const Node& node);
    /// Returns the nodes on the path from `from` down to `to`. The path excludes `from` and includes `to`. If
    /// `from` is neither `to` nor an ancestor of `to`, the path starts just below the root instead.
    std::vector<NodeId> pathTo(NodeId to, NodeId from = 0) const;

private:
    std::size_t placeOf(StateKey key) const {
        std::size_t place = static_cast<std::size_t>(key) & (table_.size() - 1);
        while (table_[place] != none && nodes_[table_[place]].key != key) {
            place = (place + 1) & (table_.size() - 1);
        }
        return place;
    }

    std::deque<Node> nodes_;
    std::vector<NodeId> table_ = std::vector<NodeId>(16, none);
};

}  // namespace satchel::core
