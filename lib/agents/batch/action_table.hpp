#pragma once

#include "batch/sight.hpp"

namespace satchel::core {

/// A fixed list of the steps that a player might take in a set of tasks. Threads may share a table.
class ActionTable {
public:
    /// Throws the error `limit`.
    ActionTable(const CensusOfTasks& census, const Session& anyTask);

    const Words& names() const { return names_; }
    const Step& step(std::size_t action) const { return actions_[action].step; }

    /// Sets the mask to true for exactly the actions that would succeed. An action is tried by the real
    /// rules, but only if its names refer to something in sight.
    void fillMask(Session& session, const Sight& sight, std::span<bool> mask) const;

private:
    class Builder;
    class Masker;

    struct Action {
        Step step;
        /// The action's second name, which must refer to something in sight.
        WordId object;
        /// The kind of move that the action is when its names are unambiguous. A move is quicker to try than
        /// a step. Null for a verb that picks its target by more than names.
        const MoveKind* kind = nullptr;
        /// Whether the action closes a lid. Opening and closing share one kind of move.
        bool closes = false;
    };

    /// The actions that have the same word as their first name, split by what the word must refer to.
    struct Uses {
        std::vector<std::uint32_t> ofOwn;
        std::vector<std::uint32_t> ofOthers;
    };

    Words names_;
    std::vector<Action> actions_;
    /// Indexed by word.
    std::vector<Uses> uses_;
    std::vector<std::uint32_t> unconditional_;
    /// The index of the first `craft` action. The rest follow in the catalog's order.
    std::size_t firstCraft_ = 0;
};

}  // namespace satchel::core
