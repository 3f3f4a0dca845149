#include "model/world.hpp"

namespace satchel::core {

const ItemDef& World::definitionAfterRetirements(ItemId item) const {
    const Shared<ItemDef>& retired = state_.globals.retired[item.index()];
    return retired ? *retired : (*catalog_)[item];
}

std::string World::suggestEntity(std::string_view misspelt) const {
    if (!idsToSuggest_) {
        idsToSuggest_.emplace();
        for (const auto& [id, entity] : entityById_) {
            idsToSuggest_->insert(id);
        }
    }
    Suggester suggester(misspelt);
    idsToSuggest_->offerTo(suggester, misspelt);
    return suggester.hint();
}

EntityId World::findEntity(std::string_view id) const {
    const auto found = entityById_.find(id);
    return found == entityById_.end() ? EntityId() : found->second;
}

std::string_view World::idForAlias(std::string_view name) const {
    if (!entityAliases_) {
        return name;
    }
    const auto found = entityAliases_->find(name);
    return found == entityAliases_->end() ? name : found->second;
}

void World::setEntityAliases(TextMap<std::string> aliases) {
    TextMap<Words> byEntity;
    for (const auto& [alias, id] : aliases) {
        byEntity[id].push_back(alias);
    }
    aliasesByEntity_ = Shared(std::move(byEntity));
    entityAliases_ = Shared(std::move(aliases));
}

std::span<const std::string> World::aliasesOfEntity(std::string_view id) const {
    const auto found = aliasesByEntity_.orEmpty().find(id);
    return found == aliasesByEntity_.orEmpty().end() ? std::span<const std::string>() : found->second;
}

void World::sortById(std::vector<EntityId>& entities) const {
    const auto isBefore = [&](EntityId left, EntityId right) { return (*this)[left].id < (*this)[right].id; };
    // Entities that come from an index are usually sorted already.
    if (!std::is_sorted(entities.begin(), entities.end(), isBefore)) {
        std::stable_sort(entities.begin(), entities.end(), isBefore);
    }
}

std::vector<EntityId> World::entitiesById() const {
    std::vector<EntityId> entities;
    entities.reserve(entityById_.size());
    for (std::size_t index = 0; index < state_.entities.size(); ++index) {
        if (state_.entities[index]) {
            entities.emplace_back(index);
        }
    }
    sortById(entities);
    return entities;
}

std::vector<EntityId> World::indexedById(IndexKind kind, IndexKey key) const {
    std::vector<EntityId> entities;
    forEachIndexed(kind, key, key, [&](EntityId entity) { entities.push_back(entity); });
    return entities;
}

std::vector<EntityId> World::indexedAnywhere(IndexKind kind, IndexKey key) const {
    std::vector<EntityId> entities;
    forEachIndexed(kind, key.carried(), key.at({}), [&](EntityId entity) { entities.push_back(entity); });
    sortById(entities);
    return entities;
}

const StackIndex& World::stackIndexOf(ContainerId container) const {
    for (IdSet<EntityId>& stale = staleFor(Watcher::stackIndexes); !stale.empty();) {
        const EntityId entity = stale.take();
        const auto around = exists(entity) ? stackIndexes_.find((*this)[entity].heldIn) : stackIndexes_.end();
        if (around != stackIndexes_.end()) {
            around->second.invalidate(entity);
        }
    }
    StackIndex& index = stackIndexes_[container];
    index.catchUp(*this, container);
    return index;
}

const HolderIndex& World::holderIndex() const {
    for (IdSet<EntityId>& stale = staleFor(Watcher::holderIndex); !stale.empty();) {
        holderIndex_.update(*this, stale.take());
    }
    return holderIndex_;
}

TotalWeight World::weightOf(ContainerId container) const {
    const Container& weighed = (*this)[container];
    TotalWeight weight = weighed.ownWeight();
    if (weighed.holdsEntities() && weighed.isLong()) {
        weight += stackIndexOf(container).heldWeight();
    } else if (weighed.holdsEntities()) {
        for (const Stack& stack : weighed.slotsInUse()) {
            weight += stack.entity ? weightHeldBy(stack.entity) : 0;
        }
    }
    return weight;
}

TotalWeight World::weightHeldBy(EntityId entity) const {
    TotalWeight weight = 0;
    for (const ContainerId container : (*this)[entity].containers().all) {
        weight += weightOf(container);
    }
    return weight;
}

Stack World::toStack(const StackRecord& record) {
    return {record.item, record.count, intern(record.data),
            record.entity.empty() ? EntityId() : findEntity(record.entity)};
}

StackRecord World::toRecord(const Stack& stack) const {
    return {stack.item, stack.count, data_[stack.data], stack.entity ? (*this)[stack.entity].id : "", {}};
}

IdSet<EntityId>& World::staleFor(Watcher watcher) const {
    Watch& watch = watches_.at(static_cast<std::size_t>(watcher));
    for (std::size_t index = 0; !watch.isOn && index < state_.entities.size(); ++index) {
        watch.stale.insert(EntityId(index));
    }
    const bool showsTime = watcher == Watcher::hash || watcher == Watcher::room;
    if (showsTime && std::exchange(watch.lastAsked, now()) != now()) {
        // The dump shows the seconds left on each timer, so the passing of time changes every timed entity.
        forEachIndexed(IndexKind::timed, {}, {}, [&](EntityId entity) { watch.stale.insert(entity); });
    }
    // A holder's weight includes the contents of the entities that it holds, so the holder is stale too.
    for (std::size_t index = 0; index < watch.stale.members().size(); ++index) {
        if (const EntityId entity = watch.stale.members()[index];
            exists(entity) && exists((*this)[entity].heldIn)) {
            watch.stale.insert((*this)[(*this)[entity].heldIn].owner);
        }
    }
    isWatched_ = watch.isOn = true;
    return watch.stale;
}

void World::unshare() {
    // Containers are the only records that are written in place.
    for (std::size_t index = 0; index < state_.containers.size(); ++index) {
        if (state_.containers[index]) {
            state_.containers[index].edit();
            containersSinceCheckpoint_.insert(ContainerId(index));
        }
    }
    lastCheckpoint_.containers = {};
    lastCheckpoint_.changes = {};
    watches_.at(static_cast<std::size_t>(Watcher::room)) = {};
    forgetBefore(mark());
}

void World::sweepData(std::span<const Checkpoint* const> kept) {
    std::vector<bool> isUsed(data_.capacity());
    std::size_t stacksSeen = 0;
    const auto markStack = [&](const Stack& stack) {
        ++stacksSeen;
        if (stack.data) {
            isUsed[stack.data.index()] = true;
        }
    };
    const auto markEntity = [&](const Shared<Entity>& entity) {
        markStack(entity.orEmpty().item);
        markStack(entity.orEmpty().loot.value_or(Stack{}));
    };
    const auto markContainer = [&](const Shared<Container>& container) {
        std::for_each(container.orEmpty().slots().begin(), container.orEmpty().slots().end(), markStack);
    };
    std::for_each(state_.entities.begin(), state_.entities.end(), markEntity);
    std::for_each(state_.containers.begin(), state_.containers.end(), markContainer);
    Checkpoint previous;
    for (const Checkpoint* next : kept) {
        next->entities.forEachDifferentFrom(
            previous.entities, [&](std::size_t /*index*/, const auto& entity) { markEntity(entity); });
        next->containers.forEachDifferentFrom(
            previous.containers,
            [&](std::size_t /*index*/, const auto& container) { markContainer(container); });
        next->changes.forEachDifferentFrom(previous.changes, [&](std::size_t index, const auto& changes) {
            changes.orEmpty().slots.forEachDifferentFrom(
                previous.changes[index].orEmpty().slots,
                [&](std::size_t /*slot*/, const Shared<Stack>& stack) { markStack(stack.orEmpty()); });
        });
        previous = *next;
    }
    for (const Edit& edit : journal_) {
        if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
            markStack(slot->stack);
        } else if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
            markEntity(entity->record);
        } else if (const auto* container = std::get_if<ContainerEdit>(&edit)) {
            markContainer(container->record);
        }
    }
    data_.sweep(isUsed);
    // Delay the next sweep until enough new data has been made to amortize its cost.
    constexpr std::size_t stacksPerEntry = 16;
    constexpr std::size_t leastGrowth = 256;
    sweepAt_ = data_.size() + std::max(leastGrowth, stacksSeen / stacksPerEntry);
}

}  // namespace satchel::core
