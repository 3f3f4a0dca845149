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

    /// Whether the save is applied to a world that is already in play, rather than to a fresh scene.
    bool isAtPlay = false;

    static SaveScope of(const Settings& settings);
    /// The scope of everything that a room keeps for one player, regardless of the scene's save settings.
    static SaveScope ofGuest(const std::string& name);
    bool has(SavePart part) const { return contains(parts, part); }
};

/// A save's key for a room's players, by name. The value is null for a player who is among the save's
/// entities, and otherwise that player's own save.
inline constexpr std::string_view guestsKey = "$room";
/// A key in a player's own save under `$room`: the player was in the room when the save was written.
inline constexpr std::string_view presentKey = "present";
/// A key in the record of an entity that play made: the scene's entity of the same id was already gone.
inline constexpr std::string_view replacesKey = "replaces";
/// A key in the record of one of the scene's entities: the scene had it fixed, and play made it portable.
inline constexpr std::string_view wasFixedKey = "wasFixed";

/// Throws DocumentError.
GuestSaves guestsIn(const Value& save);

/// Whether a save lists this entity of the scene as gone once play has removed it.
bool isMissedBySaves(const Entity& entity);

/// The ids that a save lists as gone. `scene` is the state that the save will be applied to. `goneBefore` has
/// the ids that were already gone when `scene` was written as a snapshot.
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
    /// A save of only the parts that belong to one player of a room.
    Value guestSave(const std::string& name);
    /// Adds the records that the `world` part has for an entity that nothing holds, and for the wanted
    /// entities in it. The entity's new record has at least the keys of its `earlier` one.
    void addWorldRecords(EntityId outermost, const Value& earlier, const EntityTest& isWanted,
                         Records& records);

private:
    /// The entity that a load will start from, before it applies a record. The default means a blank entity.
    struct Baseline {
        const World* world = nullptr;
        EntityId entity;
    };

    Baseline baselineOf(EntityId entity);
    /// The same entity in the scene, or none if the save must not leave out unchanged state.
    EntityId originalOf(EntityId entity) const;
    std::vector<EntityId> entitiesSavedWithin(EntityId holder, const Order& leftOut) const;
    Value recordOf(EntityId entity);
    void addDefinition(EntityId entity, Value& record);
    Value stateOf(EntityId entity);
    /// The id of the holder in which a load will recreate this entity, or empty if a load will not recreate
    /// it.
    std::string restockedOriginOf(const std::string& id) const;
    Value playerParts(EntityId player);
    /// Whether this is a guest who needs a separate save, because a record among the world's entities would
    /// hold more or less than the save should cover.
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

/// Applies a save to a world in its starting state, which is `scene`, or applies a guest's save to a world in
/// play. `world` and `scene` may be the same object. Throws DocumentError, after which the caller must roll
/// back.
SaveReading applySave(World& world, const World& scene, const Value& save, const SaveScope& scope,
                      const Compiler& compiler);
/// The records of the entities that a guest's save brings along, those that it has set aside included.
Value::Map recordsCarriedIn(const World& scene, const std::string& guest, const Value& save);

}  // namespace satchel::core
