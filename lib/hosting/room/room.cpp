#include "room/room.hpp"

#include <algorithm>
#include <set>

#include "rules/reach.hpp"
#include "schema/writer.hpp"
#include "session/guests.hpp"
#include "view/dump.hpp"
#include "view/player_dump.hpp"

namespace satchel::core {
namespace {

/// The members that are new or changed, and null for each member that was removed.
Value changedMembers(const Value& before, const Value& after) {
    Value changed = Value::map();
    for (const Member& member : after.members()) {
        if (before.find(member.key) == nullptr || before[member.key] != member.value) {
            changed.addMember(member);
        }
    }
    for (const Member& member : before.members()) {
        if (after.find(member.key) == nullptr) {
            changed.add(member.key, {});
        }
    }
    return changed;
}

Value inOrderOfKeys(Value::Map members) {
    std::sort(members.begin(), members.end(),
              [](const Member& left, const Member& right) { return left.key < right.key; });
    return members;
}

}  // namespace

Value Room::takeDelta(const World& world, Touched& touched) {
    published_.resize(std::max(published_.size(), world.state().entities.size()));
    // These maps are keyed by id, since a restore may give an entity another index.
    std::map<std::string, Value> was;
    std::map<std::string, Value> now;
    for (IdSet<EntityId>& stale = world.staleFor(Watcher::room); !stale.empty();) {
        const EntityId entity = stale.take();
        Published next;
        if (world.exists(entity)) {
            touched.entities.push_back(entity);
            next.id = world[entity].id;
        }
        if (world.exists(entity) && !world[entity].heldIn) {
            now[next.id] = next.dump = dumpForPlayer(world, entity, {});
            next.hash = hashEntity(next.id, next.dump);
        }
        const Published last = std::exchange(published_[entity.index()], next);
        sum_ += next.hash - last.hash;
        if (!last.dump.isNull()) {
            was[last.id] = last.dump;
        }
        if (!last.id.empty() && !world.findEntity(last.id)) {
            touched.gone.push_back(last.id);
        }
    }
    Value changed = Value::map();
    Value gone = Value::list();
    for (const auto& [id, dump] : now) {
        if (!was.contains(id) || was.at(id) != dump) {
            changed.add(id, dump);
        }
    }
    for (const auto& [id, dump] : was) {
        if (!now.contains(id)) {
            gone.push(id);
        }
    }
    const Value globals = writeGlobals(world.globals(), Visibility::everyone);
    const Value told = std::exchange(globals_, Value(globals).erase("time"));
    if (changed.isEmpty() && gone.isEmpty() && told == globals_) {
        return {};
    }
    return Value::map()
        .add("type", "delta")
        .addAll(globals)
        .add("entities", changed)
        .add("gone", gone)
        .add("hash", finishHash(sum_));
}

Value Room::takeOwned(const World& world, const std::string& name, Owned& told) const {
    const EntityId player = world.findEntity(name);
    Owned now;
    const Value dump = dumpForPlayer(world, player, player);
    for (const Member& member : dump.members()) {
        if (published_[player.index()].dump[member.key] != member.value) {
            now.parts.addMember(member);
        }
    }
    std::vector<EntityId> carried;
    listEntitiesWithin(world, player, carried);
    world.sortById(carried);
    for (const EntityId entity : carried) {
        if (perceives(world, player, entity, Sense::sight)) {
            now.entities.add(world[entity].id, dumpForPlayer(world, entity, player));
        }
    }
    const Value parts = changedMembers(told.parts, now.parts);
    const Value entities = changedMembers(told.entities, now.entities);
    told = std::move(now);
    return parts.isEmpty() && entities.isEmpty()
               ? Value()
               : Value::map().add("type", "owned").add("parts", parts).add("entities", entities);
}

Value Room::welcome(const World& world, const std::string& name) const {
    Value::Map entities;
    for (const Published& entity : published_) {
        if (!entity.dump.isNull()) {
            entities.push_back({entity.id, entity.dump});
        }
    }
    Value message = Value::map()
                        .add("type", "welcome")
                        .add("name", name)
                        .addAll(writeGlobals(world.globals(), Visibility::everyone));
    return message.add("entities", inOrderOfKeys(std::move(entities))).add("hash", finishHash(sum_));
}

Touched Room::publish(const World& world, std::vector<Delivery>& deliveries) {
    Touched touched;
    const Value delta = takeDelta(world, touched);
    const Guests& guests = world.globals().guests;
    const bool hasTurnover = guests != guestsSeen_ || !touched.gone.empty();
    const GuestSaves changedGuests = guests.changedSince(std::exchange(guestsSeen_, guests));
    if (hasTurnover) {
        std::erase_if(members_, [&](const auto& member) { return !world.hasGuest(member.first); });
    }
    if (!delta.isNull()) {
        deliveries.push_back({"", delta});
    }
    std::set<std::string> owners;
    for (const EntityId entity : touched.entities) {
        const std::string& holder = world[outermostHolder(world, entity)].id;
        if (world.hasGuest(holder)) {
            owners.insert(holder);
        }
    }
    for (const auto& [name, save] : changedGuests) {
        if (world.hasGuest(name) && !members_.contains(name)) {
            owners.insert(name);
        }
    }
    for (const std::string& name : owners) {
        const auto [member, isNew] = members_.try_emplace(name);
        if (isNew) {
            deliveries.push_back({name, welcome(world, name)});
        }
        if (Value owned = takeOwned(world, name, member->second); !owned.isNull()) {
            deliveries.push_back({name, std::move(owned)});
        }
    }
    return touched;
}

Delivery resultFor(const std::string& name, const Value& result) {
    return {name, Value::map().add("type", "result").addAll(result)};
}

}  // namespace satchel::core
