#pragma once

#include <array>
#include <map>
#include <set>

#include "loose/noun_phrases.hpp"
#include "model/world.hpp"

namespace satchel::core {

class Session;

/// What a hole of a wording can be filled with. None is anything that the player cannot see.
enum class Hole : std::uint8_t {
    /// An entity in sight.
    thing,
    /// What the actor carries or wears. `host` is a second one of those.
    carried,
    host,
    /// Worn, or in hand.
    worn,
    /// A thing, or what is carried.
    anything,
    /// A stack in something else, whose name no such thing has.
    shown,
    /// What lies about, or is in something else.
    takeable,
    ware,
    /// A direction, an exit, or the place beyond one.
    exit,
    /// An exit, by its door.
    doorway,
    /// An item of the catalog.
    item,
    /// An item that a recipe makes, or a recipe.
    product,
    number,
    /// Any words, such as those of ingredients.
    list,
};

Hole holeCalled(std::string_view placeholder);

/// Something that words can name.
struct Referent {
    /// What a step would call it.
    std::string word;
    /// The name that is shown, and then others.
    std::vector<Words> names = {};
    EntityId entity = {};
    ItemId item = {};
    RecipeId recipe = {};
    /// Those of its stack; 0 if that is not known.
    int copies = 0;
    /// Whether part of a name is too little.
    bool needsWholeName = false;
};

/// A referent, as some words name it.
struct Meaning {
    const Referent* referent = nullptr;
    int count = 0;
    /// Lower is better.
    int rank = 0;
};

/// What an actor could mean in one state of the world.
class Scope {
public:
    /// `it` stands for any of the names that were mentioned.
    Scope(const Session& session, EntityId viewer, std::span<const Words> mentioned);

    const World& world;
    const EntityId actor;

    /// Those that fit best. With a thing, only what it holds or sells.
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
