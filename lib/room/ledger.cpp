#include "room/ledger.hpp"

#include <set>

#include "room/players.hpp"
#include "rules/access.hpp"

namespace satchel::core {
namespace {

template <class Map>
Value toMapValue(const Map& entries) {
    Value map = Value::map();
    for (const auto& [key, value] : entries) {
        map.add(key, value);
    }
    return map;
}

}  // namespace

void Ledger::fold(const Value& entry) {
    requireKnownVersion(entry);
    if (!entry["entities"].isMap() || !entry["players"].isMap()) {
        failAt(entry.position(), "this is not an entry of a room's saves");
    }
    time_ = entry["time"];
    nextEntity_ = entry["nextEntity"];
    for (const Member& entity : entry["entities"].members()) {
        if (entity.value.isNull() && !session_.sceneWorld().findEntity(entity.key)) {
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

std::vector<Problem> Ledger::layOn(Session& session) const {
    if (time_.isNull()) {
        return {};
    }
    Value records = Value::map();
    Value gone = Value::list();
    for (const auto& [id, record] : entities_) {
        record.isNull() ? gone.push(id) : records.add(id, record);
    }
    const Value part = Value::map()
                           .add("time", time_)
                           .add("nextEntity", nextEntity_)
                           .add("entities", records)
                           .add("gone", gone);
    World& world = session.world();
    world.restore(session.sceneWorld().state());
    const Value save = Value::map().add("engine", Value::map().add("world", part));
    SaveReading reading = laySave(world, save, {"", {SavePart::world}}, session.compiler());
    Globals globals = world.globals();
    globals.players = Shared(players_);
    world.setGlobals(std::move(globals));
    return std::move(reading.warnings);
}

Value Ledger::header() const {
    const World& world = session_.world();
    return Value::map()
        .add("satchel", formatVersion)
        .add("time", toSeconds(world.now()))
        .add("nextEntity", world.globals().nextEntityNumber);
}

Value Ledger::record(const Touched& touched) {
    const World& world = session_.world();
    std::map<std::string, Value> entities;
    PlayerSaves players;
    const auto strikeOut = [&](const std::string& id) {
        const auto kept = entities_.find(id);
        if (kept != entities_.end() ? !kept->second.isNull()
                                    : static_cast<bool>(session_.sceneWorld().findEntity(id))) {
            entities[id] = {};
        }
    };
    for (const std::string& id : touched.gone) {
        strikeOut(id);
        // A hook has removed her: what she carried is on the ground, so her save must go.
        const PlayerSaves& saves = world.globals().players.orEmpty();
        if (const auto entry = saves.find(id); entry != saves.end() && entry->second.isNull()) {
            players[id] = {};
        }
    }
    for (const EntityId entity : touched.entities) {
        const std::string& holder = world[outermostHolder(world, entity)].id;
        if (isPresent(world, holder)) {
            strikeOut(world[entity].id);
            if (!players.contains(holder)) {
                players[holder] = writer_.save(SaveScope::ofGuest(holder));
            }
        } else if (Value record = writer_.keptRecordOf(entity); !record.isNull()) {
            entities[world[entity].id] = std::move(record);
        }
    }
    if (std::exchange(playersSeen_, world.globals().players) != world.globals().players) {
        for (const auto& [name, save] : playersSeen_.orEmpty()) {
            if (!save.isNull() &&
                (!players_.contains(name) || players_.at(name).identity() != save.identity())) {
                players[name] = save;
            }
        }
    }
    if (entities.empty() && players.empty()) {
        return {};
    }
    Value entry = header().add("entities", toMapValue(entities)).add("players", toMapValue(players));
    fold(entry);
    return entry;
}

Value Ledger::whole() const {
    std::map<std::string, Value> entities = entities_;
    // So that what the scene has and the room never had, such as the pattern of its players, stays away.
    for (const Shared<Entity>& entity : session_.sceneWorld().state().entities) {
        if (entity && !session_.world().findEntity(entity->id)) {
            entities[entity->id] = {};
        }
    }
    return header().add("entities", toMapValue(entities)).add("players", toMapValue(players_));
}

}  // namespace satchel::core
