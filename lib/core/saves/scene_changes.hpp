#pragma once

#include "model/world.hpp"

// A save leaves out whatever play has not changed, so that a later version of the scene can change it.

namespace satchel::core {

/// The keys of a record as SaveNotes lists them: a section as `sections.NAME`, a field as
/// `fields.COMPONENT.NAME`.
Words savedKeysOf(const Value& record);
/// Whether the `persist` setting of the container's owner includes the container in saves.
bool isPersisted(const World& world, ContainerId container);

/// Compares a world at play with the scene that it started from.
class SceneChanges {
public:
    SceneChanges(const World& world, const World& scene) : world_(world), scene_(scene) {}

    /// Whether the entity and all its contents equal `original` in the scene, and no loaded save had a record
    /// of the entity.
    bool isUnchanged(EntityId entity, EntityId original) const;
    /// The entity's containers that equal those of `original` in the scene, except the ones that `keptKeys`
    /// names.
    Order unchangedContainers(EntityId entity, EntityId original, const Words& keptKeys) const;

    /// A record of the entity, without these containers.
    Value withoutContainers(Value record, const Order& containers) const;
    /// The record without the fields that equal those of `original` in the scene. Fields in `keptKeys` stay.
    Value withoutUnchangedFields(Value record, EntityId original, const Words& keptKeys) const;
    /// Like `withoutUnchangedFields`, but for all of the entity's state except its containers.
    Value withoutUnchangedState(const Value& record, EntityId original, const Words& keptKeys) const;

private:
    bool isUnchanged(ContainerId container, ContainerId original) const;
    bool isUnchanged(SlotRef slot, SlotRef original) const;

    const World& world_;
    const World& scene_;
};

}  // namespace satchel::core
