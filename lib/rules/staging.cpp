#include "rules/staging.hpp"

#include "rules/attaching.hpp"
#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/looting.hpp"
#include "rules/placement.hpp"
#include "rules/reach.hpp"
#include "schema/copy_data.hpp"
#include "schema/shape.hpp"
#include "serialization/json.hpp"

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

void setOwnField(World& world, EntityId entity, std::string_view component, std::string_view field,
                 const Value& value) {
    const Value fields = world[entity].fields.orEmpty()[component];
    const Words keys = fields.keys();
    const auto key =
        std::find_if(keys.begin(), keys.end(), [&](const std::string& known) { return known == field; });
    const auto loosely = std::find_if(keys.begin(), keys.end(), [&](const std::string& known) {
        return foldCase(known) == foldCase(field);
    });
    if (loosely == keys.end()) {
        fail(Code::badArgument, "{} has no field {}{}", component, cite(field), didYouMean(field, keys));
    }
    requireFiniteNumbers(value);
    if (toJson(value).size() > limits::dataBytes) {
        fail(Code::limit, "a field's value passes the limit of {} KiB", limits::dataBytes / limits::kibibyte);
    }
    const std::string& name = key != keys.end() ? *key : *loosely;
    if (fields[name] != value) {
        world.update(entity, [&](Entity& changed) {
            changed.fields.edit().set(component, Value(fields).set(name, value.canonical()));
        });
    }
}

const FieldShape* findFlag(std::string_view component, std::string_view field) {
    const FieldShape* builtIn = shapeOf<EntityState>().findField(component);
    if (builtIn == nullptr) {
        return nullptr;
    }
    const auto isIt = [&](const FieldShape& flag) {
        return equalsIgnoringCase(flag.key, field) && flag.shape.schema["type"].text() == "boolean";
    };
    const auto found = std::find_if(builtIn->shape.fields.begin(), builtIn->shape.fields.end(), isIt);
    return found == builtIn->shape.fields.end() ? nullptr : &*found;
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
    Reader reader(world.catalog(), &compiler, world.now());
    EntitySpec spec;
    reader.within("", [&] { readBlueprint(reader, keys.isNull() ? Value::map() : keys, spec); });
    reader.throwFirstError();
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
    act.outcome.newEntity = id;
    return entity;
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

void setField(Act& act, EntityId entity, std::string_view component, std::string_view field,
              const Value& value) {
    World& world = act.world;
    if (world[entity].fields.orEmpty().find(component) != nullptr) {
        setOwnField(world, entity, component, field, value);
        return;
    }
    const FieldShape* flag = findFlag(component, field);
    if (flag == nullptr || !hasTag(world, entity, component)) {
        fail(Code::badArgument,
             "{} has no field {} to set; there are the fields of its scene's components, and flags such as "
             "lock.open",
             world[entity].id, cite(formatted("{}.{}", component, field)));
    }
    if (!value.isBoolean()) {
        fail(Code::badArgument, "{}.{} must be true or false, not {}", component, flag->key,
             describeValue(value));
    }
    Reader reader(world.catalog());
    reader.readsOnlyState = true;
    const Value keys = Value::map().add(component, Value::map().add(flag->key, value));
    world.update(entity, [&](Entity& changed) { readRecord<EntityState>(reader, keys, changed); });
    reader.throwFirstError();
}

}  // namespace satchel::core
