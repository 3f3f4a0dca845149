#pragma once

#include <map>
#include <set>
#include <span>

#include "session/session.hpp"

namespace satchel::core {

/// What a player can tell copies apart by: an item, or the name that unidentified ones go by.
using KindId = Id<struct Kind>;

/// A name that some action has, folded.
using WordId = Id<struct ActionWord>;

struct Kind {
    /// The item's id, or the stand-in.
    std::string name;
    /// Those that it may be.
    std::vector<ItemId> items;
    WordId word = {};
    /// Its display name, if that is the word for something else.
    WordId shownWord = {};
};

/// All that any of some tasks starts with, which is what a fixed table of actions or columns can name.
struct CensusOfTasks {
    /// Throws the error `bad-argument` unless they have the same items and recipes.
    explicit CensusOfTasks(std::span<const Session> tasks);

    KindId kindOf(const World& world, const Stack& stack) const {
        const KindId masked = maskedKinds[stack.item.index()];
        return masked && !world[stack.data].orEmpty().identified ? masked : KindId(stack.item.index());
    }

    WordId find(std::string_view folded) const {
        const auto found = words.find(folded);
        return found == words.end() ? WordId() : found->second;
    }

    /// The names of the kinds, the things and the exits.
    TextMap<WordId> words;
    /// Those that are also the name of a player's container or order.
    std::set<WordId> containerWords;
    /// The catalog's items in their order, and then the stand-ins.
    std::vector<Kind> kinds;
    /// By item; none for one that is always known.
    std::vector<KindId> maskedKinds;
    /// Each entity but players and loot, by id, as it is in each task that has it.
    std::map<std::string, std::vector<const Entity*>> things;
    std::set<std::string> exits;
    std::set<std::string> stats;
    std::set<std::string> equipmentSlots;
    /// As a step names them.
    std::set<std::string> selectableSlots;
};

}  // namespace satchel::core
