#include "rules/attaching.hpp"

#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/placement.hpp"
#include "rules/stats.hpp"
#include "schema/blueprint.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"

namespace satchel::core {
namespace {

Value keysOf(const World& world, EntityId entity) {
    return writeBlueprint({&world.catalog(), Writer::Part::all, world.now()},
                          specOf(world, entity, Stacks::without));
}

bool isComponent(const Catalog& catalog, std::string_view name) {
    const FieldShape* field = shapeOf<EntitySpec>().findField(name);
    return catalog.components.contains(name) ||
           (field != nullptr && field->options.isComponent && !field->options.isInternal);
}

void requireComponent(const Catalog& catalog, const std::string& name) {
    if (isComponent(catalog, name)) {
        return;
    }
    Words known;
    for (const FieldShape& field : shapeOf<EntitySpec>().fields) {
        known.emplace_back(field.key);
    }
    std::erase_if(known, [&](const std::string& key) { return !isComponent(catalog, key); });
    for (const auto& [id, component] : catalog.components) {
        known.push_back(id);
    }
    const std::string hint = didYouMean(name, known);
    fail(Code::badArgument, "unknown component {}{}", cite(name),
         hint.empty() ? "; there are " + listInProse(known, "and") : hint);
}

EntitySpec readKeys(const World& world, const Value& keys, const Compiler& compiler) {
    Reader reader(world.catalog(), &compiler, world.now());
    EntitySpec spec;
    reader.within("", [&] { readBlueprint(reader, keys, spec); });
    reader.throwFirstError();
    return spec;
}

std::optional<std::string> findNeeder(const Catalog& catalog, const Value& keys,
                                      const std::string& component) {
    for (const Member& member : keys.members()) {
        if (contains(requirementsOf(catalog, member.key), component)) {
            return member.key;
        }
    }
    return std::nullopt;
}

/// A scene's component takes along the plain components that it brought and that nothing else has use for.
void dropWhatItBrought(const Catalog& catalog, const ComponentDef& component, Value& keys) {
    constexpr auto leftInPlace =
        std::to_array<std::string_view>({"inventory", "sections", "equipment", "place"});
    for (const std::string& key : component.keys.keys()) {
        const auto alsoBrings = [&](const auto& other) {
            return keys.find(other.first) && other.second->keys.find(key);
        };
        const bool isWanted = findNeeder(catalog, keys, key) ||
                              std::any_of(catalog.components.begin(), catalog.components.end(), alsoBrings);
        if (isComponent(catalog, key) && !catalog.components.contains(key) && !contains(leftInPlace, key) &&
            !isWanted) {
            keys.erase(key);
        }
    }
}

/// Worn stacks go with the equipment; what a bag held falls to the ground.
bool emptyDetached(Act& act, EntityId entity, const std::string& component) {
    World& world = act.world;
    const Shared<Storage> storage = world[entity].storage;
    for (const ContainerId container : storage.orEmpty().all) {
        const bool isSection = container != storage->inventory && container != storage->equipment;
        if (component != (isSection ? "sections" : world[container].name)) {
            continue;
        }
        for (const int index : world[container].filledSlots()) {
            const Stack stack = world[container][index];
            if (container == storage->equipment && !isExpendable(world, stack, false)) {
                return refuseNotEmpty(act, stack);
            }
            lift(act, {container, index}, stack.count);
            if (container != storage->equipment) {
                putOnGround(act, stack, entity);
            } else if (stack.entity) {
                eraseEntity(world, stack.entity);
            }
        }
    }
    return true;
}

void requireKind(const World& world, const std::string& id, std::string_view component,
                 const Value& written) {
    const EntityId entity = world.findEntity(id);
    if (!entity) {
        failAt(written.position(), "there is no {} {}{}", component.empty() ? "entity" : component, cite(id),
               world.suggestEntity(id));
    }
    const Profile& profile = world[entity].traits();
    if ((component == "place" && !profile.place) || (component == "region" && !profile.region)) {
        failAt(written.position(), "{} is not a {}; give it `{}: {{}}`", cite(id), component, component);
    }
}

}  // namespace

bool attachComponent(Act& act, EntityId entity, const std::string& component, const Value& keys,
                     const Compiler& compiler) {
    World& world = act.world;
    requireComponent(world.catalog(), component);
    Value whole = keysOf(world, entity);
    if (whole.find(component) != nullptr) {
        return act.refuse(Code::noChange, "{} has {} already", entity, component);
    }
    const Value brought =
        withComponents(world.catalog(), Value::map().add(component, keys.isNull() ? Value::map() : keys));
    // Read by itself first, for the strict checks that an entity with a history is spared.
    readKeys(world, brought, compiler);
    Value added = Value::map();
    for (const Member& member : brought.members()) {
        if (whole.find(member.key) == nullptr) {
            added.add(member.key, member.value);
        } else if (member.key == "stats") {
            whole.set(member.key, overlay(member.value, whole[member.key],
                                          shapeOf<EntitySpec>().findField("stats")->shape));
        }
    }
    const EntitySpec spec = readKeys(world, whole.addAll(added), compiler);
    define(act, entity, spec);
    fillContents(act, entity, spec);
    fillHealthIfUnset(world, entity);
    if (added.find("place") != nullptr) {
        checkReferences(world, entity, added);
    }
    for (const Shared<ComponentDef>& own : spec.components) {
        if (added.find(own->id) != nullptr && own->hooks.contains(Hook::attach)) {
            act.log.triggers.push_back({world[entity].id, own->hooks.at(Hook::attach), {}});
        }
    }
    if (spec.hooks.contains(Hook::attach)) {
        act.log.triggers.push_back({world[entity].id, spec.hooks.at(Hook::attach), {}});
    }
    return true;
}

bool detachComponent(Act& act, EntityId entity, const std::string& component, const Compiler& compiler) {
    World& world = act.world;
    const Catalog& catalog = world.catalog();
    requireComponent(catalog, component);
    Value keys = keysOf(world, entity);
    if (keys.find(component) == nullptr) {
        return act.refuse(Code::noChange, "{} has no {}", entity, component);
    }
    if (const auto needer = findNeeder(catalog, keys, component); needer && component != equipmentName) {
        return act.refuse(Code::required, "{} needs {}; detach that first", *needer, component);
    }
    if (component == "place" && !world.indexedById(IndexKind::place, IndexKey::of(entity)).empty()) {
        return act.refuse(Code::notEmpty, "{} has entities in it; move them out first", entity);
    }
    keys.erase(component);
    if (const auto own = catalog.components.find(component); own != catalog.components.end()) {
        dropWhatItBrought(catalog, *own->second, keys);
    }
    if (component == "stats" && world[entity].health && !world[entity].health->maximum) {
        keys.set("health", Value(keys["health"]).set("maximum", baseOfStat(world[entity], maxHealthStat)));
    }
    if (!emptyDetached(act, entity, component)) {
        return false;
    }
    define(act, entity, readKeys(world, keys, compiler));
    return true;
}

bool hasTag(const World& world, EntityId entity, std::string_view tag) {
    const Profile& profile = world[entity].traits();
    const auto bringsIt = [&](const Shared<ComponentDef>& component) {
        return component->id == tag || contains(component->tags, tag);
    };
    if (contains(profile.tags, tag) ||
        std::any_of(profile.components.begin(), profile.components.end(), bringsIt)) {
        return true;
    }
    return shapeOf<EntitySpec>().findField(tag) != nullptr &&
           (isComponent(world.catalog(), tag) || tag == "loot" || tag == "item") &&
           keysOf(world, entity).find(tag) != nullptr;
}

void checkReferences(const World& world, EntityId entity, const Value& source) {
    const auto writtenAt = [&](const Value& value) -> const Value& {
        return value.isNull() ? source : value;
    };
    if (const EntityId at = world[entity].at) {
        requireKind(world, world[at].id, "place", writtenAt(source["at"]));
    }
    const Place& place = world[entity].traits().place.orEmpty();
    if (!place.region.empty()) {
        requireKind(world, place.region, "region", writtenAt(source["place"]["region"]));
    }
    for (const auto& [name, exit] : place.exits) {
        const Value& written = writtenAt(source["place"]["exits"][name]);
        requireKind(world, exit.to, "place", written);
        if (!exit.door.empty()) {
            requireKind(world, exit.door, "", written);
        }
    }
}

}  // namespace satchel::core
