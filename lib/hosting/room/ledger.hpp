#pragma once

#include <map>
#include <set>
#include <string>

#include "room/room.hpp"
#include "saves/save.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// What a room must keep to outlive its process, as entries that each hold only what a change touched. An
/// entry has the world and its players together, so that no kill can come between an item's leaving one and
/// reaching the other.
class Ledger {
public:
    explicit Ledger(const Session& session)
        : session_(session), writer_(session.world(), session.sceneWorld(), session.settings()) {}

    /// Throws DocumentError.
    void fold(const Value& entry);
    /// Makes the session's world what the entries say, with every player away. The caller must then record
    /// every entity, and replace the stored entries by `whole`. Throws DocumentError.
    std::vector<Problem> applyTo(Session& session);

    /// The entry for what has changed since the last one, already folded in; null if nothing has.
    Value record(const Touched& touched);
    /// One entry that stands for all of them.
    Value whole() const;

private:
    using Records = SaveWriter::Records;

    bool keepsWorld() const { return writer_.scope().has(SavePart::world); }
    bool isRecorded(const std::string& id) const;
    /// Whether the ledger means by this id an entity of the scene, in this version or another.
    bool standsForScenes(const std::string& id) const;
    /// Whether the first release left this record behind when a player took a bag that held it.
    bool isLeftover(const std::string& id) const;
    void strikeOut(const std::string& id, Records& entities) const;
    void recordInWorld(EntityId outermost, const std::set<EntityId>& touched, Records& entities);
    void recordGuest(const std::string& name, Records& entities, GuestSaves& players);
    Value header(const SharedMap<RollCounts>& rollsKnown) const;

    const Session& session_;
    SaveWriter writer_;
    /// Records as in a save's `world`; null for an entity of the scene that is gone, or is with a player.
    Records entities_;
    GuestSaves players_;
    Guests guestsSeen_;
    Records pastRolls_;
    SharedMap<RollCounts> rollsSeen_;
    Value globals_;
    /// The world's bundle. An entry has it only when it has changed.
    Value setAside_;
};

}  // namespace satchel::core
