#include "audit/dead_ends/abstract_move.hpp"

#include "solver/relevance_filter.hpp"

namespace satchel::core {

AbstractMove AbstractMove::of(const World& world, EntityId player, const Move& move) {
    // An entity that play makes may get another number in another world.
    const auto idOf = [&](EntityId id) -> std::string {
        return !id || world[id].loot                ? ""
               : world[id].isMade && world[id].item ? world[world[id].item.item].id
                                                    : world[id].id;
    };
    const bool hasHost =
        move.host.container && move.kind->purpose == Purpose::altersGear && move.host.index >= 0;
    return {.kind = move.kind,
            .place = world[player].at,
            .entity = idOf(move.entity),
            .item = itemOf(world, move),
            .holder = move.stack.container && move.kind->purpose != Purpose::buys
                          ? idOf(world[move.stack.container].owner)
                          : "",
            .host = hasHost ? world[move.host].item : ItemId(),
            .recipe = move.recipe,
            .preferred = {move.preferred.begin(), move.preferred.end()},
            .exit = std::string(move.exit),
            .count = move.count,
            .option = move.option};
}

}  // namespace satchel::core
