#pragma once

#include "model/specs.hpp"
#include "model/world.hpp"

namespace satchel::core {

inline bool isUnidentified(const ItemDef& item, const Shared<CopyData>& data) {
    return !item.standIn.empty() && !(data && data->identified);
}

inline bool isUnidentified(const World& world, const Stack& stack) {
    return isUnidentified(world[stack.item], world[stack.data]);
}

inline const std::string& nameOf(const ItemDef& item, const Shared<CopyData>& data) {
    return isUnidentified(item, data) ? item.standIn : item.displayName;
}

/// If the copy is an unidentified entity, returns the traits that it inherits from its item, which must stay
/// hidden. Otherwise returns an empty profile.
inline const Profile& secretTraitsOf(const World& world, const Stack& copy) {
    static const Profile none;
    return copy.entity && world[copy.item].entity && isUnidentified(world, copy) ? *world[copy.item].entity
                                                                                 : none;
}

/// The name that the tree and prose show: the entity's own, else the stand-in or the item's.
inline const std::string& nameOf(const World& world, const Stack& stack) {
    if (stack.entity) {
        if (const std::string& own = world[stack.entity].traits().name;
            !own.empty() && own != secretTraitsOf(world, stack).name) {
            return own;
        }
    }
    return nameOf(world[stack.item], world[stack.data]);
}

inline const std::string& nameOf(const World& world, EntityId id) {
    const Entity& entity = world[id];
    if (entity.item) {
        return nameOf(world, entity.item);
    }
    if (!entity.traits().name.empty()) {
        return entity.traits().name;
    }
    return entity.loot ? nameOf(world, *entity.loot) : entity.id;
}

}  // namespace satchel::core
