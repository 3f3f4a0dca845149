#include "session/guests.hpp"

#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/placement.hpp"
#include "rules/reach.hpp"
#include "saves/restocked_entities.hpp"
#include "saves/save.hpp"

namespace satchel::core {
namespace {

void setRoomEntry(World& world, const std::string& name, const Value& save) {
    Globals globals = world.globals();
    globals.guests.set(name, save);
    world.setGlobals(std::move(globals));
}

/// Frees the id of a scene entity that a player brings back, by renaming or removing the entity that has the
/// id.
void freeId(Act& act, const std::string& id) {
    const EntityId holder = act.world.findEntity(id);
    if (holder && act.world[holder].isMade) {
        const std::string fresh = nextEntityId(act.world, id);
        act.world.update(holder, [&](Entity& renamed) { renamed.id = fresh; });
    } else if (holder) {
        withdraw(act, holder);
    }
}

/// Creates an empty entity with the definition and state that `original` has in the scene.
void copyFromScene(Act& act, const World& scene, EntityId original, const std::string& id, bool isPlayer) {
    EntitySpec spec = specOf(scene, original, Stacks::without);
    spec.history->isMade = isPlayer;
    spec.history->setAside = {};
    spec.at = act.world.findEntity(spec.at) ? spec.at : "";
    spec.item = isPlayer ? ItemId() : spec.item;
    Entity blank;
    blank.id = id;
    define(act, act.world.create(std::move(blank)), spec);
}

std::vector<Problem> readmit(Act& act, const Session& session, const std::string& name) {
    // The scene may be a snapshot that already contains the player.
    if (const EntityId earlier = act.world.findEntity(name); earlier && act.world[earlier].isMade) {
        vanish(act, earlier);
    }
    return admitPlayer(act, session, name);
}

/// Finds what a `join` of this absent player would discard or fail on, which no step could report.
std::vector<Problem> findFaultsOfAbsent(Act& act, const Session& session, const std::string& name,
                                        const Value& save) {
    const Act::Savepoint before = act.savepoint();
    std::vector<Problem> faults;
    // A room has only copies of the scene's player, so there a guest may have that player's name.
    if (const EntityId pattern = act.world.findEntity(name); pattern && name == session.settings().player) {
        vanish(act, pattern);
    }
    try {
        faults = save.isNull() ? faults : admitPlayer(act, session, name);
    } catch (const StepError& error) {
        faults.push_back(
            {save.position(), formatted("{} cannot join, and the save waits: {}", name, error.what())});
    }
    act.rollBackTo(before);
    return faults;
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
    const bool isReturning = session.world().globals().guests.find(name) != nullptr;
    if (session.world().findEntity(name) || (scene.findEntity(name) && !isReturning) ||
        findContainer(scene, pattern, name) || scene[pattern].containers().orders.contains(name)) {
        fail(Code::badArgument, "the name {} is in use", name);
    }
}

}  // namespace

std::vector<Problem> admitPlayer(Act& act, const Session& session, const std::string& name) {
    const World& scene = session.sceneWorld();
    requireFreeName(session, scene, name);
    const Value* stored = act.world.globals().guests.find(name);
    const Value save = stored != nullptr ? *stored : Value();
    copyFromScene(act, scene, scene.findEntity(session.settings().player), name, true);
    setRoomEntry(act.world, name, {});
    if (save.isNull()) {
        return {};
    }
    for (const Member& carried : recordsCarriedIn(scene, name, save)) {
        if (carried.value["made"].isTrue()) {
            continue;
        }
        freeId(act, carried.key);
        if (const EntityId original = scene.findEntity(carried.key)) {
            copyFromScene(act, scene, original, carried.key, false);
        }
    }
    return applySave(act.world, scene, save, SaveScope::ofGuest(name), session.compiler()).warnings;
}

void withdrawBelongings(World& world, const GuestSaves& guests) {
    Outcome outcome;
    StepLog log;
    Act act(world, {}, outcome, log);
    Value::Map carried;
    for (const auto& [name, save] : guests) {
        std::ranges::move(recordsCarriedIn(world, name, save), std::back_inserter(carried));
    }
    withdrawOriginals(act, carried);
    for (const Member& record : carried) {
        if (const EntityId entity = world.findEntity(record.key);
            entity && !record.value["made"].isTrue() && !world[entity].isMade) {
            withdraw(act, entity);
        }
    }
}

std::vector<Problem> restoreGuests(Session& session, const GuestSaves& guests) {
    World& world = session.world();
    for (const auto& [name, save] : guests) {
        setRoomEntry(world, name, Value(save).erase(presentKey));
    }
    Outcome outcome;
    StepLog log;
    Act act(world, {}, outcome, log);
    std::vector<Problem> warnings;
    for (const auto& [name, save] : guests) {
        const std::vector<Problem> more = save[presentKey].isTrue()
                                              ? readmit(act, session, name)
                                              : findFaultsOfAbsent(act, session, name, save);
        warnings.insert(warnings.end(), more.begin(), more.end());
    }
    return warnings;
}

void dismissPlayer(Act& act, const Session& session, const std::string& name) {
    const EntityId player = act.world.findEntity(name);
    setRoomEntry(act.world, name,
                 SaveWriter(act.world, session.sceneWorld(), session.settings()).guestSave(name));
    vanish(act, player);
}

void checkCommand(const Step& step) {
    if (step.verb == nullptr) {
        return;
    }
    if (!step.verb->isForPlayers() || !step.actor.empty() || step.verb->traits.passesTime) {
        fail(Code::notAllowed,
             "a client acts only through its own character, with player verbs, and the room keeps the clock; "
             "{} is not allowed",
             step.actor.empty() ? step.verb->name : "as");
    }
    if (step.inner) {
        checkCommand(*step.inner);
    }
}

}  // namespace satchel::core
