#pragma once

#include <functional>
#include <vector>

#include "moves/move.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// Plays moves as a player, by the rules that steps go through, hooks included.
class Trials {
public:
    Trials(Session& session, EntityId actor) : session_(session), world_(session.world()), actor_(actor) {}

    /// Gives whether it was done. The caller rolls back in either case.
    bool play(const Move& move, std::span<const ItemId> preferred = {});
    const Outcome& outcome() const { return outcome_; }

    /// Offers each move that might succeed to `attempt`, in a fixed order. Where that gives false, it is
    /// offered the same with the next stack of the same item and data.
    void forEachCandidate(const std::function<bool(const Move&)>& attempt);

private:
    Session& session_;
    World& world_;
    EntityId actor_;
    Outcome outcome_;
    StepLog log_;
};

/// Each player step that would succeed now, once per item and data.
Words legalActions(Session& session, EntityId actor);

}  // namespace satchel::core
