#pragma once

#include <variant>

#include "model/entity.hpp"
#include "model/global_state.hpp"
#include "model/guest_saves.hpp"

namespace satchel::core {

/// What belongs to no entity.
struct Globals : GlobalState {
    /// The items withdrawn by `unregister`, as they now stand.
    SharedArray<ItemDef> retired;
    Guests guests;
    /// What loading has set aside and no entity has in its notes. saves/set_aside.hpp gives the format.
    Shared<Value> setAside = {};

    bool operator==(const Globals&) const = default;
};

/// All that a step can change. A record that is absent is a free index.
struct WorldState {
    std::vector<Shared<Entity>> entities;
    std::vector<Shared<Container>> containers;
    Globals globals;
};

/// What has been written in a large container since a checkpoint kept it whole.
struct ContainerChanges {
    SharedArray<Stack> slots;
    std::optional<ContainerState> state;
};

/// A state that is kept. It shares all that has not changed with the checkpoints before it.
struct Checkpoint {
    SharedArray<Entity> entities;
    SharedArray<Container> containers;
    /// By container. They lie over `containers`.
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
