#include "room/ledger.hpp"

#include <set>

#include "rules/reach.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"
#include "session/guests.hpp"

namespace satchel::core {
namespace {

/// It only grows, so an entry has only what is new of it.
constexpr std::string_view pastRollsKey = "pastRolls";

template <class Map>
Value toMapValue(const Map& entries) {
    Value map = Value::map();
    for (const auto& [key, value] : entries) {
        map.add(key, value);
    }
    return map;
}

}  // namespace

bool Ledger::standsForScenes(const std::string& id) const {
    const World& scene = session_.sceneWorld();
    const EntityId original = scene.findEntity(id);
    // A patch may have given the id of what play made to an entity of its own.
    const bool isPlays =
        isRecorded(id) && entities_.at(id)["made"].isTrue() && !entities_.at(id)[replacesKey].isTrue();
    return original && (scene[original].isMade || !isPlays);
}

void Ledger::fold(const Value& entry) {
    requireKnownVersion(entry);
    if (!entry["entities"].isMap() || !entry["players"].isMap()) {
        failAt(entry.position(), "this is not an entry of a room's saves");
    }
    globals_ = globalsIn(entry).erase(pastRollsKey);
    for (const Member& source : entry[pastRollsKey].members()) {
        pastRolls_[source.key] = source.value;
    }
    for (const Member& entity : entry["entities"].members()) {
        if (entity.value.isNull() && !standsForScenes(entity.key)) {
            entities_.erase(entity.key);
        } else {
            entities_[entity.key] = entity.value;
        }
    }
    for (const Member& player : entry["players"].members()) {
        if (player.value.isNull()) {
            players_.erase(player.key);
        } else {
            players_[player.key] = player.value;
        }
    }
}

bool Ledger::isRecorded(const std::string& id) const {
    const auto found = entities_.find(id);
    return found != entities_.end() && !found->second.isNull();
}

bool Ledger::isLeftover(const std::string& id) const {
    std::string outermost = id;
    for (int level = 0; level <= limits::nesting && isRecorded(outermost); ++level) {
        outermost = entities_.at(outermost)["heldBy"].text();
    }
    const auto carriesBoth = [&](const auto& player) {
        const Value& carried = player.second["engine"]["inventory"]["entities"];
        return carried.find(outermost) != nullptr && carried.find(id) != nullptr;
    };
    return !outermost.empty() && std::ranges::any_of(players_, carriesBoth);
}

std::vector<Problem> Ledger::applyTo(Session& session) const {
    if (globals_.isEmpty()) {
        return {};
    }
    Value records = Value::map();
    Value gone = Value::list();
    for (const auto& [id, record] : entities_) {
        if (record.isNull() || isLeftover(id)) {
            gone.push(id);
        } else {
            records.add(id, record);
        }
    }
    const Value part =
        Value(globals_).add(pastRollsKey, toMapValue(pastRolls_)).add("entities", records).add("gone", gone);
    World& world = session.world();
    session.resetToScene();
    withdrawBelongings(world, players_);
    const Value save = Value::map().add("engine", Value::map().add("world", part));
    SaveReading reading = applySave(world, save, {"", {SavePart::world}}, session.compiler());
    const std::vector<Problem> ofGuests = restoreGuests(session, players_);
    reading.warnings.insert(reading.warnings.end(), ofGuests.begin(), ofGuests.end());
    return std::move(reading.warnings);
}

Value Ledger::header(const SharedMap<RollCounts>& rollsKnown) const {
    GlobalState kept =
        static_cast<const GlobalState&>((keepsWorld() ? session_.world() : session_.sceneWorld()).globals());
    // What the players carry has numbers too.
    kept.nextEntityNumber = session_.world().globals().nextEntityNumber;
    for (auto& [id, counts] : std::exchange(kept.pastRolls, {}).changedSince(rollsKnown)) {
        kept.pastRolls.set(id, std::move(counts));
    }
    return Value::map().add("satchel", formatVersion).addAll(writeGlobals(kept, Visibility::nobody));
}

void Ledger::strikeOut(const std::string& id, Records& entities) const {
    const World& scene = session_.sceneWorld();
    const EntityId original = scene.findEntity(id);
    if (isRecorded(id) ||
        (keepsWorld() && !entities_.contains(id) && original && isMissedBySaves(scene[original]))) {
        entities[id] = {};
    }
}

void Ledger::recordInWorld(EntityId entity, Records& entities) {
    const World& world = session_.world();
    std::vector<EntityId> arrived = {entity};
    // It may have come from a player, with all that it holds.
    if (!isRecorded(world[entity].id)) {
        listEntitiesWithin(world, entity, arrived);
    }
    for (const EntityId one : arrived) {
        if (Value record = writer_.keptRecordOf(one); !record.isNull()) {
            entities[world[one].id] = std::move(record);
        }
    }
}

void Ledger::recordGuest(const std::string& name, Records& entities, GuestSaves& players) {
    const World& world = session_.world();
    players[name] = writer_.guestSave(name);
    std::vector<EntityId> carried = {world.findEntity(name)};
    listEntitiesWithin(world, carried.front(), carried);
    for (const EntityId entity : carried) {
        strikeOut(world[entity].id, entities);
    }
}

Value Ledger::record(const Touched& touched) {
    const World& world = session_.world();
    Records entities;
    GuestSaves players;
    for (const std::string& id : touched.gone) {
        strikeOut(id, entities);
        // A hook has removed the player: what was carried is on the ground, so the save must go.
        if (const Value* save = world.globals().guests.find(id); save != nullptr && save->isNull()) {
            players[id] = {};
        }
    }
    for (const EntityId entity : touched.entities) {
        const std::string& holder = world[outermostHolder(world, entity)].id;
        if (!world.hasGuest(holder) && keepsWorld()) {
            recordInWorld(entity, entities);
        } else if (world.hasGuest(holder) && !players.contains(holder)) {
            recordGuest(holder, entities, players);
        }
    }
    const Guests& guests = world.globals().guests;
    for (const auto& [name, save] : guests.changedSince(std::exchange(guestsSeen_, guests))) {
        if (!save.isNull() && (!players_.contains(name) || players_.at(name).identity() != save.identity())) {
            players[name] = save;
        }
    }
    // The passing of time alone is not worth an entry.
    Value entry =
        header(std::exchange(rollsSeen_, (keepsWorld() ? world : session_.sceneWorld()).globals().pastRolls));
    const bool haveGlobalsChanged =
        !globals_.isEmpty() && globalsIn(entry).erase("time") != Value(globals_).erase("time");
    if (entities.empty() && players.empty() && !haveGlobalsChanged) {
        return {};
    }
    entry.add("entities", toMapValue(entities)).add("players", toMapValue(players));
    fold(entry);
    return entry;
}

Value Ledger::whole() const {
    Records entities = keepsWorld() ? entities_ : Records();
    std::erase_if(entities, [&](const auto& entry) {
        return !entry.second.isNull() && !session_.world().findEntity(entry.first);
    });
    // So that what the scene has and the room never had, such as the pattern of its players, stays away.
    if (keepsWorld()) {
        for (const std::string& id : goneEntities(session_.world(), session_.sceneWorld(), {})) {
            entities[id] = {};
        }
    }
    return header({}).add("entities", toMapValue(entities)).add("players", toMapValue(players_));
}

}  // namespace satchel::core
