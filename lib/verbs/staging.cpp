#include <cmath>

#include "base/numbers.hpp"
#include "language/arguments.hpp"
#include "rules/attaching.hpp"
#include "rules/ground.hpp"
#include "rules/staging.hpp"
#include "rules/things.hpp"
#include "scenes/entity_loading.hpp"
#include "session/call.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

bool damage(Call& call) {
    return damageEntity(call.act, call.entityOrActor("to"), call.amount("amount"));
}

bool healSomeone(Call& call) {
    return healEntity(call.act, call.entityOrActor("to"), call.amount("amount"));
}

bool pay(Call& call) {
    const double amount = call["amount"].number;
    if (amount != std::floor(amount)) {
        fail(Code::badArgument, "coins are whole, so the amount cannot be {}", formatNumber(amount));
    }
    return payEntity(call.act, call.entityOrActor("to"), static_cast<std::int64_t>(amount));
}

bool spawn(Call& call) {
    const EntityId entity =
        spawnEntity(call.act, call["entity"].text, call.json("with"), call.session().compiler());
    checkNamesApart(call.world(), entity, {});
    if (call.act.actorIfAny()) {
        checkNamesApart(call.world(), call.act.actor(), {});
    }
    return true;
}

bool despawn(Call& call) {
    const EntityId entity = call.entity();
    if (call.world()[entity].traits().place &&
        !call.world().indexedById(IndexKind::place, IndexKey::of(entity)).empty()) {
        return call.act.refuse(Code::notEmpty, "{} has entities in it; move them out first", entity);
    }
    if (call.world()[entity].heldIn && !mayLeave(call.act, slotOf(call.world(), entity))) {
        return false;
    }
    removeEntity(call.act, entity);
    return true;
}

bool respawn(Call& call) {
    return respawnEntity(call.act, call.entity());
}

bool teleport(Call& call) {
    const EntityId entity = call.entity();
    return teleportEntity(call.act, entity, call.entity("to"));
}

bool attach(Call& call) {
    const EntityId entity = call.entity();
    if (!attachComponent(call.act, entity, call["component"].text, call.json("with"),
                         call.session().compiler())) {
        return false;
    }
    checkNamesApart(call.world(), entity, {});
    return true;
}

bool detach(Call& call) {
    return detachComponent(call.act, call.entity(), call["component"].text, call.session().compiler());
}

bool set(Call& call) {
    const std::string_view path = call["field"].text;
    const std::vector<std::string_view> parts = splitAt(path, '.');
    if (parts.size() < 3) {
        failSyntax(*call.step.verb, cite(path) + " names no field");
    }
    const EntityId entity = call.resolve.entity(foldCase(parts[0]));
    setField(call.act, entity, foldCase(parts[1]), path.substr(parts[0].size() + parts[1].size() + 2),
             call.json("value"));
    return true;
}

bool say(Call& call) {
    Event said{.type = Event::Type::said, .text = call["text"].text};
    if (call.frame.bindings != nullptr && !call.act.actorIfAny()) {
        // Its last words, after `despawn $self`.
        said.entity = call.frame.bindings->self;
        const EntityId viewer = call.act.log.viewer;
        said.isSeen = !call.world().exists(viewer) || call.world()[viewer].id == call.frame.bindings->actor;
        call.act.log.events.push_back(std::move(said));
    } else {
        call.act.emit(call.act.actor(), std::move(said));
    }
    return true;
}

bool unregister(Call& call) {
    return retireItem(call.act, call.resolve.item(call["item"].text));
}

bool refuseOnPurpose(Call& call) {
    const std::string& reason = call["reason"].text;
    if (!isId(reason)) {
        fail(Code::badArgument, "a reason is a code such as too-weak, not {}", cite(reason));
    }
    call.act.outcome.customReason = reason;
    const Argument* text = call.find("text");
    return call.act.refuse(
        Code::custom, "{}",
        text != nullptr && !text->text.empty() ? text->text : "the scene refuses this as " + reason);
}

constexpr auto stagingRows = std::to_array<VerbRow>({
    {"damage AMOUNT [to ENTITY]", Audience::author, damage, "Lowers its health; at 0 it dies.", "damage 5"},
    {"heal AMOUNT [to ENTITY]", Audience::author, healSomeone, "Raises its health, and revives the dead.",
     "heal 5"},
    {"pay AMOUNT [to ENTITY]", Audience::author, pay,
     "Adds coins to its wallet; a negative amount takes them.", "pay -3"},
    {"spawn ID [JSON]", Audience::author, spawn,
     "Makes an entity from keys as in a scene; by default where the actor is.",
     R"(spawn crate {"container": {}})"},
    {"despawn ENTITY", Audience::author, despawn, "Removes it. What it held falls to the ground.",
     "despawn rat"},
    {"respawn ENTITY", Audience::author, respawn, "Returns it to where it started.", "respawn rat"},
    {"teleport ENTITY to PLACE", Audience::author, teleport, "Moves it to a place.", "teleport rat to hall"},
    {"attach ENTITY COMPONENT [JSON]", Audience::author, attach,
     "Adds a component, with those that it requires.", R"(attach rat wallet {"coins": 3})"},
    {"detach ENTITY COMPONENT", Audience::author, detach,
     "Removes a component that no other needs. Worn stacks go with `equipment`; what a bag held falls to the "
     "ground.",
     "detach rat health"},
    {"set ENTITY.COMPONENT.FIELD VALUE", Audience::author, set,
     "Sets a field of one of the scene's components, or a built-in flag.", "set door.lock.open true"},
    {"say TEXT", Audience::author, say, "Emits the event `said`.", "say The door creaks."},
    {"unregister ITEM", Audience::author, unregister,
     "Retires an item: its stacks stay, go by its id and do nothing.", "unregister potion"},
    {"refuse REASON [TEXT]", Audience::author, refuseOnPurpose,
     "Refuses on purpose; in a hook, that refuses the whole step.", "refuse too-weak Come back later."},
});

}  // namespace

std::span<const VerbRow> stagingVerbs() {
    return stagingRows;
}

}  // namespace satchel::core
