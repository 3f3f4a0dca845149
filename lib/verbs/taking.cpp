#include "verbs/taking.hpp"

#include <algorithm>

#include "rules/looting.hpp"
#include "rules/name_lookup.hpp"

namespace satchel::core {
namespace {

bool takeSlot(Call& call, SlotRef slot) {
    return takeStack(call.act, slot, call.whole("count"), call.extent());
}

bool takeWhole(Call& call, EntityId entity) {
    return takeEntity(call.act, entity, call.whole("count"), call.extent());
}

bool takeFrom(Call& call, const Name& what, const std::string& from) {
    const World& world = call.world();
    if (call.resolve.isSlot(what)) {
        const auto slot = call.resolve.stack({from + ':' + what.text});
        return slot && takeSlot(call, *slot);
    }
    const auto holding = call.resolve.openHolding(from);
    if (!holding) {
        return false;
    }
    const StackName meaning(world, what.text, call.act.role);
    const Entity& owner = world[holding->owner];
    if (owner.loot && meaning.matches(*owner.loot)) {
        return takeWhole(call, holding->owner);
    }
    std::optional<SlotRef> slot = meaning.firstIn(holding->containers);
    if (!slot && !call.resolve.entitiesNamed(from).empty()) {
        Order inView = owner.containers().carried;
        inView.push_back(owner.containers().equipment);
        std::erase_if(inView, [&](ContainerId container) {
            return !container || (call.act.isBound &&
                                  barrierTo(world, call.act.actor(), container, Sense::sight) != Code::none);
        });
        slot = meaning.firstIn(Containers(inView));
    }
    if (slot) {
        call.resolve.noteChoice(what, *slot);
    }
    return slot ? takeSlot(call, *slot)
                : call.resolve.refuseNoStack(what.text, "in " + call.act.inWords(holding->owner));
}

/// The first stack of that name in something nearby: one in reach, else one that is only in sight.
std::optional<SlotRef> findInSomething(const Call& call, const StackName& meaning,
                                       const std::vector<EntityId>& things) {
    for (const Sense sense : {Sense::touch, Sense::sight}) {
        for (const EntityId thing : things) {
            for (const ContainerId container : call.world()[thing].containers().all) {
                const bool isOpen = barrierTo(call.world(), call.act.actor(), container, sense) == Code::none;
                if (const auto slot = isOpen ? meaning.firstIn(Containers(container)) : std::nullopt) {
                    return slot;
                }
            }
        }
    }
    return std::nullopt;
}

bool refuseNothingToTake(Call& call, const std::string& name) {
    const World& world = call.world();
    const std::span<const ItemId> items = itemsCalled(world, name);
    if (items.empty() && !world.catalog().isStandIn(name)) {
        if (!call.isPlayers() && world.suggestEntity(name).empty() &&
            !world.catalog().suggestItem(name).empty()) {
            call.resolve.item(name);
        }
        return static_cast<bool>(call.resolve.entity(name));
    }
    const auto elsewhere = items.empty() || call.isPlayers()
                               ? std::vector<EntityId>()
                               : world.indexedAnywhere(IndexKind::item, IndexKey::of(items.front()));
    const auto lying = std::find_if(elsewhere.begin(), elsewhere.end(),
                                    [&](EntityId entity) { return !world[entity].heldIn; });
    return lying != elsewhere.end() ? takeWhole(call, *lying)
                                    : call.resolve.refuseNoStack(name, "here to take");
}

}  // namespace

bool takeNamed(Call& call) {
    const World& world = call.world();
    const Argument& what = call["what"];
    if (const Spot copy = call.resolve.hookCopy(what, call.find("from"))) {
        return copy.lying ? takeWhole(call, copy.lying) : takeSlot(call, copy.slot);
    }
    if (const Argument* from = call.find("from")) {
        return takeFrom(call, what, from->text);
    }
    if (what.text.find(':') != std::string::npos && call.resolve.isSlot(what)) {
        const auto slot = call.resolve.stack(what);
        return slot && takeSlot(call, *slot);
    }
    const EntityId actor = call.act.actor();

    const auto isToBeHad = [&](EntityId id) {
        const Entity& thing = world[id];
        const bool isCarried = thing.heldIn && world[thing.heldIn].owner == actor;
        return thing.loot.value_or(thing.item) && !isCarried &&
               (!call.act.isBound || perceives(world, actor, id, Sense::touch));
    };
    const StackName meaning(world, what.text, call.act.role);
    const EntityId called = call.resolve.firstEntityNamed(what.text, isToBeHad);
    if (const EntityId thing = called ? called : firstLyingCalled(world, meaning, actor, isToBeHad)) {
        return takeWhole(call, thing);
    }
    std::vector<EntityId> things;
    listThingsInView(world, actor, things, IndexKind::holders);
    if (const EntityId place = placeOf(world, actor)) {
        things.push_back(place);
    }
    if (const auto slot = findInSomething(call, meaning, things)) {
        call.resolve.noteChoice(what, *slot);
        return takeSlot(call, *slot);
    }
    const std::vector<EntityId> named = call.resolve.entitiesNamed(what.text);
    if (named.empty() && call.resolve.isSlot(what)) {
        const auto slot = call.resolve.stack(what);
        return slot && takeSlot(call, *slot);
    }
    return named.empty() ? refuseNothingToTake(call, what.text) : takeWhole(call, named.front());
}

}  // namespace satchel::core
