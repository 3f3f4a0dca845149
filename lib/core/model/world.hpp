#pragma once

#include <span>

#include "base/name_list.hpp"
#include "model/catalog.hpp"
#include "model/data_pool.hpp"
#include "model/entity_index.hpp"
#include "model/holder_index.hpp"
#include "model/journal.hpp"

namespace satchel::core {

/// A consumer that keeps its own view of the world up to date by looking only at what was written.
enum class Watcher : std::uint8_t { hash, room, stackIndexes, holderIndex };
constexpr std::size_t watcherCount = 4;

/// The entities, their containers and the clock. Every write goes through the journal, and enforces no rule.
/// A write may move the record that it changes, so keep ids across writes, not references.
class World {
public:
    explicit World(Shared<Catalog> catalog, std::int64_t lootSeed = 0)
        : catalog_(std::move(catalog)), seed_(lootSeed) {}

    std::int64_t seed() const { return seed_; }

    const Catalog& catalog() const { return *catalog_; }
    const Shared<Catalog>& sharedCatalog() const { return catalog_; }
    /// Requires a catalog in which the present items keep their ids.
    void extendCatalog(Shared<Catalog> catalog) { catalog_ = std::move(catalog); }

    const ItemDef& operator[](ItemId item) const {
        return state_.globals.retired ? definitionAfterRetirements(item) : (*catalog_)[item];
    }
    const Entity& operator[](EntityId entity) const { return *state_.entities[entity.index()]; }
    const Container& operator[](ContainerId container) const { return *state_.containers[container.index()]; }
    const Stack& operator[](SlotRef slot) const { return (*this)[slot.container][slot.index]; }
    const Shared<CopyData>& operator[](DataId data) const { return data_[data]; }

    const WorldState& state() const { return state_; }
    const Globals& globals() const { return state_.globals; }
    Millis now() const { return state_.globals.time; }

    bool exists(EntityId entity) const {
        return entity.index() < state_.entities.size() && state_.entities[entity.index()];
    }
    bool exists(ContainerId container) const {
        return container.index() < state_.containers.size() && state_.containers[container.index()];
    }
    bool exists(SlotRef slot) const {
        return exists(slot.container) && slot.index < (*this)[slot.container].size();
    }
    /// False only if no entity has a `change` hook.
    bool mayHaveChangeHooks() const { return mayHaveChangeHooks_; }
    /// False only if no write since `start` can have changed anyone's stats or what anyone has in hand.
    bool mayBeUnsettledSince(Mark start) const { return lastUnsettling_ > start; }
    /// A counter that changes whenever the entities' names, or who can see the entities, may have changed.
    std::uint64_t entityRevision() const { return entityRevision_; }

    EntityId findEntity(std::string_view id) const;
    /// Gives the id of the scene's entity that has this alias, or else the name itself. Requires a folded
    /// name.
    std::string_view idForAlias(std::string_view name) const;
    /// The id of an entity for each folded alias. No alias is the id of one of the scene's entities.
    const TextMap<std::string>& entityAliases() const { return entityAliases_.orEmpty(); }
    void setEntityAliases(TextMap<std::string> aliases);
    std::span<const std::string> aliasesOfEntity(std::string_view id) const;
    std::string suggestEntity(std::string_view misspelt) const;
    std::vector<EntityId> entitiesById() const;
    /// Whether a room's player of this name is in the world.
    bool hasGuest(std::string_view name) const {
        const Value* save = state_.globals.guests.find(name);
        return save != nullptr && save->isNull() && findEntity(name);
    }
    void sortById(std::vector<EntityId>& entities) const;
    /// The first entity with a key from `least` to `most` that passes the test. The index is searched in
    /// order of key, and then of id.
    template <class Test>
    EntityId findIndexed(IndexKind kind, IndexKey least, IndexKey most, Test test) const {
        return indexes_[static_cast<std::size_t>(kind)].findBetween(*this, kind, least, most, test);
    }
    template <class Test>
    EntityId findIndexed(IndexKind kind, IndexKey key, Test test) const {
        return findIndexed(kind, key, key, test);
    }
    template <class Visit>
    void forEachIndexed(IndexKind kind, IndexKey least, IndexKey most, Visit visit) const {
        findIndexed(kind, least, most, [&](EntityId entity) {
            visit(entity);
            return false;
        });
    }
    std::vector<EntityId> indexedById(IndexKind kind, IndexKey key = {}) const;
    /// For an index that is also keyed by place: the entities with this key in any place.
    std::vector<EntityId> indexedAnywhere(IndexKind kind, IndexKey key) const;

