#pragma once

#include <variant>

#include "model/entity.hpp"
#include "model/global_state.hpp"
#include "model/guest_saves.hpp"

namespace satchel::core {

/// The state that belongs to no entity.
struct Globals : GlobalState {
    /// The current definitions of the items that `unregister` has withdrawn.
    SharedArray<ItemDef> retired;
    Guests guests;
    /// The data that loading set aside and that is in no entity's SaveNotes. saves/set_aside.hpp gives the
    /// format.
    Shared<Value> setAside = {};

    bool operator==(const Globals&) const = default;
};

/// All that a step can change. An absent record marks an index that is free for reuse.
struct WorldState {
    std::vector<Shared<Entity>> entities;
    std::vector<Shared<Container>> containers;
    Globals globals;
};

/// What has been written in a large container since a checkpoint last stored the whole container.
struct ContainerChanges {
    SharedArray<Stack> slots;
    std::optional<ContainerState> state;
};

/// A stored state of the world. It shares everything that is unchanged with earlier checkpoints.
struct Checkpoint {
    SharedArray<Entity> entities;
    SharedArray<Container> containers;
    /// The changes to apply on top of `containers`, indexed by container.
    SharedArray<ContainerChanges> changes;
    Globals globals;
};

// Each edit holds what its write replaced.
struct SlotEdit {
    SlotEdit(SlotRef edited, const Stack& held, const Footprint& covered)
        : slot(edited), stack(held), footprint(covered) {}

    SlotRef slot;
    Stack stack;
    Footprint footprint;
};
struct ContainerStateEdit {
    ContainerStateEdit(ContainerId edited, const ContainerState& shown) : container(edited), state(shown) {}

    ContainerId container;
    ContainerState state;
};
struct ContainerEdit {
    ContainerId container;
    Shared<Container> record;
};
struct EntityEdit {
    EntityId entity;
    Shared<Entity> record;
};

using Edit = std::variant<SlotEdit, ContainerStateEdit, ContainerEdit, EntityEdit, Globals>;

/// A point in the journal that the world can be rolled back to: the number of edits made before it.
enum class Mark : std::uint64_t {};

}  // namespace satchel::core
