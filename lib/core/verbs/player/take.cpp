#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/ground.hpp"
#include "rules/known_items.hpp"
#include "rules/picking_up.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool takeStack(Act& act, SlotRef from, std::optional<int> count, Extent extent) {
    const Stack stack = act.world[from];
    if (stack && act.world[from.container].owner == act.actor()) {
        return act.refuse(Code::sameInventory, "you have {} already", stack);
    }
    const Containers pickup(act.self().containers().pickup);
    if (!carry(act, from, count.value_or(stack.count), pickup, isExact(act.world, extent, pickup))) {
        return false;
    }
    if (act.log.playing == Playing::real) {
        act.emit(act.actor(), stack, {.type = Event::Type::pickedUp, .count = act.outcome.count});
    }
    return true;
}

/// Takes a loot pile, or an entity that can be carried.
bool takeEntity(Act& act, EntityId entity, std::optional<int> count, Extent extent) {
    const World& world = act.world;
    if (!mayReach(act, entity)) {
        return false;
    }
    if (world[entity].heldIn) {
        return takeStack(act, slotOf(world, entity), count, extent);
    }
    const Stack lying = world[entity].asStack();
    if (!lying) {
        return act.refuse(Code::notPortable, "{} cannot be carried", entity);
    }
    if (isInPlace(world, act.actor(), entity)) {
        return refuseCycle(act, lying);
    }
    const int asked = count.value_or(lying.count);
    const bool isAllOrNothing = isExact(world, extent, Containers(act.self().containers().pickup));
    if (asked > lying.count && isAllOrNothing) {
        return act.refuse(Code::missingItems, "needs {} {}, but only {} lie there", asked, lying,
                          lying.count);
    }
    const Stack wanted = lying.withCount(std::min(asked, lying.count));
    if (act.mayStopWhenSure() && !world[entity].profile && !world[entity].storage &&
        isSureToFit(act, wanted, Containers(act.self().containers().pickup))) {
        return true;
    }
    const Stowed stowed = pickUp(act, entity, wanted);
    if (stowed.count == 0 || (stowed.count < wanted.count && isAllOrNothing)) {
        return refuseStowing(act, stowed, wanted);
    }
    act.outcome.count = stowed.count;
    act.outcome.remainder = asked - stowed.count;
    return true;
}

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

/// The first stack of that name inside a nearby thing. A stack in reach is preferred to one that is only in
/// sight.
std::optional<SlotRef> findInSomething(const Call& call, const StackName& meaning,
                                       const std::vector<EntityId>& things) {
    for (const Sense sense : {Sense::touch, Sense::sight}) {
        for (const EntityId thing : things) {
            if (const auto slot = meaning.firstHeldBy(thing, call.act.actor(), sense)) {
                return slot;
            }
        }
    }
    return std::nullopt;
}

/// What was in sight when the scene began is no secret, even if another player has taken it since.
bool wasInSightAtStart(const Session& session, const std::string& name) {
    const World& scene = session.sceneWorld();
    return knowsItemCalled(scene, scene.findEntity(session.settings().player), name);
}

