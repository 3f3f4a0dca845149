#pragma once

#include "model/world.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

/// The words for the entities that were named lately, since most are named again and again. It is of one
/// world, and outlasts steps that change no entity.
struct RecentWords {
    struct Entry {
        EntityId entity;
        EntityId actor;
        std::uint64_t revision = 0;
        std::string word;
    };

    std::array<Entry, 16> entries;
};

/// For one state of a world. Puts moves into words that, sent back by this actor, mean those very things: a
/// name where that is enough, else an id, else a slot.
class Phrasing {
public:
    Phrasing(const World& shown, EntityId actor, RecentWords* recent = nullptr)
        : world(shown), actor_(actor), recent_(recent) {}

    const World& world;

    void appendMove(std::string& out, const Move& move) const { move.kind->words(*this, out, move); }
    std::string textOf(const Move& move) const;

    void appendSlot(std::string& out, SlotRef slot) const;
    void appendEntity(std::string& out, EntityId entity) const;
    /// A grid's slot as a cell, in place of the stack that is there.
    void appendDestination(std::string& out, SlotRef slot, bool isCell) const;
    void appendContainer(std::string& out, EntityId owner, std::string_view name) const;
    /// Nothing for a move without one.
    static void appendCount(std::string& out, const Move& move) {
        if (move.count > 0) {
            (out += ' ') += std::to_string(move.count);
        }
    }
    /// A verb that spends the stack passes over, by name, one whose gems or contents it would destroy.
    void appendOwnStack(std::string& out, SlotRef slot, bool isSpent = false) const;
    /// For a verb that looks at what is worn first.
    void appendWornStack(std::string& out, SlotRef slot) const;
    /// Gives false, and appends nothing, if no name means this stack. `within` is searched in order.
    bool appendStackName(std::string& out, SlotRef slot, std::span<const ContainerId> within) const;

private:
    void appendWord(std::string& out, std::string_view name, bool isBare) const;
    void appendEntityAfresh(std::string& out, EntityId entity) const;

    EntityId actor_;
    RecentWords* recent_;
};

}  // namespace satchel::core
