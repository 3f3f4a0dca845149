#pragma once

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

/// The name that the tree and prose show: the entity's own, else the stand-in or the item's.
inline const std::string& nameOf(const World& world, const Stack& stack) {
    if (stack.entity && !world[stack.entity].traits().name.empty()) {
        return world[stack.entity].traits().name;
    }
    return nameOf(world[stack.item], world[stack.data]);
}

inline const std::string& nameOf(const World& world, EntityId id) {
    const Entity& entity = world[id];
    if (!entity.traits().name.empty()) {
        return entity.traits().name;
    }
    const Stack& copy = entity.loot ? *entity.loot : entity.item;
    return copy.item ? nameOf(world[copy.item], world[copy.data]) : entity.id;
}

}  // namespace satchel::core
