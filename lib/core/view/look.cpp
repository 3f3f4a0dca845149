#include "view/look.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "model/display_names.hpp"
#include "moves/phrasing.hpp"
#include "rules/reach.hpp"
#include "rules/stats.hpp"
#include "view/stack_prose.hpp"

namespace satchel::core {
namespace {

bool takesNoArticle(const std::string& name) {
    constexpr auto determiners = std::to_array<std::string_view>({"the", "a", "an", "some", "your"});
    const std::string first = foldCase(name.substr(0, name.find(' ')));
    return (name.find(' ') != std::string::npos && contains(determiners, first)) || first.ends_with("'s");
}

std::string withIndefiniteArticle(const std::string& name) {
    const bool isPlural =
        name.ends_with('s') && !name.ends_with("ss") && name.find(" of ") == std::string::npos;
    if (isPlural || takesNoArticle(name)) {
        return name;
    }
    return (std::string_view("aeiou").find(toLowerAscii(name.front())) != std::string_view::npos ? "an "
                                                                                                 : "a ") +
           name;
}

/// Lists every word, unlike listInProse, because a player cannot ask for a thing that is not mentioned.
std::string listInFull(Words words) {
    const std::string last = words.back();
    words.pop_back();
    return words.empty() ? last : joinWith(words, ", ") + " and " + last;
}

std::string mention(const World& world, const Stack& stack) {
    std::string text;
    appendStackInProse(text, world, stack, stack.count > 1);
    const std::string& name = nameOf(world, stack);
    return stack.count > 1 ? text : withIndefiniteArticle(name) + text.substr(name.size());
}

class Narrator {
public:
    Narrator(const World& world, EntityId actor, const ListHook& listHook)
        : world_(world), actor_(actor), listHook_(listHook) {}

    std::string surroundings() {
        const EntityId place = placeOf(world_, actor_);
        if (place) {
            say("You are in " + definite(place) + ".");
            say(descriptionOf(place, &Description::look));
            sayContents(place);
        }
        sayThingsHere();
        sayExits(place);
        return sentences_.empty() ? "You see nothing here." : joinWith(sentences_, " ");
    }

    std::string thing(EntityId id) {
        const Entity& entity = world_[id];
        const Stack copy = entity.asStack();
        std::string description = descriptionOf(id, &Description::look);
        if (description.empty()) {
            say(id == actor_ ? "You are " + nameOf(world_, id) + "." : "You see " + indefinite(id) + ".");
            description = copy && !isUnidentified(world_, copy) ? world_[copy.item].description : "";
        }
        say(description);
        sayState(id);
        sayContents(id, true);
        return joinWith(sentences_, " ");
    }

private:
    void say(std::string_view text) {
        const std::size_t end = text.find_last_not_of(" \n");
        if (end != std::string_view::npos) {
            sentences_.emplace_back(text.substr(0, end + 1));
        }
    }

    std::string descriptionOf(EntityId id, std::string Description::*context) const {
        const std::optional<std::string> said = listHook_(id);
        const std::string& written = world_[id].traits().description.orEmpty().*context;
        return said                                                                                ? *said
               : written == secretTraitsOf(world_, world_[id].item).description.orEmpty().*context ? ""
                                                                                                   : written;
    }

    std::string definite(EntityId id) const {
        const std::string& name = nameOf(world_, id);
        return world_[id].traits().character || takesNoArticle(name) ? name : "the " + name;
    }

    std::string indefinite(EntityId id) const {
        const Entity& entity = world_[id];
        if (entity.loot && entity.traits().name.empty()) {
            return mention(world_, *entity.loot);
        }
        return entity.traits().character ? nameOf(world_, id) : withIndefiniteArticle(nameOf(world_, id));
    }

    std::string stateOf(EntityId id) const {
        const Entity& entity = world_[id];
        Words states;
        if (entity.isDead()) {
            states.emplace_back("dead");
        }
        if (entity.lid) {
            states.emplace_back(entity.lid->open ? "open" : "closed");
        }
        if (entity.isLocked() || (entity.lock && !entity.lid)) {
            states.emplace_back(entity.isLocked() ? "locked" : "unlocked");
        }
        return states.empty() ? "" : listInFull(states);
    }

    void sayState(EntityId id) {
        if (const std::string state = stateOf(id); !state.empty()) {
            say((id == actor_ ? "You are " : "It is ") + state + ".");
        }
        if (world_[id].isAlive()) {
            say(formatted("Health is {} of {}.", formatNumber(world_[id].health->current),
                          formatNumber(maximumHealth(world_, id))));
        }
    }

