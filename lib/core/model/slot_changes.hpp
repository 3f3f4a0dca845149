#pragma once

#include "model/world.hpp"

namespace satchel::core {

/// A slot whose stack differs between two moments.
struct Change {
    /// What a slot holds and, in a grid, where the stack lies.
    struct Side {
        StackRecord stack;
        Cell cell;
        bool rotated = false;
    };

    std::string entity;
    std::string container;
    Layout layout = Layout::bag;
    /// The slot's index; in a grid, the stack's id.
    std::int64_t slot = 0;
    std::string slotName;
    std::optional<Side> before;
    std::optional<Side> after;
};

/// The net effect of all edits since the mark, sorted by entity, container and slot.
std::vector<Change> changesSince(const World& world, Mark mark);

/// Adds, once each, the containers in which some slot differs from what it held at the mark.
void findChangedContainers(const World& world, Mark mark, std::vector<ContainerId>& changed);

/// The entities whose own record or containers were written since the mark, with their record at that time.
std::map<EntityId, Shared<Entity>> entitiesEditedSince(const World& world, Mark mark);

}  // namespace satchel::core
