#include "rules/components.hpp"

#include <algorithm>

#include "rules/entity_building.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"

namespace satchel::core {
namespace {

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

Value keysOf(const World& world, EntityId entity) {
    return writeBlueprint({&world.catalog(), Writer::Part::all, world.now()},
                          specOf(world, entity, Stacks::without));
}

bool isComponent(const Catalog& catalog, std::string_view name) {
    const FieldShape* field = shapeOf<EntitySpec>().findField(name);
    return catalog.components.contains(name) ||
           (field != nullptr && field->options.isComponent && !field->options.isInternal);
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
