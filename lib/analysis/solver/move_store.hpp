#pragma once

#include "model/world.hpp"
#include "moves/move_table.hpp"

#include <deque>
#include <string>
#include <unordered_map>

namespace satchel::core {

/// One step of a search: `move` if its `kind` is not null, and otherwise a wait of length `wait`.
struct MoveOrWait {
    Move move = {};
    Millis wait{0};
};

/// Gives a number to each distinct move or wait, so that a search node stores only the number. Entities are
/// stored by their text ids, because an entity that play creates may get a different EntityId on each replay.
class MoveStore {
public:
    std::uint32_t numberOf(const World& world, const MoveOrWait& turn);
    bool isAWait(std::uint32_t number) const { return stored_[number].turn.move.kind == nullptr; }
    /// Returns the move or wait that has this number. The world's state must be equivalent to its state when
    /// `numberOf` returned the number.
    MoveOrWait recall(const World& world, std::uint32_t number) const;

private:
    struct ContainerAddress {
        std::string owner;
        std::string container;
    };

    struct StoredMove {
        MoveOrWait turn;
        std::string entity;
        ContainerAddress stack;
        ContainerAddress host;
        std::string exit;
        std::vector<ItemId> preferred;
    };

    std::deque<StoredMove> stored_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::string bytes_;
};

}  // namespace satchel::core
