#pragma once

#include "model/world.hpp"
#include "rules/name_lookup.hpp"
#include "saves/scene_changes.hpp"
#include "schema/reader.hpp"
#include "schema/settings.hpp"

// A save holds state, to be applied to a scene whose definitions may have changed since.
//
// Each entity that play has changed has a record. The record gives its state under the dump's keys, and under
// `defined` and `removed` how its definition differs from the scene's or its item's. The player's record is
// spread over the save's parts.

namespace satchel::core {

struct SaveScope {
    /// The player's id; there may be no such entity.
    std::string player;
    std::vector<SavePart> parts;

    /// Whether it is applied to a world that is at play, and not on a fresh scene.
    bool isAtPlay = false;

    static SaveScope of(const Settings& settings);
    /// All that a room has kept of one player, whatever the scene now says a save covers.
    static SaveScope ofGuest(const std::string& name);
    bool has(SavePart part) const { return contains(parts, part); }
};

/// A save's key for a room's players, by name: null for one who is among its entities, else that player's own
/// save.
inline constexpr std::string_view guestsKey = "$room";
/// In such a save: the player was in the room.
inline constexpr std::string_view presentKey = "present";
/// In the record of an entity that play made: the scene's own of that id was gone by then.
inline constexpr std::string_view replacesKey = "replaces";
/// In the record of one of the scene's own: it was play that made it portable.
inline constexpr std::string_view wasFixedKey = "wasFixed";

/// Throws DocumentError.
GuestSaves guestsIn(const Value& save);

/// Whether a save notes that this entity of the scene is no more.
bool isMissedBySaves(const Entity& entity);

/// `scene` is the state that the save will be applied to. `goneBefore` is what a snapshot says was gone by
/// then.
Words goneEntities(const World& world, const World& scene, const Words& goneBefore);

class SaveWriter {
public:
    using Records = std::map<std::string, Value>;

    /// `scene` is the world that a save will be applied to.
    SaveWriter(const World& world, const World& scene, const Settings& settings)
        : world_(world),
          scene_(scene),
          settings_(settings),
          scope_(SaveScope::of(settings)),
          changes_(world, scene) {}

    const SaveScope& scope() const { return scope_; }
    Value save();
    /// The parts that are one player's own, for a room.
    Value guestSave(const std::string& name);
    /// Adds the records that the `world` part has for an entity that nothing holds, and for the wanted
    /// entities in it. The entity's new record has at least the keys of its `earlier` one.
    void addWorldRecords(EntityId outermost, const Value& earlier, const EntityTest& isWanted,
                         Records& records);

private:
    /// What a load will start an entity from; by default a blank.
    struct Baseline {
        const World* world = nullptr;
        EntityId entity;
    };

    Baseline baselineOf(EntityId entity);
    /// The same entity in the scene, if the save may leave out what has not changed since.
    EntityId originalOf(EntityId entity) const;
    std::vector<EntityId> entitiesSavedWithin(EntityId holder, const Order& leftOut) const;
    Value recordOf(EntityId entity);
    void addDefinition(EntityId entity, Value& record);
    Value stateOf(EntityId entity);
    /// Empty unless a load will make this entity anew, in that holder.
    std::string restockedOriginOf(const std::string& id) const;
    Value playerParts(EntityId player);
    /// Whether a guest's record among the world's entities would hold more or less than the save is to.
    bool isSavedApart(EntityId entity) const;
    Value guestsPart();
    Value worldPart(EntityId player, const Words& gone);

    const World& world_;
    const World& scene_;
    const Settings& settings_;
    SaveScope scope_;
    SceneChanges changes_;
    /// A fresh copy of each item that is an entity, made when first needed.
    std::optional<World> samples_;
    std::map<ItemId, EntityId> sampleOf_;
};

struct SaveReading {
    /// The keys that Satchel does not know, for the next save to write back.
    Value foreignKeys;
    std::vector<Problem> warnings;
};

/// Applies a save to a world that is as `scene` starts it, or a guest's save to a world at play. The two may
/// be one object. Throws DocumentError, and the caller rolls back.
SaveReading applySave(World& world, const World& scene, const Value& save, const SaveScope& scope,
                      const Compiler& compiler);
/// The records of the entities that a guest's save brings along, those that it has set aside included.
Value::Map recordsCarriedIn(const World& scene, const std::string& guest, const Value& save);

}  // namespace satchel::core
