#pragma once

#include <unordered_set>

#include "session/trials.hpp"
#include "solver/budget.hpp"
#include "solver/relevance.hpp"
#include "solver/state_key.hpp"

namespace satchel::core {

/// Plays a player's step inside the step that is running. The caller rolls back.
bool playText(Session& session, EntityId actor, std::string_view text);

/// A breadth-first search through the real rules. It keeps only the step that led to each state, and moves
/// between states by rolling back and replaying.
class Explorer {
public:
    enum class Moves : std::uint8_t { helpful, alsoMakingRoom, all };

    Explorer(Session& session, EntityId actor, const Condition& goal, const Survey& survey,
             const Relevance& relevance, Moves moves, Budget& budget);

    /// Looks at plans of up to `longest` steps.
    Solution run(std::size_t longest);

    /// The length of the shortest plan in which room was lacking.
    std::size_t crampedFrom() const { return crampedFrom_; }
    /// That of the shortest which a trick might shorten: choosing ingredients by dropping others, or making
    /// room by crafting what is of no use. Only a search with all moves tries those in full.
    std::size_t doubtfulFrom() const { return doubtfulFrom_; }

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
    /// With `leastFreed`, it counts only if the actor then has so many fewer stacks.
    bool tryMove(std::size_t node, const Move& move, int leastFreed = 0);
    void tryMakingRoom(std::size_t node, std::vector<Move> others);
    int stacksCarried() const;
    void tryIngredientChoices(std::size_t node, const Move& move);
    void tryWaits(std::size_t node);
    /// Gives whether the present state is new, and notes whether it is the goal.
    bool arrive(std::size_t depth);
    void note(std::size_t& from, std::size_t node) const { from = std::min(from, nodes_[node].depth + 1); }

    Session& session_;
    World& world_;
    EntityId actor_;
    const Condition& goal_;
    const Relevance& relevance_;
    Moves moves_;
    Budget& budget_;
    Trials trials_;
    StateKeys keys_;

    std::vector<Node> nodes_;
    std::unordered_set<StateKey, KeyHash> seen_;
    /// The nodes that lead to the present state, each with the mark before its step.
    std::vector<std::pair<std::size_t, Mark>> trail_;
    bool isFound_ = false;
    bool isCrampedHere_ = false;
    std::size_t doubtfulFrom_ = std::numeric_limits<std::size_t>::max();
    std::size_t crampedFrom_;
};

}  // namespace satchel::core
