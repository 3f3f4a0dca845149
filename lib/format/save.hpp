#pragma once

#include "model/world.hpp"
#include "schema/reader.hpp"
#include "schema/settings.hpp"

// A save holds state, to be laid on a scene whose definitions may have changed since.
//
// Inside, every entity is a record: its state under the dump's keys, and under `defined` and `removed` how
// its definition differs from the scene's or its item's. The player's record is spread over the save's parts.

namespace satchel::core {

struct SaveScope {
    /// Her id; there may be no such entity.
    std::string player;
    std::vector<SavePart> parts;

    static SaveScope of(const Settings& settings);
    /// All that is one player's own, for a room.
    static SaveScope ofGuest(const std::string& name);
    bool has(SavePart part) const { return contains(parts, part); }
};

/// The keys of a record that the `character` part holds.
inline constexpr auto characterKeys = std::to_array<std::string_view>(
    {"at", "position", "spawn", "recipes", "lock", "container", "holder", "fields"});

/// `scene` is the state that the save will be laid on. `goneBefore` is what a snapshot says was gone by then.
Words goneEntities(const World& world, const WorldState& scene, const Words& goneBefore);

class SaveWriter {
public:
    /// `scene` is the world that a save will be laid on.
    SaveWriter(const World& world, const World& scene) : world_(world), scene_(scene) {}

    Value save(const SaveScope& scope, const Settings& settings = {});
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
    void addPlayerParts(EntityId player, const SaveScope& scope, Value& engine);
    Value worldPart(EntityId player, const Words& gone);

    const World& world_;
    const World& scene_;
    /// A fresh copy of each item that is an entity, made when first needed.
    std::optional<World> samples_;
    std::map<ItemId, EntityId> sampleOf_;
};

struct SaveReading {
    /// The keys that Satchel does not know, for the next save to write back.
    Value foreignKeys;
    std::vector<Problem> warnings;
};

/// Lays a save on a world that is as its scene was loaded. Throws DocumentError, and the caller rolls back.
SaveReading laySave(World& world, const Value& save, const SaveScope& scope, const Compiler& compiler);

}  // namespace satchel::core
