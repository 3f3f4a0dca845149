#pragma once

#include "batch/sight.hpp"

namespace satchel::core {

/// A fixed list of the steps that a player might take in some tasks. Threads may share one.
class ActionTable {
public:
    /// Throws the error `limit`.
    ActionTable(const CensusOfTasks& census, const Session& anyTask);

    const Words& names() const { return names_; }
    const Step& step(std::size_t action) const { return actions_[action].step; }

    /// Sets just those that would be done. It tries each by the rules, but only if its names mean something
    /// in sight.
    void fillMask(Session& session, const Sight& sight, std::span<bool> mask) const;

private:
    class Builder;
    class Masker;

    struct Action {
        Step step;
        /// A second name, which must mean something in sight.
        WordId object;
        /// The move that it is when its names are in no doubt, which is quicker to try. Null for a verb that
        /// picks by more than names.
        const MoveKind* kind = nullptr;
        /// For a lid, which has one move for both verbs.
        bool closes = false;
    };

    /// The actions whose first name is one word, by what that must mean.
    struct Uses {
        std::vector<std::uint32_t> ofOwn;
        std::vector<std::uint32_t> ofOthers;
    };

    Words names_;
    std::vector<Action> actions_;
    /// By word.
    std::vector<Uses> uses_;
    std::vector<std::uint32_t> unconditional_;
    /// They follow in the catalog's order.
    std::size_t firstCraft_ = 0;
};

}  // namespace satchel::core
