#pragma once

#include "model/world.hpp"

// A save leaves out what is as the scene starts it, so that a later version of the scene decides those
// things.

namespace satchel::core {

/// The keys of a record as SaveNotes lists them: a section as `sections.NAME`, a field as
/// `fields.COMPONENT.NAME`.
Words savedKeysOf(const Value& record);
/// Whether the `persist` of the container's owner lets saves have the container.
bool isPersisted(const World& world, ContainerId container);

/// Compares a world at play with the scene that it started from.
class SceneChanges {
public:
    SceneChanges(const World& world, const World& scene) : world_(world), scene_(scene) {}

    /// Whether the entity, with all that it holds, is as the scene starts `original`, and no save has had it.
    bool isUnchanged(EntityId entity, EntityId original) const;
    /// The entity's containers that are as the scene starts those of `original`, unless `keptKeys` names
    /// them.
    Order unchangedContainers(EntityId entity, EntityId original, const Words& keptKeys) const;

    /// A record of the entity, without these containers.
    Value withoutContainers(Value record, const Order& containers) const;
    /// Without the fields that are as the scene starts those of `original`, unless `keptKeys` names them.
    Value withoutUnchangedFields(Value record, EntityId original, const Words& keptKeys) const;
    /// The same for all of the entity's state but its containers.
    Value withoutUnchangedState(const Value& record, EntityId original, const Words& keptKeys) const;

private:
    bool isUnchanged(ContainerId container, ContainerId original) const;
    bool isUnchanged(SlotRef slot, SlotRef original) const;

    const World& world_;
    const World& scene_;
};

}  // namespace satchel::core
