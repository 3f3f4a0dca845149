#pragma once

#include <map>
#include <set>
#include <string>

#include "room/room.hpp"
#include "saves/save.hpp"
#include "session/session.hpp"

namespace satchel::core {

/// The state that a room persists, as an append-only log. Each entry holds only what one change touched. An
/// entry covers the world and its players together, so a crash cannot lose or duplicate an item that moves
/// between them.
class Ledger {
public:
    explicit Ledger(const Session& session)
        : session_(session), writer_(session.world(), session.sceneWorld(), session.settings()) {}

    /// Merges one entry into the ledger's state. Throws DocumentError.
    void fold(const Value& entry);
    /// Restores the session's world from the entries, with every player absent. The caller must then record
    /// every entity, and replace the stored entries by `whole`. Throws DocumentError.
    std::vector<Problem> applyTo(Session& session);

    /// Folds in and returns an entry for the changes since the previous entry. Returns null if nothing has
    /// changed.
    Value record(const Touched& touched);
    /// Compacts the log: returns one entry that is equivalent to all the entries so far.
    Value whole() const;

private:
    using Records = SaveWriter::Records;

    bool keepsWorld() const { return writer_.scope().has(SavePart::world); }
    bool isRecorded(const std::string& id) const;
    /// Whether the ledger uses this id for an entity that some version of the scene defines, rather than for
    /// an entity that play made.
    bool standsForScenes(const std::string& id) const;
    /// Whether this is a stale record, which the first release left behind when a player took the bag that
    /// held the entity.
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
    /// The world's bundle of what is set aside. An entry includes the bundle only when it has changed.
    Value setAside_;
};

}  // namespace satchel::core
