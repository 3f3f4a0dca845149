#pragma once

#include "base/numbers.hpp"
#include "model/world.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

/// Caches the words for recently named entities, since most are named repeatedly. A cache belongs to one
/// world, and stays valid across steps that change no entity.
struct RecentWords {
    struct Entry {
        EntityId entity;
        EntityId actor;
        std::uint64_t revision = 0;
        std::string word;
    };

    std::array<Entry, 16> entries;
};

inline std::string textOfWait(Millis time) {
    return "wait " + formatNumber(toSeconds(time));
}

/// Writes moves as step text, for one state of a world. When this actor sends the text back, it resolves to
/// the same things. Each thing is given by its name if that is unambiguous, else by its id, else by its slot.
class Phrasing {
public:
    Phrasing(const World& shown, EntityId actor, RecentWords* recent = nullptr)
        : world(shown), actor_(actor), recent_(recent) {}

    const World& world;

    void appendMove(std::string& out, const Move& move) const { move.kind->words(*this, out, move); }
    std::string textOf(const Move& move) const;

    void appendSlot(std::string& out, SlotRef slot) const;
    void appendEntity(std::string& out, EntityId entity) const;
    /// If `isCell` is set, a grid's slot is written as a cell, not as the id of the stack that is there.
    void appendDestination(std::string& out, SlotRef slot, bool isCell) const;
    void appendContainer(std::string& out, EntityId owner, std::string_view name) const;
    /// Appends nothing if the move has no count.
    static void appendCount(std::string& out, const Move& move) {
        if (move.count > 0) {
            (out += ' ') += std::to_string(move.count);
        }
    }
    /// Set `isSpent` for a verb that spends the stack. When given a name, such a verb skips a stack whose
    /// gems or contents it would destroy, so that stack is written as a slot.
    void appendOwnStack(std::string& out, SlotRef slot, bool isSpent = false) const;
    /// For a verb that searches the worn stacks first.
    void appendWornStack(std::string& out, SlotRef slot) const;
    /// Returns false, and appends nothing, if no name resolves to this stack. `within` is searched in order.
    bool appendStackName(std::string& out, SlotRef slot, std::span<const ContainerId> within) const;

private:
    void appendWord(std::string& out, std::string_view name, bool isBare) const;
    void appendEntityAfresh(std::string& out, EntityId entity) const;

    EntityId actor_;
    RecentWords* recent_;
};

}  // namespace satchel::core
