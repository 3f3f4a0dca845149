#include "loose/holes.hpp"

#include <set>

#include "base/numbers.hpp"
#include "briefing/recipe_facts.hpp"
#include "language/wordings.hpp"
#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "moves/phrasing.hpp"
#include "rules/known_items.hpp"
#include "rules/prices.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "session/session.hpp"

namespace satchel::core {
namespace {

Words nameWordsOf(std::string_view name) {
    Words words = looseWordsOf(name);
    std::erase(words, ",");
    return words;
}

}  // namespace

Hole holeCalled(std::string_view placeholder) {
    constexpr auto names =
        std::to_array<std::string_view>({"THING", "CARRIED", "HOST", "WORN", "ANYTHING", "SHOWN", "TAKEABLE",
                                         "WARE", "EXIT", "DOORWAY", "ITEM", "PRODUCT", "NUMBER", "LIST"});
    return static_cast<Hole>(std::ranges::find(names, placeholder) - names.begin());
}

/// Lists the referents for one hole.
class Scope::Gatherer {
public:
    Gatherer(Scope& scope, EntityId within)
        : scope_(scope),
          world_(scope.world),
          actor_(scope.actor),
          phrasing_(world_, actor_),
          things_(within ? std::vector{within} : scope.things_) {}

    std::vector<Referent> gather(Hole hole) {
        const Storage& own = world_[actor_].containers();
        switch (hole) {
            case Hole::anything:
                addThings();
                [[fallthrough]];
            case Hole::carried:
            case Hole::host:
                addStacksIn(own.all);
                break;
            case Hole::thing:
                addThings();
                break;
            case Hole::worn:
                addWorn(own);
                break;
            case Hole::shown:
                addShown();
                break;
            case Hole::takeable:
                addTakeable();
                break;
            case Hole::ware:
                addWares();
                break;
            case Hole::exit:
            case Hole::doorway:
                addExits(hole == Hole::doorway);
                break;
            default:
                addCatalog(hole == Hole::product);
        }
        return std::move(found_);
    }

private:
    /// Quotes the name if it could be mistaken for an equipment slot.
    std::string wordFor(std::string_view name) const {
        const ContainerId equipment = world_[actor_].containers().equipment;
        return equipment && world_[equipment].slotNamed(name) ? inQuotes(name) : asWord(name);
    }

    void addThing(EntityId id, std::string word) {
        const Entity& thing = world_[id];
        const std::string& name = nameOf(world_, id);
        const Stack copy = thing.asStack();
        found_.push_back({std::move(word),
                          {nameWordsOf(name), nameWordsOf(thing.id), nameWordsOf(name + ' ' + thing.id)},
                          id,
                          copy.item,
                          {},
                          copy.count});
    }

    void addThings() {
        for (const EntityId thing : things_) {
            std::string word;
            phrasing_.appendEntity(word, thing);
            addThing(thing, std::move(word));
        }
        found_.push_back({world_[actor_].id, {{"me"}, {"myself"}}, actor_});
    }

    /// Refers to the stack by its displayed name, so that the verb picks among stacks of that name as usual.
    void addStack(const Stack& stack) {
        const std::string& name = nameOf(world_, stack);
        const bool isKnown = !isUnidentified(world_, stack);
        if (!seen_.emplace(name, isKnown ? stack.item : ItemId()).second) {
            return;
        }
        const ItemDef& item = world_[stack.item];
        Referent referent =
            isKnown ? scope_.referentOf(stack.item) : Referent{.word = {}, .names = {{}}, .item = stack.item};
        referent.word = wordFor(name == item.displayName && isKnown && !item.hasOwnName ? item.id : name);
        referent.names.front() = nameWordsOf(name);
        referent.copies = stack.count;
        found_.push_back(std::move(referent));
    }

    void addStacksIn(std::span<const ContainerId> containers) {
        for (const ContainerId container : containers) {
            if (barrierTo(world_, actor_, container, Sense::sight) == Code::none) {
                world_.forEachStack(container, [&](int /*index*/, const Stack& stack) { addStack(stack); });
            }
        }
    }

    void addWorn(const Storage& own) {
        addStacksIn(own.worn);
        if (const auto hand = slotInHand(world_, actor_); hand && world_[*hand]) {
            addStack(world_[*hand]);
        }
    }

    void addShown() {
        std::set<Words> taken;
        for (const Referent& other : scope_.referentsFor(Hole::anything)) {
            taken.insert(other.names.front());
        }
        for (const EntityId thing : things_) {
            for (const ContainerId container : world_[thing].containers().all) {
                if (barrierTo(world_, actor_, container, Sense::sight) != Code::none) {
                    continue;
                }
                world_.forEachStack(container, [&](int index, const Stack& stack) {
                    if (taken.insert(nameWordsOf(nameOf(world_, stack))).second) {
                        addStack(stack);
                        phrasing_.appendSlot(found_.back().word = "", {container, index});
                    }
                });
            }
        }
    }