    /// The first slot, first to last, whose stack makes `test(index, stack)` true.
    /// The test may empty or change that slot, but not fill another.
    template <class Test>
    std::optional<int> findStack(ContainerId container, Test test) const {
        if ((*this)[container].isGrid()) {
            for (const int index : (*this)[container].filledSlots()) {
                if (test(index, Stack((*this)[container][index]))) {
                    return index;
                }
            }
            return std::nullopt;
        }
        for (int index = 0, left = (*this)[container].stackCount(); left > 0; ++index) {
            if (const Stack stack = (*this)[container][index]) {
                --left;
                if (test(index, stack)) {
                    return index;
                }
            }
        }
        return std::nullopt;
    }

    /// Like the overload above, for a test that only stacks with the key `keyOf()` can pass. A long container
    /// is searched through its index, not scanned.
    template <class KeyOf, class Test>
    std::optional<int> findStack(ContainerId container, KeyOf keyOf, Test test) const {
        if (!(*this)[container].isLong()) {
            return findStack(container, test);
        }
        const StackKey key = keyOf();
        std::optional<int> index = stackIndexOf(container).findFrom(0, key);
        while (index && !test(*index, Stack((*this)[container][*index]))) {
            index = stackIndexOf(container).findFrom(*index + 1, key);
        }
        return index;
    }

    const HolderIndex& holderIndex() const;

    template <class Visit>
    void forEachStack(ContainerId container, Visit visit) const {
        findStack(container, [&](int index, const Stack& stack) {
            visit(index, stack);
            return false;
        });
    }

    Bulk bulkIn(const Container& container, ItemId item) const {
        return container.bulkOf(item, (*catalog_)[item]);
    }
    /// False only if nothing in the container can have any weight.
    bool mayWeighIn(const Container& container) const {
        return catalog_->hasWeights() || !container.rules->overrides.empty() || container.holdsEntities();
    }
    /// The weight of the container's stacks, including all that the entities among them hold.
    TotalWeight weightOf(ContainerId container) const;
    TotalWeight weightHeldBy(EntityId entity) const;

    DataId intern(const Shared<CopyData>& data) { return data_.intern(data); }
    /// If the record names an entity, that entity must exist.
    Stack toStack(const StackRecord& record);
    StackRecord toRecord(const Stack& stack) const;

    void setSlot(SlotRef slot, const Stack& stack, const Footprint& footprint) {
        Container& container = writable(slot.container, slot.index);
        journal_.emplace_back(std::in_place_type<SlotEdit>, slot, container[slot.index],
                              container.footprint(slot.index));
        write(container, slot.index, stack, footprint);
        if (!container.isInert()) {
            lastUnsettling_ = mark();
        }
    }
    /// In a grid, the slot keeps its present footprint unless the new stack is empty.
    void setSlot(SlotRef slot, const Stack& stack) {
        setSlot(slot, stack, stack ? (*this)[slot.container].footprint(slot.index) : Footprint{});
    }
    void setState(ContainerId container, const ContainerState& state) {
        journal_.emplace_back(ContainerStateEdit{container, std::exchange(writable(container).state, state)});
        lastUnsettling_ = mark();
    }
    void countRevision(ContainerId id) {
        ContainerState& state = writable(id).state;
        journal_.emplace_back(std::in_place_type<ContainerStateEdit>, id, state);
        ++state.revision;
    }
    void setGlobals(Globals globals);

    /// Throws the error `limit` if there would be too many slots. Call it before making or growing a
    /// container.
    void checkRoomForSlots(int more) const;
    void checkRoomForEntities(std::size_t more) const;
    ContainerId create(Container container);
    /// Throws the error `limit`. Requires an id that is not in use.
    EntityId create(Entity entity);
    /// For loading: registers the id with a blank record, whose own `id` stays empty until the record is
    /// replaced. This cannot be rolled back.
    EntityId announce(const std::string& id);
    /// Keeps this entity's index from being reused if the entity is removed. A step needs this because it
    /// holds its actor's index while hooks run.
    void reserveIndexOf(EntityId entity) { reserved_ = entity; }
    void replace(ContainerId id, Shared<Container> container);
    void replace(EntityId id, Shared<Entity> entity);

    template <class IdType, class Change>
    void update(IdType id, Change change) {
        auto record = recordOf(id);
        change(record.edit());
        replace(id, std::move(record));
    }

    /// The cost depends only on what has changed since the last checkpoint.
    const Checkpoint& checkpoint();
    /// Returns to an earlier state of this world by writing only what differs.
    void restore(const Checkpoint& earlier);

    Mark mark() const { return Mark{forgotten_ + journal_.size()}; }
    std::span<const Edit> editsSince(Mark mark) const { return std::span(journal_).subspan(offsetOf(mark)); }
    void rollBackTo(Mark mark);
    /// Discards the journal before this mark, so that the world can no longer be rolled back past it.
    void forgetBefore(Mark mark);
    /// Keeps only the first edit of each entity, and of the globals, since the mark. Later marks become
    /// invalid.
    void condenseSince(Mark mark);

