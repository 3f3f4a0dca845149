#include "model/world.hpp"

namespace satchel::core {

void World::keepChangesOf(ContainerId id, const std::set<std::size_t>& written) {
    const Container& present = (*this)[id];
    ContainerChanges changes = lastCheckpoint_.changes[id.index()].orEmpty();
    changes.state = present.state;
    changes.slots.setEach(written, [&](std::size_t slot) { return Shared<Stack>(present.slots()[slot]); });
    lastCheckpoint_.changes.set(id.index(), Shared<ContainerChanges>(std::move(changes)));
}

const Checkpoint& World::checkpoint() {
    lastCheckpoint_.entities.setEach(entitiesSinceCheckpoint_.takeIndexes(),
                                     [&](std::size_t index) { return state_.entities[index]; });
    lastCheckpoint_.containers.setEach(containersSinceCheckpoint_.takeIndexes(), [&](std::size_t index) {
        const Shared<Container>& whole = state_.containers[index];
        slotsSinceCheckpoint_.erase(ContainerId(index));
        if (lastCheckpoint_.changes[index]) {
            lastCheckpoint_.changes.set(index, {});
        }
        isWatched_ = isWatched_ || (whole && whole->isLarge());
        return whole;
    });
    for (const auto& [id, written] : slotsSinceCheckpoint_) {
        keepChangesOf(id, written);
    }
    slotsSinceCheckpoint_.clear();
    lastCheckpoint_.globals = state_.globals;
    return lastCheckpoint_;
}

void World::restoreSlots(ContainerId id, const Container& whole, const ContainerChanges& earlier,
                         const ContainerChanges& present) {
    earlier.slots.forEachDifferentFrom(present.slots, [&](std::size_t slot, const Shared<Stack>& stack) {
        setSlot({id, static_cast<int>(slot)}, stack ? *stack : whole.slots()[slot]);
    });
    setState(id, earlier.state.value_or(whole.state));
}

void World::restore(const Checkpoint& earlier) {
    const Checkpoint& present = checkpoint();
    earlier.entities.forEachDifferentFrom(
        present.entities,
        [&](std::size_t index, const Shared<Entity>& entity) { replace(EntityId(index), entity); });
    earlier.containers.forEachDifferentFrom(
        present.containers, [&](std::size_t index, const Shared<Container>& whole) {
            replace(ContainerId(index), whole);
            isWatched_ = isWatched_ || (whole && whole->isLarge());
            if (const Shared<ContainerChanges>& changes = earlier.changes[index]) {
                restoreSlots(ContainerId(index), *whole, *changes, {});
            }
        });
    earlier.changes.forEachDifferentFrom(present.changes, [&](std::size_t index,
                                                              const Shared<ContainerChanges>& changes) {
        if (const Shared<Container>& whole = earlier.containers[index]; whole == present.containers[index]) {
            restoreSlots(ContainerId(index), *whole, changes.orEmpty(), present.changes[index].orEmpty());
        }
    });
    setGlobals(earlier.globals);
    // Adopt `earlier` itself, not an equal copy. The next restore can skip only the branches that are shared.
    lastCheckpoint_ = earlier;
    entitiesSinceCheckpoint_.takeIndexes();
    containersSinceCheckpoint_.takeIndexes();
    slotsSinceCheckpoint_.clear();
}

}  // namespace satchel::core
