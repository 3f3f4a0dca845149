#pragma once

#include "moves/move.hpp"

namespace satchel::core {

/// For one state of a world. Puts moves into words that, sent back by this actor, mean those very things: a
/// name where that is enough, else an id, else a slot.
class Phrasing {
public:
    Phrasing(const World& world, EntityId actor) : world_(world), actor_(actor) {}

    void appendMove(std::string& out, const Move& move) const;
    std::string textOf(const Move& move) const;
    void appendSlot(std::string& out, SlotRef slot) const;

private:
    void appendWord(std::string& out, std::string_view name, bool isBare) const;
    /// Gives false, and appends nothing, if no name means this stack. `within` is searched in order.
    bool appendStackName(std::string& out, SlotRef slot, std::span<const ContainerId> within) const;
    void appendOwnStack(std::string& out, SlotRef slot, bool isWornFirst = false) const;
    void appendEntity(std::string& out, EntityId entity) const;
    void appendEntityAfresh(std::string& out, EntityId entity) const;
    void appendTaking(std::string& out, const Move& move) const;

    const World& world_;
    EntityId actor_;
    /// The words for the entities named so far, since most are named again and again.
    mutable std::array<std::pair<EntityId, std::string>, 8> recentWords_;
};

/// `Sword ×1 (durability 3/10)`
void appendStackInProse(std::string& out, const World& world, const Stack& stack, bool withCount = true);

}  // namespace satchel::core
