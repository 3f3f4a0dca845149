#pragma once

#include "planning/budget.hpp"
#include "session/trials.hpp"
#include "solver/move_store.hpp"
#include "solver/state_key.hpp"

#include <map>

namespace satchel::core {

/// Puts the world into the state of any node of a search tree, by rolling back to an ancestor of the node and
/// replaying the moves from there. After a long replay, the navigator saves a checkpoint of the world, from
/// which later replays can start. A deep node therefore costs about as much to visit as a shallow node. The
/// destructor rolls the world back to the root's state.
class StateNavigator {
public:
    StateNavigator(Session& session, EntityId actor, const SearchTree& tree, const MoveStore& moves,
                   StateKeyHasher& keys, SearchBudget& budget);
    StateNavigator(const StateNavigator&) = delete;
    StateNavigator& operator=(const StateNavigator&) = delete;
    ~StateNavigator() { world_.rollBackTo(start_); }

    void visit(NodeId node);
    /// Returns the text of the steps that lead from the root to the node.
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
    /// The nodes that the world can return to by a plain rollback, each with the journal mark to roll back
    /// to. All of them lie on the path from the root to the present node, and the root comes first.
    std::vector<std::pair<NodeId, Mark>> rollbackPoints_;
    std::map<NodeId, Checkpoint> checkpoints_;
    std::vector<NodeId> path_;
};

inline bool play(Trials& trials, const MoveOrWait& turn) {
    return turn.move.kind != nullptr ? trials.play(turn.move) : trials.wait(turn.wait);
}

}  // namespace satchel::core
