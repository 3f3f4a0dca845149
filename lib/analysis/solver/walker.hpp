#pragma once

#include "planning/budget.hpp"
#include "session/trials.hpp"
#include "solver/move_store.hpp"
#include "solver/state_key.hpp"

#include <map>

namespace satchel::core {

/// Takes the world from one state of a search to another, by rolling back and replaying. Where that is a long
/// way, it keeps a checkpoint, so that a state costs no more for being deep. It leaves the world as it found
/// it.
class Walker {
public:
    Walker(Session& session, EntityId actor, const SearchTree& tree, const MoveStore& moves, StateKeys& keys,
           Budget& budget);
    Walker(const Walker&) = delete;
    Walker& operator=(const Walker&) = delete;
    ~Walker() { world_.rollBackTo(start_); }

    void visit(NodeId node);
    /// The steps that lead there.
    Words wordsFor(NodeId node);

private:
    void rollBackTo(Mark mark);
    void replay(NodeId node);

    World& world_;
    EntityId actor_;
    const SearchTree& tree_;
    const MoveStore& moves_;
    StateKeys& keys_;
    Trials trials_;
    Mark start_;
    /// Nodes on the way to the present state, ascending, each with the mark at which the world is in its
    /// state.
    std::vector<std::pair<NodeId, Mark>> trail_;
    std::map<NodeId, Checkpoint> checkpoints_;
    std::vector<NodeId> path_;
};

inline bool play(Trials& trials, const SearchTurn& turn) {
    return turn.move.kind != nullptr ? trials.play(turn.move) : trials.wait(turn.wait);
}

}  // namespace satchel::core
