#include "rules/set_aside_rescue.hpp"

#include <algorithm>
#include <iterator>

namespace satchel::core {
namespace {

/// `former` is the set-aside data of the destroyed entity. Its entity records and coins are rescued too.
void rescue(Act& act, const Value::List& stacks, const Value& former, EntityId destroyed) {
    const Value& records = former["entities"];
    const double coins = former["state"]["wallet"]["coins"].number();
    if (stacks.empty() && records.isEmpty() && coins == 0) {
        return;
    }
    const auto withRescued = [&](Value setAside) {
        Value entries = setAside["stacks"].isNull() ? Value::list() : setAside["stacks"];
        for (const Value& stack : stacks) {
            entries.push(Value::map().add("stack", stack));
        }
        Value entities = Value::map().addAll(setAside["entities"]);
        for (const Member& record : records.members()) {
            entities.set(record.key, record.value);
        }
        if (coins > 0) {
            const double sum = coins + setAside["state"]["wallet"]["coins"].number();
            setAside.set("state", Value(setAside["state"]).set("wallet", Value::map().add("coins", sum)));
        }
        setAside.erase("stacks").erase("entities");
        return setAside.addUnlessEmpty("stacks", entries).addUnlessEmpty("entities", entities);
    };
    World& world = act.world;
    const EntityId actor = act.actorIfAny();
    if (actor && actor != destroyed && world.hasGuest(world[actor].id)) {
        world.update(actor, [&](Entity& guest) {
            SaveNotes& notes = guest.saveNotes.edit();
            notes.setAside = withRescued(notes.setAside);
        });
        return;
    }
    Globals globals = world.globals();
    globals.setAside = Shared(withRescued(globals.setAside.orEmpty()));
    world.setGlobals(std::move(globals));
}

}  // namespace

void rescueSetAside(Act& act, EntityId destroyed) {
    const Value setAside = act.world[destroyed].saveNotes.orEmpty().setAside;
    Value::List stacks;
    for (const Value& entry : setAside["stacks"].elements()) {
        stacks.push_back(entry["stack"]);
    }
    // The entity may once have been a pile, or a copy with gems, before a patch changed it.
    const Value& state = setAside["state"];
    if (state["loot"].isMap()) {
        stacks.push_back(state["loot"]);
    }
    std::ranges::copy(state["data"]["sockets"].elements(), std::back_inserter(stacks));
    for (const Value& dormant : state["data"][dormantGemsKey].elements()) {
        stacks.push_back(dormant["gem"]);
    }
    rescue(act, stacks, setAside, destroyed);
}

void rescueDormantGems(Act& act, const Stack& destroyed) {
    Value::List gems;
    for (const Value& dormant : act.world[destroyed.data].orEmpty().others[dormantGemsKey].elements()) {
        gems.insert(gems.end(), static_cast<std::size_t>(destroyed.count), dormant["gem"]);
    }
    rescue(act, gems, {}, {});
}

}  // namespace satchel::core
