#include <array>
#include <optional>
#include <span>

#include "rules/components.hpp"
#include "rules/ground.hpp"
#include "rules/loot.hpp"
#include "rules/picking_up.hpp"
#include "rules/set_aside_rescue.hpp"
#include "scenes/entity_loading.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

bool relocate(Act& act, EntityId entity, EntityId place, std::optional<Point> position) {
    World& world = act.world;
    if (isInPlace(world, place, entity)) {
        return act.refuse(Code::cycle, "{} would be inside itself", entity);
    }
    rememberSpawn(world, entity);
    if (world[entity].heldIn) {
        const SlotRef slot = slotOf(world, entity);
        if (!mayLeave(act, slot)) {
            return false;
        }
        putOnGround(act, lift(act, slot, 1), world[slot.container].owner);
    }
    world.update(entity, [&](Entity& moved) {
        moved.at = place;
        moved.position = position.value_or(moved.position);
    });
    return true;
}

bool teleportEntity(Act& act, EntityId entity, EntityId place) {
    if (!act.world[place].traits().place) {
        fail(Code::badArgument, "{} is not a place", act.world[place].id);
    }
    return relocate(act, entity, place, {});
}

bool respawnEntity(Act& act, EntityId entity) {
    const Shared<Spawn> spawn = act.world[entity].spawn;
    if (!spawn) {
        return true;
    }
    const EntityId place = act.world.findEntity(spawn->at);
    return relocate(act, entity, place && act.world[place].traits().place ? place : EntityId(),
                    spawn->position);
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
    accountForEntity(call.act, entity, -1);
    const World& world = call.world();
    rescueDormantGems(call.act,
                      world[entity].heldIn ? Stack(world[slotOf(world, entity)]) : world[entity].asStack());
    rememberRolls(call.world(), entity);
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

}  // namespace

EntityId spawnEntity(Act& act, const std::string& id, const Value& keys, const Compiler& compiler) {
    World& world = act.world;
    requireId(id, {});
    if (world.findEntity(id)) {
        fail(Code::badArgument, "there is an entity {} already", cite(id));
    }
    if (keys.find(historyKey) != nullptr) {
        fail(Code::badArgument, "only a snapshot can give {}", historyKey);
    }
    EntitySpec spec = readBlueprintOfStep(world, keys.isNull() ? Value::map() : keys, compiler);
    if (!spec.aliases.empty()) {
        fail(Code::badArgument, "only an entity that the scene defines can have `aliases`");
    }
    requireAllMakeable(world, {}, spec);
    const EntityId here = act.actorIfAny() ? placeOf(world, act.actor()) : EntityId();
    if (spec.at.empty() && here && !spec.place && !spec.region) {
        spec.at = world[here].id;
    }
    Entity blank;
    blank.id = id;
    blank.isMade = true;
    const EntityId entity = world.create(std::move(blank));
    build(act, entity, spec);
    checkReferences(world, entity, keys);
    accountForEntity(act, entity, 1);
    act.outcome.newEntity = id;
    return entity;
}

std::span<const VerbRow> spawnVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"spawn ID [JSON]",
         Audience::author,
         spawn,
         "`spawn` creates an entity from JSON that has the same keys as an entity in a scene. By default the "
         "entity appears in the actor's place.",
         R"(spawn crate {"container": {}})",
         {.effect = VerbEffect::spawns}},
        {"despawn ENTITY",
         Audience::author,
         despawn,
         "`despawn` removes the entity from the world. Its contents fall to the ground.",
         "despawn rat",
         {.effect = VerbEffect::despawns}},
        {"respawn ENTITY",
         Audience::author,
         respawn,
         "`respawn` returns the entity to its starting place and position.",
         "respawn rat",
         {.effect = VerbEffect::teleports}},
        {"teleport ENTITY to PLACE",
         Audience::author,
         teleport,
         "`teleport` moves the entity to a place.",
         "teleport rat to hall",
         {.effect = VerbEffect::teleports}},
    });
    return rows;
}

}  // namespace satchel::core