bool refuseNothingToTake(Call& call, const std::string& name) {
    const World& world = call.world();
    const std::span<const ItemId> items = itemsCalled(world, name);
    if (!call.resolve.isKnownItem(name)) {
        if (call.isPlayers() && !items.empty() && wasInSightAtStart(call.session(), name)) {
            return call.act.refuse(Code::notFound, "there is no {} here to take", cite(name));
        }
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

/// The step's name may mean loot, a portable entity, or a stack inside something nearby.
bool takeNamed(Call& call) {
    const World& world = call.world();
    const Argument& what = call["what"];
    if (const std::vector<Portion> copies = call.hookCopiesToMove(what, call.find("from")); !copies.empty()) {
        return std::ranges::all_of(copies, [&](const Portion& some) {
            return some.spot.lying ? takeEntity(call.act, some.spot.lying, some.count, call.extent())
                                   : takeStack(call.act, some.spot.slot, some.count, call.extent());
        });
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
        return thing.asStack() && !isCarried &&
               (!call.act.isBound || perceives(world, actor, id, Sense::touch));
    };
    const StackName meaning(world, what.text, call.act.role);
    const EntityId called = call.resolve.firstEntityNamed(what.text, isToBeHad);
    if (const EntityId thing = called ? called : firstLyingCalled(world, meaning, actor, isToBeHad)) {
        return takeWhole(call, thing);
    }
    std::vector<EntityId> things = holdersToSearchFor(world, meaning, actor);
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

bool liesLoose(const Entity& thing) {
    return !thing.heldIn && (thing.loot || thing.item);
}

/// Visits the thing's bags, and then its equipment, if the actor can reach into them.
template <class Visit>
void forEachOpenPart(const World& world, EntityId actor, EntityId thing, Visit visit) {
    const Storage& storage = world[thing].containers();
    for (const auto part :
         {std::span(storage.carried), std::span(&storage.equipment, storage.equipment ? 1 : 0)}) {
        if (!part.empty() && barrierTo(world, actor, part.front(), Sense::touch) == Code::none) {
            visit(part);
        }
    }
}

std::span<const HeldStack> stacksToTakeFrom(Offers& offers, EntityId thing) {
    if (const Storage& storage = offers.world[thing].containers(); storage.all.size() <= 1) {
        const bool isOpen = !storage.all.empty() && barrierTo(offers.world, offers.actor, storage.all.front(),
                                                              Sense::touch) == Code::none;
        return isOpen ? offers.stacksIn(storage.all) : std::span<const HeldStack>();
    }
    Order open;
    forEachOpenPart(offers.world, offers.actor, thing,
                    [&](auto part) { open.insert(open.end(), part.begin(), part.end()); });
    return offers.stacksIn(open);
}

void offerTaking(Offers& offers) {
    for (const EntityId thing : offers.inReach()) {
        if (liesLoose(offers.world[thing])) {
            offers.offer({.entity = thing});
        }
        offers.offerEach(stacksToTakeFrom(offers, thing), {});
    }
}

void offerTakingParts(Offers& offers) {
    for (const EntityId thing : offers.inReach()) {
        if (const Stack pile = offers.world[thing].loot.value_or(Stack{});
            pile.count > 1 && offers.variants().varies(pile.item)) {
            offers.offerCounts({.entity = thing}, 1, pile.count - 1);
        }
        offers.offerParts(stacksToTakeFrom(offers, thing), {});
    }
}

void sayTake(const Phrasing& say, std::string& out, const Move& move) {
    out += "take ";
    if (move.entity) {
        say.appendEntity(out, move.entity);
        return Phrasing::appendCount(out, move);
    }
    const Container& container = say.world[move.stack.container];
    if (container.isEquipment() ||
        !say.appendStackName(out, move.stack, say.world[container.owner].containers().carried)) {
        say.appendSlot(out, move.stack);
        return Phrasing::appendCount(out, move);
    }
    Phrasing::appendCount(out, move);
    say.appendEntity(out += " from ", container.owner);
}

void hintTakingIt(Hints& hints, EntityId thing) {
    if (liesLoose(hints.world[thing])) {
        hints.add({.entity = thing});
    }
}

void hintTakingFrom(Hints& hints, EntityId id) {
    if (const Entity& thing = hints.world[id];
        thing.storage && (!thing.holder || thing.holder->canTakeFrom || thing.isDead())) {
        forEachOpenPart(hints.world, hints.actor, id, [&](auto part) {
            forEachKindOfStack(hints.world, part,
                               [&](SlotRef slot, const Stack& /*stack*/) { hints.add({.stack = slot}); });
        });
    }
}

constexpr MoveKind takeMove = {
    .turn = 50,
    .purpose = Purpose::fetches,
    .offer = offerTaking,
    .offerVariants = offerTakingParts,
    .rule =
        [](Act& act, const Move& move) {
            return move.entity ? takeEntity(act, move.entity, move.countIfAny(), Extent::usual)
                               : takeStack(act, move.stack, move.countIfAny(), Extent::usual);
        },
    .words = sayTake,
    .hints = {{{20, hintTakingIt}, {40, hintTakingFrom}}},
};

}  // namespace

std::span<const VerbRow> takeVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"take ENTITY|ITEM|SLOT [COUNT] [from ENTITY] [exact|partial]",
         Audience::player,
         takeNamed,
         "`take` picks up loot or a portable entity, or takes copies from a container in reach. Copies that "
         "do not fit stay behind.",
         "take key from chest",
         {.move = &takeMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