    /// Returns whether any of these containers is in view.
    bool listStacks(std::span<const ContainerId> containers, Words& stacks) const {
        bool isInView = false;
        for (const ContainerId container : containers) {
            if (barrierTo(world_, actor_, container, Sense::sight) == Code::none) {
                isInView = true;
                world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
                    stacks.push_back(mention(world_, stack));
                });
            }
        }
        return isInView;
    }

    void sayWares(EntityId id, const std::string& seller) {
        Words wares;
        for (const Ware& ware : waresOf(world_, id)) {
            appendWareInProse(wares.emplace_back(), world_, ware);
        }
        say(formatted("From {} you can buy {}.", seller, wares.empty() ? "nothing" : listInFull(wares)));
    }

    void sayContents(EntityId id, bool isSubject = false) {
        const Storage& storage = world_[id].containers();
        const bool liesOn = world_[id].traits().supporter || world_[id].health;
        const std::string where = isSubject && !world_[id].traits().character ? "it" : definite(id);
        if (id != actor_ && world_[id].isOpenForTrade()) {
            sayWares(id, where);
        }
        Words held;
        const bool isInView = listStacks(storage.carried, held);
        if (!held.empty()) {
            say(id == actor_ ? "You carry " + listInFull(held) + "."
                             : formatted("{} {} you see {}.", liesOn ? "On" : "In", where, listInFull(held)));
        } else if (isInView && isSubject) {
            say(id == actor_ ? "You carry nothing."
                             : formatted("There is nothing {} {}.", liesOn ? "on" : "in", where));
        }
        Words worn;
        listStacks(std::span(&storage.equipment, storage.equipment ? 1 : 0), worn);
        if (!worn.empty()) {
            say(id == actor_ ? "You wear " + listInFull(worn) + "."
                             : formatted("You see {} wearing {}.", where, listInFull(worn)));
        }
    }

    void sayThingsHere() {
        std::vector<EntityId> things;
        listThingsInView(world_, actor_, things);
        std::erase_if(
            things, [&](EntityId id) { return isWithin(world_, id, actor_) || world_[id].traits().region; });
        Words plain;
        Words described;
        for (const EntityId id : things) {
            if (world_[id].heldIn) {
                continue;
            }
            if (std::string description = descriptionOf(id, &Description::list); !description.empty()) {
                described.push_back(std::move(description));
            } else {
                const std::string state = stateOf(id);
                plain.push_back(indefinite(id) + (state.empty() ? "" : " (" + state + ")"));
            }
        }
        for (const std::string& description : described) {
            say(description);
        }
        if (!plain.empty()) {
            say("You see " + listInFull(plain) + ".");
        }
        // A holder is described before the things nested inside it.
        const auto depthOf = [&](EntityId id) {
            int depth = 0;
            for (; world_[id].heldIn; ++depth) {
                id = world_[world_[id].heldIn].owner;
            }
            return depth;
        };
        std::stable_sort(things.begin(), things.end(),
                         [&](EntityId left, EntityId right) { return depthOf(left) < depthOf(right); });
        for (const EntityId id : things) {
            sayContents(id);
        }
    }

    void sayExits(EntityId place) {
        if (!place) {
            return;
        }
        Words exits;
        for (const auto& [name, exit] : world_[place].traits().place.orEmpty().exits) {
            const EntityId door = world_.findEntity(exit.door);
            const bool isDoorSeen = door && perceives(world_, actor_, door, Sense::sight);
            exits.push_back(name + (isDoorSeen ? " (through " + definite(door) + ")" : ""));
        }
        if (!exits.empty()) {
            say((exits.size() == 1 ? "The only exit is " : "The exits are ") + listInFull(exits) + ".");
        }
    }

    const World& world_;
    EntityId actor_;
    const ListHook& listHook_;
    Words sentences_;
};

}  // namespace

std::string describeSurroundings(const World& world, EntityId actor, const ListHook& listHook) {
    return Narrator(world, actor, listHook).surroundings();
}

std::string describeThing(const World& world, EntityId actor, EntityId thing, const ListHook& listHook) {
    return thing == placeOf(world, actor) ? describeSurroundings(world, actor, listHook)
                                          : Narrator(world, actor, listHook).thing(thing);
}

std::string describeCopy(const World& world, const Stack& stack) {
    const std::string description = isUnidentified(world, stack) ? "" : world[stack.item].description;
    return "You have " + mention(world, stack) + '.' + (description.empty() ? "" : ' ' + description);
}

}  // namespace satchel::core
