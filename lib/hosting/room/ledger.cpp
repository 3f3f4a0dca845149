#include "room/ledger.hpp"

#include <set>

#include "rules/reach.hpp"
#include "saves/record_parts.hpp"
#include "saves/set_aside.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"
#include "session/guests.hpp"

namespace satchel::core {
namespace {

/// The past rolls only grow, so an entry has only the changes to them.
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
    // A patch may have added an entity to the scene under the id of an entity that play made.
    const bool isPlays =
        isRecorded(id) && entities_.at(id)["made"].isTrue() && !entities_.at(id)[replacesKey].isTrue();
    return !isPlays || (original && scene[original].isMade);
}

void Ledger::fold(const Value& entry) {
    requireKnownVersion(entry);
    if (!entry["entities"].isMap() || !entry["players"].isMap()) {
        failAt(entry.position(), "this is not an entry of a room's saves");
    }
    globals_ = globalsIn(entry).erase(pastRollsKey);
    if (const Value* bundle = entry.find(worldBundleKey)) {
        setAside_ = *bundle;
    }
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

std::vector<Problem> Ledger::applyTo(Session& session) {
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
    const Value save =
        Value::map().add("engine", Value::map().add("world", part)).add(worldBundleKey, setAside_);
    SaveReading reading =
        applySave(world, session.sceneWorld(), save, {"", {SavePart::world}}, session.compiler());
    // Every record is now in the world, in play or set aside, and perhaps under another id.
    entities_.clear();
    const std::vector<Problem> ofGuests = restoreGuests(session, players_);
    reading.warnings.insert(reading.warnings.end(), ofGuests.begin(), ofGuests.end());
    return std::move(reading.warnings);
}

Value Ledger::header(const SharedMap<RollCounts>& rollsKnown) const {
    GlobalState kept =
        static_cast<const GlobalState&>((keepsWorld() ? session_.world() : session_.sceneWorld()).globals());
    // Entities that players carry are numbered too, so the counter is kept even if the world is not.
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

void Ledger::recordInWorld(EntityId outermost, const std::set<EntityId>& touched, Records& entities) {
    const World& world = session_.world();
    const std::string& id = world[outermost].id;
    Value earlier = isRecorded(id) ? entities_.at(id) : Value();
    std::vector<EntityId> family = {outermost};
    listEntitiesWithin(world, outermost, family);
    // An entity whose record was struck out while a player carried it needs a record again, even if it equals
    // its state in the scene.
    const auto isStruckOut = [&](EntityId entity) {
        return entities_.contains(world[entity].id) && !isRecorded(world[entity].id);
    };
    if (std::ranges::any_of(family, isStruckOut)) {
        earlier = ownStateOf(world, outermost, world[outermost]).addAll(earlier);
        addSavedContainers(world, outermost, earlier);
    }
    // An entity without a record may have come from a player, or be in a container that was left out until
    // now.
    const auto isWanted = [&](EntityId held) {
        return touched.contains(held) || !isRecorded(world[held].id);
    };
    writer_.addWorldRecords(outermost, earlier, isWanted, entities);
    if (!earlier.isNull() && !touched.contains(outermost) && entities.contains(id) &&
        entities.at(id) == earlier) {
        entities.erase(id);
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
    const std::set<EntityId> changed(touched.entities.begin(), touched.entities.end());
    std::set<EntityId> holders;
    for (const EntityId entity : touched.entities) {
        holders.insert(outermostHolder(world, entity));
    }
    for (const EntityId holder : holders) {
        if (world.hasGuest(world[holder].id)) {
            recordGuest(world[holder].id, entities, players);
        } else if (keepsWorld()) {
            recordInWorld(holder, changed, entities);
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
    if (const Value& bundle = world.globals().setAside.orEmpty(); bundle.identity() != setAside_.identity()) {
        entry.add(worldBundleKey, bundle);
    } else if (entities.empty() && players.empty() && !haveGlobalsChanged) {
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
    // Mark as gone the scene's entities that the room lacks, such as the template for its players, so that a
    // load does not bring them back.
    if (keepsWorld()) {
        for (const std::string& id : goneEntities(session_.world(), session_.sceneWorld(), {})) {
            entities[id] = {};
        }
    }
    Value entry = header({}).addUnlessEmpty(worldBundleKey, session_.world().globals().setAside.orEmpty());
    return entry.add("entities", toMapValue(entities)).add("players", toMapValue(players_));
}

}  // namespace satchel::core
