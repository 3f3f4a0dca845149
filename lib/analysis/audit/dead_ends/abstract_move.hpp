#pragma once

#include "audit/dead_ends/hoard.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

/// A move or a wait of the abstract search, described so that it can be found again in another world.
struct AbstractMove {
    /// Null for a wait.
    const MoveKind* kind = nullptr;
    Millis wait{0};
    EntityId place = {};
    /// The id of the entity that the move acts on, unless that is a pile.
    std::string entity = {};
    /// The item that the move acts on, and the id of the entity that holds it.
    ItemId item = {};
    std::string holder = {};
    /// The item in the move's second slot, such as the host of a gem.
    ItemId host = {};
    RecipeId recipe = {};
    std::vector<ItemId> preferred = {};
    std::string exit = {};
    int count = 0;
    int option = 0;

    /// What the player must first get hold of: the copies that the move uses, and the coins that it spends.
    Hoard needs = {};
    /// Whether the move leaves the hoard behind, because there is no way back.
    bool isOneWay = false;

    /// Describes a move in the state before it is played.
    static AbstractMove of(const World& world, EntityId player, const Move& move);
    /// Whether the other move does the same, apart from its count.
    bool isLike(const AbstractMove& other) const {
        const auto parts = [](const AbstractMove& move) {
            return std::tie(move.kind, move.entity, move.item, move.holder, move.host, move.recipe, move.exit,
                            move.option);
        };
        return parts(*this) == parts(other);
    }
};

}  // namespace satchel::core
