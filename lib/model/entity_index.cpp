#include "model/entity_index.hpp"

#include "model/names.hpp"

namespace satchel::core {
namespace {

std::optional<IndexKey> keyIf(bool isListed, IndexKey key) {
    return isListed ? std::optional(key) : std::nullopt;
}

std::optional<IndexKey> keyOf(const World& world, EntityId id, IndexKind kind) {
    if (!world.exists(id)) {
        return std::nullopt;
    }
    const Entity& entity = world[id];
    switch (kind) {
        case IndexKind::place:
            return keyIf(!entity.heldIn, IndexKey::of(entity.at));
        case IndexKind::loot:
            return keyIf(entity.loot && !entity.heldIn, {entity.at.index(), entity.position[0]});
        case IndexKind::name:
            return IndexKey::ofName(foldCase(nameOf(world, id)));
        case IndexKind::item:
            return keyIf(entity.loot || entity.item, IndexKey::of(entity.loot.value_or(entity.item).item));
        case IndexKind::timed:
            return keyIf(static_cast<bool>(entity.timers), {});
        case IndexKind::ticking:
            return keyIf(entity.traits().hasHook(Hook::tick), {});
    }
    return std::nullopt;
}

}  // namespace

void EntityIndex::catchUp(const World& world, IndexKind kind) {
    const std::size_t entityCount = world.state().entities.size();
    for (std::size_t index = 0; !isBuilt_ && index < entityCount; ++index) {
        stale_.insert(EntityId(index));
    }
    isBuilt_ = true;
    keys_.resize(entityCount);
    while (!stale_.empty()) {
        const EntityId entity = stale_.take();
        const auto key = keyOf(world, entity, kind);
        const auto old = std::exchange(keys_[entity.index()], key);
        if (old && old != key) {
            entries_.erase(entryOf(*old, entity));
        }
        if (key && old != key) {
            entries_.insert(entryOf(*key, entity));
        }
    }
}

}  // namespace satchel::core