    void addTakeable() {
        for (const EntityId id : things_) {
            const Entity& thing = world_[id];
            const Stack lying = thing.heldIn ? Stack{} : thing.asStack();
            if (lying && nameOf(world_, id) == nameOf(world_, lying)) {
                addStack(lying);
            } else if (lying) {
                addThing(id, wordFor(nameOf(world_, id)));
            }
            addStacksIn(thing.containers().all);
        }
    }

    void addWares() {
        for (const EntityId shop : things_) {
            if (world_[shop].isOpenForTrade()) {
                for (const Ware& ware : waresOf(world_, shop)) {
                    addStack(ware.isEndless() ? Stack{ware.stack.item, 0, ware.stack.data, {}} : ware.stack);
                }
            }
        }
    }

    void addExits(bool byDoor) {
        const EntityId place = placeOf(world_, actor_);
        const Shared<Place> here = place ? world_[place].traits().place : Shared<Place>();
        for (const auto& [name, exit] : here.orEmpty().exits) {
            const EntityId other = world_.findEntity(byDoor ? exit.door : exit.to);
            if (byDoor && other && perceives(world_, actor_, other, Sense::sight)) {
                addThing(other, asWord(name));
            } else if (!byDoor) {
                found_.push_back({asWord(name), {nameWordsOf(name)}});
            }
            // `go` accepts the name of the place beyond the exit. The player has not seen that place, so a
            // guess at part of the name must fail.
            if (!byDoor && other) {
                found_.push_back({.word = asWord(name),
                                  .names = {nameWordsOf(nameOf(world_, other)), nameWordsOf(exit.to)},
                                  .needsWholeName = true});
            }
        }
        if (byDoor) {
            return;
        }
        for (const auto& [brief, direction] : directions()) {
            const auto exit = std::ranges::find_if(found_, [&, name = direction](const Referent& some) {
                return withoutStyle(some.word) == name;
            });
            if (exit != found_.end()) {
                exit->names.push_back({std::string(brief)});
            } else {
                found_.push_back(
                    {std::string(direction), {{}, {std::string(direction)}, {std::string(brief)}}});
            }
        }
    }

    void addCatalog(bool onlyProducts) {
        const Catalog& catalog = world_.catalog();
        forEachItem(world_, [&](ItemId id, const ItemDef& item) {
            if (!item.retired && scope_.knows(id) && !(onlyProducts && catalog.recipesMaking(id).empty())) {
                found_.push_back(scope_.referentOf(id));
            }
        });
        for (std::size_t index = 0; onlyProducts && index < catalog.recipes.size(); ++index) {
            const std::string& id = catalog.recipes[index].id;
            // If a recipe has the same id as a craftable item, the name means the item.
            if (const ItemId item = catalog.findItem(id); !item || catalog.recipesMaking(item).empty()) {
                found_.push_back(
                    {.word = asWord(id), .names = {{}, nameWordsOf(id)}, .recipe = RecipeId(index)});
            }
        }
    }

