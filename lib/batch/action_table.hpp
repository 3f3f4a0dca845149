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
    using WordId = Id<struct Word>;
    class Builder;
    class Marker;

    struct Action {
        Step step;
        /// A second name, which must mean something in sight.
        WordId object;
    };

    /// The actions whose first name is one word, by what that must mean.
    struct Uses {
        std::vector<std::uint32_t> ofOwn;
        std::vector<std::uint32_t> ofOthers;
    };

    WordId find(std::string_view folded) const;

    Words names_;
    std::vector<Action> actions_;
    TextMap<WordId> words_;
    std::vector<Uses> uses_;
    /// By kind: the words for its id and for its name.
    std::vector<std::array<WordId, 2>> wordsOfKinds_;
    std::vector<std::uint32_t> unconditional_;
    /// They follow in the catalog's order.
    std::size_t firstCraft_ = 0;
};

}  // namespace satchel::core
