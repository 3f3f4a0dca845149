#pragma once

#include "model/world.hpp"
#include "schema/reader.hpp"
#include "schema/settings.hpp"

// A save holds state, to be applied to a scene whose definitions may have changed since.
//
// Inside, every entity is a record: its state under the dump's keys, and under `defined` and `removed` how
// its definition differs from the scene's or its item's. The player's record is spread over the save's parts.

namespace satchel::core {

struct SaveScope {
    /// The player's id; there may be no such entity.
    std::string player;
    std::vector<SavePart> parts;

    /// Whether it is applied to a world that is at play, and not on a fresh scene.
    bool isGuest = false;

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
    /// `scene` is the world that a save will be applied to.
    SaveWriter(const World& world, const World& scene, const Settings& settings)
        : world_(world), scene_(scene), settings_(settings), scope_(SaveScope::of(settings)) {}

    const SaveScope& scope() const { return scope_; }
    Value save();
    /// The parts that are one player's own, for a room.
    Value guestSave(const std::string& name);
    /// An entity other than the player, as the `world` part holds it; null if no save keeps it.
    Value keptRecordOf(EntityId entity);

private:
    /// What a load will start an entity from; by default a blank.
    struct Baseline {
        const World* world = nullptr;
        EntityId entity;
    };

    Baseline baselineOf(EntityId entity);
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
    /// A fresh copy of each item that is an entity, made when first needed.
    std::optional<World> samples_;
    std::map<ItemId, EntityId> sampleOf_;
};

struct SaveReading {
    /// The keys that Satchel does not know, for the next save to write back.
    Value foreignKeys;
    std::vector<Problem> warnings;
};

/// Applies a save to a world that is as its scene was loaded. Throws DocumentError, and the caller rolls
/// back.
SaveReading applySave(World& world, const Value& save, const SaveScope& scope, const Compiler& compiler);

}  // namespace satchel::core
