#pragma once

#include "model/world.hpp"
#include "moves/move_table.hpp"

#include <deque>
#include <string>
#include <unordered_map>

namespace satchel::core {

/// One step of a search. The step is `move` if `move.kind` is not null. Otherwise the step is a wait of
/// length `wait`.
struct MoveOrWait {
    Move move = {};
    Millis wait{0};
};

/// Gives a number to each distinct move or wait, so that a search node has to store only the number. The
/// store refers to entities by their string ids instead of by EntityId, because an entity that is created
/// during play may get a different EntityId each time the search replays the move that creates it.
class MoveStore {
public:
    std::uint32_t numberOf(const World& world, const MoveOrWait& turn);
    bool isAWait(std::uint32_t number) const { return stored_[number].turn.move.kind == nullptr; }
    /// Returns the move or wait that has this number. The move's entities and containers are looked up by
    /// name, so the world must be in a state equivalent to the state in which `numberOf` returned the number.
    MoveOrWait recall(const World& world, std::uint32_t number) const;

private:
    struct OwnerAndContainerName {
        std::string owner;
        std::string container;
    };

    struct StoredMove {
        MoveOrWait turn;
        std::string entity;
        OwnerAndContainerName stack;
        OwnerAndContainerName host;
        std::string exit;
        std::vector<ItemId> preferred;
    };

    std::deque<StoredMove> stored_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::string bytes_;
};

}  // namespace satchel::core
