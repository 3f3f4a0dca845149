#include "base/errors.hpp"
#include "model/world.hpp"

namespace satchel::core {
namespace {

/// `free` may hold ids that a rollback has put back in use, so each id is checked.
template <class IdType, class Record>
IdType takeFreeId(IdSet<IdType>& free, std::vector<Shared<Record>>& records) {
    while (!free.empty()) {
        if (const IdType id = free.take(); !records[id.index()]) {
            return id;
        }
    }
    records.emplace_back();
    return IdType(records.size() - 1);
}

}  // namespace

void World::markStale(EntityId entity) {
    for (Watch& watch : watches_) {
        if (watch.isOn) {
            watch.stale.insert(entity);
        }
    }
}

void World::markStale(ContainerId id, int slot) {
    const Container& container = (*this)[id];
    markStale(container.owner);
    if (!container.isLarge()) {
        return;
    }
    std::set<std::size_t>& written = slotsSinceCheckpoint_[id];
    if (slot != noSlot) {
        written.insert(static_cast<std::size_t>(slot));
        if (const auto index = stackIndexes_.find(id); index != stackIndexes_.end()) {
            index->second.invalidate(slot);
        }
    }
}

Container& World::unshared(ContainerId id) {
    if (!(*this)[id].isLarge()) {
        containersSinceCheckpoint_.insert(id);
    }
    return state_.containers[id.index()].edit();
}

void World::reweigh(Container& container, const Stack& before, const Stack& after) const {
    const auto weigh = [&](const Stack& stack) {
        return stack ? bulkIn(container, stack.item).weight * stack.count : 0;
    };
    container.addWeight(weigh(after) - weigh(before));
}

void World::setGlobals(Globals globals) {
    if (globals != state_.globals) {
        journal_.emplace_back(state_.globals);
        lastUnsettling_ = mark();
        apply(std::move(globals));
    }
}

ContainerId World::create(Container container) {
    const ContainerId id = takeFreeId(freeContainers_, state_.containers);
    replace(id, Shared<Container>(std::move(container)));
    return id;
}

void World::checkRoomForEntities(std::size_t more) const {
    if (entityById_.size() + more > limits::entities) {
        fail(Code::limit, "the world would pass the limit of {} entities", limits::entities);
    }
}

EntityId World::create(Entity entity) {
    checkRoomForEntities(1);
    EntityId id = takeFreeId(freeEntities_, state_.entities);
    if (id == reserved_) {
        id = takeFreeId(freeEntities_, state_.entities);
        freeEntities_.insert(reserved_);
    }
    replace(id, Shared<Entity>(std::move(entity)));
    return id;
}

EntityId World::announce(const std::string& id) {
    static const Shared<Entity> blank{Entity()};
    checkRoomForEntities(1);
    state_.entities.push_back(blank);
    return entityById_[id] = EntityId(state_.entities.size() - 1);
}

void World::replace(ContainerId id, Shared<Container> container) {
    journal_.emplace_back(ContainerEdit{id, recordOf(id)});
    lastUnsettling_ = mark();
    apply(ContainerEdit{id, std::move(container)});
}

void World::replace(EntityId id, Shared<Entity> entity) {
    journal_.emplace_back(EntityEdit{id, recordOf(id)});
    lastUnsettling_ = mark();
    apply(EntityEdit{id, std::move(entity)});
}

void World::checkRoomForSlots(int more) const {
    if (more > 0 && slotCount_ + static_cast<std::size_t>(more) > limits::slotsInAll) {
        fail(Code::limit, "the world would pass the limit of {} slots in all", limits::slotsInAll);
    }
}

void World::apply(ContainerEdit edit) {
    Shared<Container>& record = state_.containers[edit.container.index()];
    ++entityRevision_;
    containersSinceCheckpoint_.insert(edit.container);
    if (record) {
        slotCount_ -= record->slots().size();
        stackIndexes_.erase(edit.container);
        touch(record->owner);
    }
    record = std::move(edit.record);
    if (record) {
        slotCount_ += record->slots().size();
        touch(record->owner);
    } else {
        freeContainers_.insert(edit.container);
    }
}

void World::apply(EntityEdit edit) {
    Shared<Entity>& record = state_.entities[edit.entity.index()];
    ++entityRevision_;
    entitiesSinceCheckpoint_.insert(edit.entity);
    if (!record || !edit.record || record->id != edit.record->id) {
        // In the midst of a restore, the id may already stand for another index.
        if (record && findEntity(record->id) == edit.entity) {
            entityById_.erase(record->id);
            if (idsToSuggest_) {
                idsToSuggest_->erase(record->id);
            }
        }
        if (edit.record) {
            entityById_[edit.record->id] = edit.entity;
            if (idsToSuggest_) {
                idsToSuggest_->insert(edit.record->id);
            }
        } else {
            freeEntities_.insert(edit.entity);
        }
    }
    const bool hasNewProfile =
        edit.record && edit.record->profile && (!record || record->profile != edit.record->profile);
    mayHaveChangeHooks_ =
        mayHaveChangeHooks_ || (hasNewProfile && edit.record->profile->hasHook(Hook::change));
    record = std::move(edit.record);
    touch(edit.entity);
    for (EntityIndex& index : indexes_) {
        index.invalidate(edit.entity);
    }
}

void World::apply(Globals globals) {
    if (globals.retired != state_.globals.retired) {
        // Names and modifiers anywhere may have changed.
        indexes_.at(static_cast<std::size_t>(IndexKind::name)) = {};
        watches_ = {};
        ++entityRevision_;
    }
    state_.globals = std::move(globals);
}

void World::rollBackTo(Mark mark) {
    for (const std::size_t size = offsetOf(mark); journal_.size() > size; journal_.pop_back()) {
        std::visit([this](auto& edit) { apply(std::move(edit)); }, journal_.back());
    }
}

void World::forgetBefore(Mark mark) {
    const std::size_t count = offsetOf(mark);
    journal_.erase(journal_.begin(), journal_.begin() + static_cast<std::ptrdiff_t>(count));
    forgotten_ += count;
}

void World::condenseSince(Mark mark) {
    std::set<EntityId> seen;
    bool hasSeenGlobals = false;
    const auto isRepeat = [&](const Edit& edit) {
        if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
            return !seen.insert(entity->entity).second;
        }
        return std::holds_alternative<Globals>(edit) && std::exchange(hasSeenGlobals, true);
    };
    const auto first = journal_.begin() + static_cast<std::ptrdiff_t>(offsetOf(mark));
    journal_.erase(std::remove_if(first, journal_.end(), isRepeat), journal_.end());
    lastUnsettling_ = this->mark();
}

}  // namespace satchel::core
