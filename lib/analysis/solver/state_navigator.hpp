#pragma once

#include "planning/budget.hpp"
#include "session/trials.hpp"
#include "solver/move_store.hpp"
#include "solver/state_key.hpp"

#include <map>

namespace satchel::core {

/// Moves the world from one state of a search to another, by rolling back and replaying moves. After
/// replaying a long path, the navigator saves a checkpoint of the world. The checkpoints keep deep states as
/// cheap to visit as shallow states. The destructor restores the world.
class StateNavigator {
public:
    StateNavigator(Session& session, EntityId actor, const SearchTree& tree, const MoveStore& moves,
                   StateKeyHasher& keys, Budget& budget);
    StateNavigator(const StateNavigator&) = delete;
    StateNavigator& operator=(const StateNavigator&) = delete;
    ~StateNavigator() { world_.rollBackTo(start_); }

    void visit(NodeId node);
    /// Returns the steps that lead from the root to the node.
    Words wordsFor(NodeId node);

private:
    void rollBackTo(Mark mark);
    void replay(NodeId node);

    World& world_;
    EntityId actor_;
    const SearchTree& tree_;
    const MoveStore& moves_;
    StateKeyHasher& keys_;
    Trials trials_;
    Mark start_;
    /// The nodes on the path to the present state, in ascending order, each with the journal mark of that
    /// node's state.
    std::vector<std::pair<NodeId, Mark>> trail_;
    std::map<NodeId, Checkpoint> checkpoints_;
    std::vector<NodeId> path_;
};

inline bool play(Trials& trials, const MoveOrWait& turn) {
    return turn.move.kind != nullptr ? trials.play(turn.move) : trials.wait(turn.wait);
}

}  // namespace satchel::core
