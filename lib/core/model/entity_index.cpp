#include "model/entity_index.hpp"

#include "model/display_names.hpp"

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
    const auto located = [&](IndexKey key) { return entity.heldIn ? key.carried() : key.at(entity.at); };
    switch (kind) {
        case IndexKind::place:
            return keyIf(!entity.heldIn, IndexKey::of(entity.at));
        case IndexKind::holders:
            return keyIf(!entity.heldIn && entity.storage, IndexKey::of(entity.at));
        case IndexKind::loot:
            return keyIf(entity.loot && !entity.heldIn, {entity.at.index(), entity.position[0]});
        case IndexKind::name:
            return located(IndexKey::ofName(foldCase(nameOf(world, id))));
        case IndexKind::item:
            return keyIf(entity.loot || entity.item, located(IndexKey::of(entity.asStack().item)));
        case IndexKind::timed:
            return keyIf(static_cast<bool>(entity.timers), {});
        case IndexKind::ticking:
            return keyIf(entity.traits().hasHook(Hook::tick), {});
        case IndexKind::geared:
            return keyIf(!entity.containers().worn.empty() || !entity.containers().hand.empty(), {});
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
    listed_.resize(entityCount);
    while (!stale_.empty()) {
        const EntityId entity = stale_.take();
        const auto key = keyOf(world, entity, kind);
        Entry& entry = listed_[entity.index()];
        if (key && entry.entity && entry.key == *key && entry.id == world[entity].id) {
            continue;
        }
        if (entry.entity) {
            entries_.erase(entry);
        }
        entry = key ? Entry{*key, world[entity].id, entity} : Entry{};
        if (key) {
            entries_.insert(entry);
        }
    }
}

}  // namespace satchel::core
