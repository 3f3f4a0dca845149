#include "prompt/completions.hpp"

#include <set>

#include "model/display_names.hpp"
#include "model/name_quoting.hpp"
#include "rules/known_items.hpp"
#include "rules/reach.hpp"

namespace satchel::core::cli {
namespace {

void addThings(const Session& session, std::set<std::string>& words) {
    const World& world = session.world();
    const EntityId player = session.player();
    std::vector<EntityId> things;
    listThingsInView(world, player, things);
    things.push_back(player);
    for (const EntityId thing : things) {
        words.insert(world[thing].id);
        for (const ContainerId container : world[thing].containers().all) {
            if (barrierTo(world, player, container, Sense::sight) == Code::none) {
                world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
                    words.insert(isUnidentified(world, stack) ? foldCase(nameOf(world, stack))
                                                              : asWord(world[stack.item].id));
                });
            }
        }
    }
    for (const ContainerId container : world[player].containers().all) {
        words.insert(world[container].name);
        words.insert(world[container].rules->slotNames.begin(), world[container].rules->slotNames.end());
    }
}

}  // namespace

Words completionsAfter(const Session& session, Role role, std::string_view before) {
    const World& world = session.world();
    std::vector<std::string_view> typed = splitAt(trim(before), ' ');
    constexpr auto takingAStep = std::to_array<std::string_view>({"can", "try", "then", "help"});
    const bool wantsVerb = typed.empty() || contains(takingAStep, foldCase(typed.back())) ||
                           (typed.size() == 2 && typed.front() == "as");
    const auto lastVerb = std::find_if(typed.rbegin(), typed.rend(), [&](std::string_view word) {
        return session.language().find(word) != nullptr;
    });
    const Verb* verb = lastVerb != typed.rend() ? session.language().find(*lastVerb) : nullptr;
    const std::string_view wanted = verb != nullptr && lastVerb == typed.rbegin() && !verb->parameters.empty()
                                        ? verb->parameters.front().placeholder
                                        : "";

    std::set<std::string> words;
    if (wantsVerb) {
        std::for_each(session.language().verbs().begin(), session.language().verbs().end(),
                      [&](const Verb& known) { words.emplace(known.name); });
    } else if (wanted == "ITEM" && role == Role::player) {
        for (const ItemId item : itemsKnownTo(world, session.player())) {
            words.insert(asWord(world[item].id));
        }
    } else if (wanted == "ITEM") {
        std::for_each(world.catalog().items.begin(), world.catalog().items.end(),
                      [&](const ItemDef& item) { words.insert(asWord(item.id)); });
    } else if (wanted == "RECIPE") {
        std::for_each(world.catalog().recipes.begin(), world.catalog().recipes.end(),
                      [&](const Recipe& recipe) { words.insert(asWord(recipe.id)); });
    } else if (wanted == "TABLE" && role == Role::author) {
        std::ranges::transform(world.catalog().lootTables, std::inserter(words, words.end()), &LootTable::id);
    } else if (wanted == "CONDITION") {
        std::ranges::copy(Clause::words(), std::inserter(words, words.end()));
    } else if (const EntityId place = session.player() ? placeOf(world, session.player()) : EntityId();
               place && wanted.starts_with("EXIT")) {
        for (const auto& exit : world[place].traits().place.orEmpty().exits) {
            words.insert(foldCase(exit.first));
        }
    } else if (session.player()) {
        addThings(session, words);
    }
    return {words.begin(), words.end()};
}

}  // namespace satchel::core::cli
