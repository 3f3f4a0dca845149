#include "model/slot_changes.hpp"

namespace satchel::core {
namespace {

/// The parts of the world that edits have touched, as they were before the first edit.
class Past {
public:
    struct ContainerPast {
        /// Set if the whole record was replaced.
        std::optional<Shared<Container>> record;
        std::map<int, SlotEdit> slots;
    };

    Past(const World& world, Mark mark) : world_(world), entities_(entitiesEditedSince(world, mark)) {
        for (const Edit& edit : world.editsSince(mark)) {
            if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
                if (ContainerPast& past = containers_[slot->slot.container]; !past.record) {
                    past.slots.emplace(slot->slot.index, *slot);
                }
            } else if (const auto* whole = std::get_if<ContainerEdit>(&edit)) {
                if (ContainerPast& past = containers_[whole->container]; !past.record) {
                    past.record = whole->record;
                }
            }
        }
    }

    const std::map<ContainerId, ContainerPast>& containers() const { return containers_; }

    const std::string& idOf(EntityId entity) const {
        const auto found = entities_.find(entity);
        return found == entities_.end() ? world_[entity].id : found->second->id;
    }

private:
    const World& world_;
    std::map<EntityId, Shared<Entity>> entities_;
    std::map<ContainerId, ContainerPast> containers_;
};

bool isSameSide(const std::optional<Change::Side>& left, const std::optional<Change::Side>& right) {
    if (!left || !right) {
        return !left && !right;
    }
    const auto comparable = [](const Change::Side& side) {
        return std::tie(side.stack.item, side.stack.count, side.stack.data, side.stack.entity, side.cell.x,
                        side.cell.y, side.rotated);
    };
    return comparable(*left) == comparable(*right);
}

/// Pairs each slot's old contents with its new contents. Containers are matched by name, since a restore may
/// give a container another id.
class ChangeList {
public:
    ChangeList(const World& world, const Past& past) : world_(world), past_(past) {}

    void noteBefore(const Container& container, const SlotEdit& was) {
        if (was.stack) {
            const std::string entity = was.stack.entity ? past_.idOf(was.stack.entity) : "";
            const StackRecord stack{was.stack.item, was.stack.count, world_[was.stack.data], entity, {}};
            changeAt(past_.idOf(container.owner), container, was.slot.index, was.footprint).before =
                sideOf(container, was.slot.index, stack, was.footprint);
        }
    }

    void noteAfter(const Container& container, int index) {
        if (container[index]) {
            const Footprint footprint = container.footprint(index);
            changeAt(world_[container.owner].id, container, index, footprint).after =
                sideOf(container, index, world_.toRecord(container[index]), footprint);
        }
    }

    std::vector<Change> take() {
        std::vector<Change> differing;
        for (auto& [key, change] : changes_) {
            if (!isSameSide(change.before, change.after)) {
                differing.push_back(std::move(change));
            }
        }
        return differing;
    }

private:
    static Change::Side sideOf(const Container& container, int index, StackRecord stack,
                               const Footprint& footprint) {
        return {std::move(stack), container.isGrid() ? container.grid().cellOf(index) : Cell{},
                footprint.rotated};
    }

    Change& changeAt(const std::string& owner, const Container& container, int index,
                     const Footprint& footprint) {
        const int rank = container.isEquipment() ? 2 : static_cast<int>(container.name != inventoryName);
        const std::int64_t slot = container.isGrid() ? footprint.id : index;
        std::string slotName = container.isGrid() ? gridIdName(slot) : container.slotName(index);
        const Key key{owner, rank, container.name, slot, slotName};
        return changes_
            .try_emplace(key,
                         Change{owner, container.name, container.layout, slot, std::move(slotName), {}, {}})
            .first->second;
    }

    using Key = std::tuple<std::string, int, std::string, std::int64_t, std::string>;

    const World& world_;
    const Past& past_;
    std::map<Key, Change> changes_;
};

void noteReplacedContainer(const World& world, ContainerId id, const Past::ContainerPast& past,
                           ChangeList& list) {
    const Container& was = past.record->orEmpty();
    for (int index = 0; index < was.size(); ++index) {
        const auto edited = past.slots.find(index);
        list.noteBefore(was, edited != past.slots.end()
                                 ? edited->second
                                 : SlotEdit{{id, index}, was[index], was.footprint(index)});
    }
    for (int index = 0; world.exists(id) && index < world[id].size(); ++index) {
        list.noteAfter(world[id], index);
    }
}

bool isFirstEditOfItsSlot(std::span<const Edit> earlier, const SlotEdit& edit) {
    return std::none_of(earlier.rbegin(), earlier.rend(), [&](const Edit& other) {
        const auto* slot = std::get_if<SlotEdit>(&other);
        return slot != nullptr && slot->slot == edit.slot;
    });
}

}  // namespace

std::vector<Change> changesSince(const World& world, Mark mark) {
    if (world.mark() == mark) {
        return {};
    }
    const Past past(world, mark);
    ChangeList list(world, past);
    for (const auto& [id, container] : past.containers()) {
        if (container.record) {
            noteReplacedContainer(world, id, container, list);
            continue;
        }
        for (const auto& [index, was] : container.slots) {
            list.noteBefore(world[id], was);
            list.noteAfter(world[id], index);
        }
    }
    return list.take();
}

void findChangedContainers(const World& world, Mark mark, std::vector<ContainerId>& changed) {
    const std::span<const Edit> edits = world.editsSince(mark);
    for (std::size_t position = 0; position < edits.size(); ++position) {
        const auto* edit = std::get_if<SlotEdit>(&edits[position]);
        // Most edits are in the same container as the one before.
        if (edit == nullptr || (!changed.empty() && changed.back() == edit->slot.container) ||
            !world.exists(edit->slot.container) ||
            (changed.size() > 1 && contains(changed, edit->slot.container))) {
            continue;
        }
        const Container& container = world[edit->slot.container];
        const int index = edit->slot.index;
        const bool differs = index >= container.size() || container[index] != edit->stack ||
                             container.footprint(index) != edit->footprint;
        if (differs && (position == 0 || isFirstEditOfItsSlot(edits.first(position), *edit))) {
            changed.push_back(edit->slot.container);
        }
    }
}

std::map<EntityId, Shared<Entity>> entitiesEditedSince(const World& world, Mark mark) {
    std::map<EntityId, Shared<Entity>> edited;
    std::vector<ContainerId> containers;
    for (const Edit& edit : world.editsSince(mark)) {
        if (const auto* entity = std::get_if<EntityEdit>(&edit)) {
            edited.emplace(entity->entity, entity->record);
        } else if (const auto* slot = std::get_if<SlotEdit>(&edit)) {
            containers.push_back(slot->slot.container);
        } else if (const auto* state = std::get_if<ContainerStateEdit>(&edit)) {
            containers.push_back(state->container);
        } else if (const auto* whole = std::get_if<ContainerEdit>(&edit)) {
            containers.push_back(whole->container);
        }
    }
    for (const ContainerId container : containers) {
        if (world.exists(container)) {
            const EntityId owner = world[container].owner;
            edited.emplace(owner, world.state().entities[owner.index()]);
        }
    }
    return edited;
}

}  // namespace satchel::core