    Scope& scope_;
    const World& world_;
    EntityId actor_;
    Phrasing phrasing_;
    std::vector<EntityId> things_;
    std::set<std::pair<std::string, ItemId>> seen_;
    std::vector<Referent> found_;
};

Scope::Scope(const Session& session, EntityId viewer, std::span<const Words> mentioned)
    : world(session.world()), actor(viewer), mentioned_(mentioned), knownItems_(itemsKnownTo(world, actor)) {
    std::ranges::copy(itemsOfGoal(session), std::inserter(knownItems_, knownItems_.end()));
    listThingsInView(world, actor, things_);
    if (const EntityId place = placeOf(world, actor)) {
        things_.push_back(place);
    }
}

Referent Scope::referentOf(ItemId id) const {
    const ItemDef& item = world[id];
    Referent referent{.word = asWord(item.hasOwnName ? item.displayName : item.id),
                      .names = {nameWordsOf(item.displayName), nameWordsOf(item.id)},
                      .item = id};
    std::ranges::transform(item.aliases, std::back_inserter(referent.names), nameWordsOf);
    return referent;
}

const std::vector<Referent>& Scope::referentsFor(Hole hole, EntityId within) {
    if (const auto known = referents_.find({hole, within}); known != referents_.end()) {
        return known->second;
    }
    std::vector<Referent> found = Gatherer(*this, within).gather(hole);
    return referents_[{hole, within}] = std::move(found);
}

/// Whether the noun is the full name of another known item. For example, `stone` is not short for `Smooth
/// stone` to a player who knows of a Stone.
bool Scope::namesAnotherItem(WordSpan noun, const Referent& referent) const {
    const std::string said = joinWith(Words(noun.begin(), noun.end()), " ");
    const auto isOtherName = [&](const std::string& name) {
        return std::ranges::any_of(world.catalog().itemsCalled(name), [&](ItemId item) {
            return knows(item) && foldCase(world[item].displayName) == name;
        });
    };
    return referent.item &&
           (isOtherName(said) || (said.ends_with('s') && isOtherName(said.substr(0, said.size() - 1))));
}

std::vector<Meaning> Scope::meaningsOf(WordSpan words, Hole hole, EntityId within) {
    std::vector<Meaning> meanings = meaningsOfName(words, hole, within);
    const std::string_view only = meanings.empty() && words.size() == 1 ? words.front() : std::string_view();
    if ((only == "it" || only == "them") && hole != Hole::exit) {
        for (const Words& name : mentioned_) {
            for (const Meaning& meaning : meaningsOfName(name, hole, within)) {
                meanings.push_back({meaning.referent});
            }
        }
    }
    if (hole == Hole::takeable && (only == "all" || only == "everything")) {
        std::ranges::transform(referentsFor(hole, within), std::back_inserter(meanings),
                               [](const Referent& referent) { return Meaning{&referent}; });
    }
    return meanings.empty() && hole < Hole::exit ? meaningsOfModifiers(words, hole, within) : meanings;
}

std::vector<Meaning> Scope::meaningsOfModifiers(WordSpan words, Hole hole, EntityId within) {
    std::map<std::string_view, std::set<Words>> namesByNoun;
    for (const Hole seen : {Hole::anything, Hole::takeable, Hole::ware}) {
        for (const Referent& referent : referentsFor(seen)) {
            if (const Words& name = referent.names.front(); !name.empty()) {
                namesByNoun[mainNounOf(name)].insert(name);
            }
        }
    }
    std::vector<Meaning> meanings;
    for (const NounPhrase& phrase : nounPhrasesIn(words)) {
        const bool hasPronoun =
            contains(std::array{"one", "ones"}, phrase.noun.empty() ? "" : phrase.noun.back());
        const WordSpan modifiers = phrase.noun.first(phrase.noun.size() - (hasPronoun ? 1 : 0));
        for (const Referent& referent : referentsFor(hole, within)) {
            const Words& name = referent.names.front();
            if (phrase.isCountDoubtful || !areModifiersOf(modifiers, name)) {
                continue;
            }
            // A modifier by itself may be a noun, as `gold` is. So it counts as a modifier only where it
            // tells two things apart.
            if (hasPronoun ||
                (namesByNoun[mainNounOf(name)].size() > 1 && !namesAnotherItem(modifiers, referent))) {
                meanings.push_back({&referent, phrase.count, 2 * static_cast<int>(Fit::modifier)});
            }
        }
    }
    return meanings;
}

std::vector<Meaning> Scope::meaningsOfName(WordSpan words, Hole hole, EntityId within) {
    std::vector<Meaning> best;
    const auto consider = [&](const Referent& referent, const NounPhrase& phrase, bool isShownName,
                              const Words& name) {
        const Fit fit = fitOf(phrase.noun, name);
        const bool mayBePart = isShownName && !referent.needsWholeName;
        const bool isNamesake = phrase.isCountDoubtful && !referent.names.front().empty() &&
                                parseDigits(referent.names.front().back());
        if (fit == Fit::none || isNamesake ||
            (fit == Fit::partial && (!mayBePart || namesAnotherItem(phrase.noun, referent)))) {
            return;
        }
        // An id ranks no higher than part of a name: `key` may be the id of one key and the main noun of
        // another.
        const int rank = 2 * static_cast<int>(isShownName ? fit : Fit::partial) + (phrase.count == 0 ? 0 : 1);
        if (!best.empty() && rank < best.front().rank) {
            best.clear();
        }
        if (best.empty() || (rank == best.front().rank &&
                             (best.back().referent != &referent || best.back().count != phrase.count))) {
            best.push_back({&referent, phrase.count, rank});
        }
    };
    const std::vector<NounPhrase> phrases = nounPhrasesIn(words);
    for (const Referent& referent : referentsFor(hole, within)) {
        for (const NounPhrase& phrase : phrases) {
            for (const Words& name : referent.names) {
                consider(referent, phrase, &name == referent.names.data(), name);
            }
        }
    }
    return best;
}

}  // namespace satchel::core
