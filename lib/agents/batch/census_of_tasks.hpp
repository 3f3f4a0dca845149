#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "session/session.hpp"

namespace satchel::core {

/// A kind is what a player can tell copies apart by: an item, or the stand-in name of unidentified copies.
using KindId = Id<struct Kind>;

/// A case-folded name that occurs in some action.
using WordId = Id<struct ActionWord>;

struct Kind {
    /// The item's id, or the stand-in.
    std::string name;
    /// The items that a copy of this kind may be.
    std::vector<ItemId> items;
    WordId word = {};
    /// The kind's display name, if that name is also the word for something else.
    WordId shownWord = {};
};

/// Everything that any task of a set starts with. A fixed table of actions or columns can name only what is
/// listed here.
struct CensusOfTasks {
    /// Throws the error `bad-argument` unless all the tasks have the same items and recipes.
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
    /// The words that are also the name of a player's container or order.
    std::set<WordId> containerWords;
    /// The catalog's items in their order, and then the stand-ins.
    std::vector<Kind> kinds;
    /// The stand-in kind of each item, indexed by item. An item that is always identified has none.
    std::vector<KindId> maskedKinds;
    /// Every entity except players and loot, by id, with its record from each task that has the entity.
    std::map<std::string, std::vector<const Entity*>> things;
    std::set<std::string> exits;
    std::set<std::string> stats;
    std::set<std::string> equipmentSlots;
    /// The slots' names are spelled as in a step.
    std::set<std::string> selectableSlots;
};

/// Whether a thing passes the test in any task. `forms` is the thing's entry in `CensusOfTasks::things`.
template <class Test>
bool isEver(const std::vector<const Entity*>& forms, Test test) {
    return std::ranges::any_of(forms, [&](const Entity* form) { return static_cast<bool>(test(*form)); });
}

}  // namespace satchel::core
