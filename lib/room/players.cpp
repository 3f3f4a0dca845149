#include "room/players.hpp"

#include "format/save.hpp"
#include "rules/access.hpp"
#include "rules/build.hpp"
#include "rules/ground.hpp"
#include "rules/placement.hpp"

namespace satchel::core {
namespace {

void setRoomEntry(World& world, const std::string& name, const Value& save) {
    Globals globals = world.globals();
    globals.players.edit()[name] = save;
    world.setGlobals(std::move(globals));
}

/// Gives the world an entity with the definition and state that the scene gave one, and nothing in it.
void copyFromScene(Act& act, const World& scene, EntityId original, const std::string& id, bool isPlayer) {
    EntitySpec spec = specOf(scene, original, Stacks::without);
    spec.history->isMade = isPlayer;
    spec.at = act.world.findEntity(spec.at) ? spec.at : "";
    spec.item = isPlayer ? ItemId() : spec.item;
    Entity blank;
    blank.id = id;
    define(act, act.world.create(std::move(blank)), spec);
}

void requireFreeName(const Session& session, const World& scene, const std::string& name) {
    if (!isId(name)) {
        fail(Code::badArgument,
             "a player's name is 1 to 64 of a-z, 0-9, _ and -, and starts with a letter; {} is not",
             cite(name));
    }
    const EntityId pattern = scene.findEntity(session.settings().player);
    if (!pattern) {
        fail(Code::badArgument, "the scene has no player for those who join to be copies of");
    }
    // What an absent player carries comes back with her, under its own id.
    const auto carriesIt = [&](const auto& entry) {
        return entry.second["engine"]["inventory"]["entities"].find(name) != nullptr;
    };
    const auto& saves = session.world().globals().players.orEmpty();
    const bool isReturning = saves.contains(name);
    if (session.world().findEntity(name) || (scene.findEntity(name) && !isReturning) ||
        std::any_of(saves.begin(), saves.end(), carriesIt) || findContainer(scene, pattern, name) ||
        scene[pattern].containers().orders.contains(name)) {
        fail(Code::badArgument, "the name {} is in use", name);
    }
}

}  // namespace

bool isPresent(const World& world, std::string_view name) {
    const auto& players = world.globals().players.orEmpty();
    const auto found = players.find(name);
    return found != players.end() && found->second.isNull() && world.findEntity(name);
}

std::vector<Problem> admitPlayer(Act& act, const Session& session, const std::string& name) {
    const World& scene = session.sceneWorld();
    requireFreeName(session, scene, name);
    const auto& players = act.world.globals().players.orEmpty();
    const Value save = players.contains(name) ? players.at(name) : Value();
    copyFromScene(act, scene, scene.findEntity(session.settings().player), name, true);
    setRoomEntry(act.world, name, {});
    if (save.isNull()) {
        return {};
    }
    for (const Member& carried : save["engine"]["inventory"]["entities"].members()) {
        if (act.world.findEntity(carried.key)) {
            fail(Code::badArgument, "{} carries {}, but another entity now has that id", name, carried.key);
        }
        if (const EntityId original = scene.findEntity(carried.key);
            original && !carried.value["made"].isTrue()) {
            copyFromScene(act, scene, original, carried.key, false);
        }
    }
    return laySave(act.world, save, SaveScope::ofGuest(name), session.compiler()).warnings;
}

void vanish(Act& act, EntityId entity) {
    const Act::Savepoint start = act.savepoint();
    std::vector<EntityId> entities = {entity};
    listEntitiesWithin(act.world, entity, entities);
    if (act.world[entity].heldIn) {
        lift(act, slotOf(act.world, entity), 1);
    }
    const EntityId outside = placeOf(act.world, entity);
    for (const EntityId place : entities) {
        for (const EntityId occupant : act.world.indexedById(IndexKind::place, IndexKey::of(place))) {
            act.world.update(occupant, [&](Entity& moved) { moved.at = outside; });
        }
    }
    for (const EntityId gone : entities) {
        eraseEntity(act.world, gone);
    }
    act.log.triggers.resize(start.triggers);
}

void dismissPlayer(Act& act, const Session& session, const std::string& name) {
    const EntityId player = act.world.findEntity(name);
    setRoomEntry(act.world, name, SaveWriter(act.world, session.sceneWorld()).save(SaveScope::ofGuest(name)));
    vanish(act, player);
}

void checkCommand(const Step& step) {
    if (step.verb == nullptr) {
        return;
    }
    if (!step.verb->isForPlayers() || !step.actor.empty() || step.verb->name == "wait") {
        fail(Code::notAllowed,
             "a client acts only through her own character, with player verbs, and the room keeps the clock; "
             "{} is not allowed",
             step.actor.empty() ? step.verb->name : "as");
    }
    if (step.inner) {
        checkCommand(*step.inner);
    }
}

}  // namespace satchel::core
