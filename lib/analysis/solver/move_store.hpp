#pragma once

#include "model/world.hpp"
#include "moves/move_table.hpp"

#include <deque>
#include <string>
#include <unordered_map>

namespace satchel::core {

/// A move, or else a wait.
struct SearchTurn {
    Move move = {};
    Millis wait{0};
};

/// Gives a number to each distinct SearchTurn, which is a move or a wait. Entities are stored by id, because
/// an entity that play creates may get a different index on each replay.
class MoveStore {
public:
    std::uint32_t numberOf(const World& world, const SearchTurn& turn);
    bool isAWait(std::uint32_t number) const { return stored_[number].turn.move.kind == nullptr; }
    /// Returns the turn with this number. The world must be in a state equivalent to the state in which the
    /// turn was numbered.
    SearchTurn recall(const World& world, std::uint32_t number) const;

private:
    struct ContainerAddress {
        std::string owner;
        std::string container;
    };

    struct Stored {
        SearchTurn turn;
        std::string entity;
        ContainerAddress stack;
        ContainerAddress host;
        std::string exit;
        std::vector<ItemId> preferred;
    };

    std::deque<Stored> stored_;
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::string bytes_;
};

}  // namespace satchel::core
