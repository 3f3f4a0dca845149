#include "rules/components.hpp"

#include <algorithm>
#include <map>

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

bool hasBuiltIn(const Entity& entity, std::string_view component) {
    const Storage& storage = entity.containers();
    bool isThere = (component == "loot" && entity.loot) || (component == "item" && entity.item) ||
                   (component == inventoryName && storage.inventory) ||
                   (component == equipmentName && storage.equipment) ||
                   (component == "sections" && std::ssize(storage.carried) > (storage.inventory ? 1 : 0));
    const auto lookIn = [&]<class Record>(const Record& record) {
        auto field = [&](std::string_view key, auto member, const auto& /*kind*/, Analysis /*analysis*/,
                         std::string_view /*help*/, const FieldOptions& options = {}) {
            if constexpr (requires { *(record.*member); }) {
                isThere = isThere || (options.isComponent && key == component && record.*member);
            } else if constexpr (requires { (record.*member).empty(); }) {
                isThere = isThere || (options.isComponent && key == component && !(record.*member).empty());
            }
        };
        Record::declare(field);
    };
    lookIn(entity.traits());
    lookIn(static_cast<const EntityState&>(entity));
    return isThere;
}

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
    return hasBuiltIn(world[entity], tag);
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
    std::map<std::string_view, const Value*> writtenExits;
    for (const Member& exit : source["place"]["exits"].members()) {
        writtenExits.emplace(exit.key, &exit.value);
    }
    for (const auto& [name, exit] : place.exits) {
        const auto found = writtenExits.find(name);
        const Value& written = found != writtenExits.end() ? writtenAt(*found->second) : source;
        requireKind(world, exit.to, "place", written);
        if (!exit.door.empty()) {
            requireKind(world, exit.door, "", written);
        }
    }
}

}  // namespace satchel::core