    /// wantsSweep says whether enough interned data has built up to be worth collecting. sweepData frees the
    /// data that the world, its journal and the `kept` checkpoints do not use.
    bool wantsSweep() const { return data_.size() >= sweepAt_; }
    void sweepData(std::span<const Checkpoint* const> kept);

    /// Call this on a copy of a world before handing the copy to another thread. It duplicates the records
    /// that either world would write in place.
    void unshare();

    /// The entities that have changed since the watcher last took them from this set. On the first call, the
    /// set holds every entity.
    IdSet<EntityId>& staleFor(Watcher watcher) const;

private:
    struct Watch {
        bool isOn = false;
        Millis lastAsked{0};
        IdSet<EntityId> stale;
    };

    static constexpr int noSlot = -1;

    const ItemDef& definitionAfterRetirements(ItemId item) const;
    const Shared<Entity>& recordOf(EntityId id) const { return state_.entities[id.index()]; }
    const Shared<Container>& recordOf(ContainerId id) const { return state_.containers[id.index()]; }
    std::size_t offsetOf(Mark mark) const {
        return static_cast<std::size_t>(static_cast<std::uint64_t>(mark) - forgotten_);
    }

    /// `slot` is the slot that the caller will write, if any.
    Container& writable(ContainerId id, int slot = noSlot) {
        Shared<Container>& record = state_.containers[id.index()];
        Container& container = record.isShared() ? unshared(id) : record.editUnshared();
        if (isWatched_) {
            markStale(id, slot);
        }
        return container;
    }
    Container& unshared(ContainerId id);

    void write(Container& container, int index, const Stack& stack, const Footprint& footprint) const {
        if (catalog_->hasWeights() || !container.rules->overrides.empty()) {
            reweigh(container, container[index], stack);
        }
        container.write(index, stack, footprint);
    }

    void reweigh(Container& container, const Stack& before, const Stack& after) const;

    // Both a write and its rollback go through these functions.
    void apply(const SlotEdit& edit) {
        write(writable(edit.slot.container, edit.slot.index), edit.slot.index, edit.stack, edit.footprint);
    }
    void apply(const ContainerStateEdit& edit) { writable(edit.container).state = edit.state; }
    void apply(ContainerEdit edit);
    void apply(EntityEdit edit);
    void apply(Globals globals);
    void touch(EntityId entity) {
        if (isWatched_) {
            markStale(entity);
        }
    }
    void markStale(EntityId entity);
    void markStale(ContainerId id, int slot);

    const StackIndex& stackIndexOf(ContainerId container) const;
    void keepChangesOf(ContainerId id, const std::set<std::size_t>& written);
    /// The container must currently equal `whole` with the `present` changes applied.
    void restoreSlots(ContainerId id, const Container& whole, const ContainerChanges& earlier,
                      const ContainerChanges& present);

    Shared<Catalog> catalog_;
    std::int64_t seed_;
    WorldState state_;
    DataPool data_;
    std::vector<Edit> journal_;
    std::uint64_t forgotten_ = 0;
    Mark lastUnsettling_{};
    std::uint64_t entityRevision_ = 0;

    Checkpoint lastCheckpoint_;
    IdSet<EntityId> entitiesSinceCheckpoint_;
    /// The containers that the next checkpoint stores whole, and the written slots of the large containers,
    /// for which it stores only the changes.
    IdSet<ContainerId> containersSinceCheckpoint_;
    std::map<ContainerId, std::set<std::size_t>> slotsSinceCheckpoint_;
    TextMap<EntityId> entityById_;
    Shared<TextMap<std::string>> entityAliases_;
    Shared<TextMap<Words>> aliasesByEntity_;
    /// Built when the first misspelt id needs a suggestion.
    mutable std::optional<NameList> idsToSuggest_;
    IdSet<EntityId> freeEntities_;
    IdSet<ContainerId> freeContainers_;
    EntityId reserved_;
    std::size_t slotCount_ = 0;
    bool mayHaveChangeHooks_ = false;
    std::size_t sweepAt_ = 256;

    mutable std::array<EntityIndex, indexKindCount> indexes_;
    mutable std::map<ContainerId, StackIndex> stackIndexes_;
    mutable HolderIndex holderIndex_;
    mutable std::array<Watch, watcherCount> watches_;
    /// False only if no watch is on, and no checkpoint has a large container.
    mutable bool isWatched_ = false;
};

/// Calls `visit(id, item)` for each item, with the item's current definition.
template <class Visit>
void forEachItem(const World& world, Visit visit) {
    for (std::size_t index = 0; index < world.catalog().items.size(); ++index) {
        visit(ItemId(index), world[ItemId(index)]);
    }
}

}  // namespace satchel::core
