#pragma once

#include <array>
#include <map>
#include <set>

#include "loose/noun_phrases.hpp"
#include "model/world.hpp"

namespace satchel::core {

class Session;

/// The kinds of hole, or placeholder, in a wording. No hole can be filled with something that the player
/// cannot see.
enum class Hole : std::uint8_t {
    /// An entity in sight.
    thing,
    /// What the actor carries or wears. `host` is a second hole of the same kind.
    carried,
    host,
    /// Worn, or in hand.
    worn,
    /// A thing, or what is carried.
    anything,
    /// A stack inside another entity, whose name is not also that of a thing or a carried stack.
    shown,
    /// What lies on the ground, or is inside another entity.
    takeable,
    ware,
    /// A direction, an exit, or the place beyond one.
    exit,
    /// An exit, named by its door.
    doorway,
    /// An item of the catalog.
    item,
    /// An item that a recipe makes, or a recipe.
    product,
    number,
    /// Any words, such as a list of ingredients.
    list,
};

Hole holeCalled(std::string_view placeholder);

/// Something that words can name.
struct Referent {
    /// The word by which a step would name the referent.
    std::string word;
    /// The displayed name comes first, and then any other names.
    std::vector<Words> names = {};
    EntityId entity = {};
    ItemId item = {};
    RecipeId recipe = {};
    /// The number of copies in the referent's stack, or 0 if the number is unknown.
    int copies = 0;
    /// Whether only the whole name matches, and not a part of it.
    bool needsWholeName = false;
};

/// A referent that some words match, with the count that they give and the quality of the match.
struct Meaning {
    const Referent* referent = nullptr;
    int count = 0;
    /// Lower is better.
    int rank = 0;
};

/// Everything that an actor could refer to in one state of the world.
class Scope {
public:
    /// The word `it` stands for any of the names in `mentioned`.
    Scope(const Session& session, EntityId viewer, std::span<const Words> mentioned);

    const World& world;
    const EntityId actor;

    /// Returns the meanings that fit the words best. With `within`, only what that entity holds or sells is
    /// considered.
    std::vector<Meaning> meaningsOf(WordSpan words, Hole hole, EntityId within = {});
    const std::vector<Referent>& referentsFor(Hole hole, EntityId within = {});
    Referent referentOf(ItemId id) const;
    /// Whether the item is in sight, in a recipe or in the goal. No reading may depend on any other item.
    bool knows(ItemId item) const { return knownItems_.contains(item); }

private:
    class Gatherer;

    std::vector<Meaning> meaningsOfName(WordSpan words, Hole hole, EntityId within);
    /// For words without a noun, such as `red` and `the blue one`.
    std::vector<Meaning> meaningsOfModifiers(WordSpan words, Hole hole, EntityId within);
    bool namesAnotherItem(WordSpan noun, const Referent& referent) const;

    std::span<const Words> mentioned_;
    std::vector<EntityId> things_;
    std::set<ItemId> knownItems_;
    std::map<std::pair<Hole, EntityId>, std::vector<Referent>> referents_;
};

}  // namespace satchel::core
