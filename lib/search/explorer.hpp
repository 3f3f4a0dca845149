#pragma once

#include <unordered_set>

#include "search/actions.hpp"
#include "search/budget.hpp"
#include "search/relevance.hpp"
#include "search/state_key.hpp"

namespace satchel::core {

/// Plays a player's step inside the step that is running. The caller rolls back.
bool playText(Session& session, EntityId actor, std::string_view text);
bool isReached(Session& session, EntityId actor, const Condition& goal);

/// A breadth-first search through the real rules. It keeps only the step that led to each state, and moves
/// between states by rolling back and replaying.
class Explorer {
public:
    /// Without `relevance` it tries every move.
    Explorer(Session& session, EntityId actor, const Condition& goal, const Survey& survey,
             const Relevance* relevance, Budget& budget);

    /// Looks at plans of up to `longest` steps.
    Solution run(std::size_t longest);

    /// The length of the shortest plan in which room, or the order of stacks, might have called for a move
    /// that relevance leaves out.
    std::size_t crampedFrom() const { return crampedFrom_; }

private:
    struct Node {
        std::size_t parent;
        std::size_t depth;
        std::string step;
    };
    struct KeyHash {
        std::size_t operator()(StateKey key) const { return static_cast<std::size_t>(key); }
    };

    void visit(std::size_t node);
    void expand(std::size_t node);
    bool tryMove(std::size_t node, const Move& move, std::span<const ItemId> preferred);
    void tryIngredientChoices(std::size_t node, const Move& move);
    void tryWaits(std::size_t node);
    /// Gives whether the present state is new, and notes whether it is the goal.
    bool arrive(std::size_t depth);
    void noteCramped(std::size_t node) { crampedFrom_ = std::min(crampedFrom_, nodes_[node].depth + 1); }

    Session& session_;
    World& world_;
    EntityId actor_;
    const Condition& goal_;
    const Relevance* relevance_;
    Budget& budget_;
    Trials trials_;
    StateKeys keys_;

    std::vector<Node> nodes_;
    std::unordered_set<StateKey, KeyHash> seen_;
    /// The nodes that lead to the present state, each with the mark before its step.
    std::vector<std::pair<std::size_t, Mark>> trail_;
    bool isFound_ = false;
    std::size_t crampedFrom_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace satchel::core
