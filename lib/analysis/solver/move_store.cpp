#include "solver/move_store.hpp"

#include "rules/entity_building.hpp"
#include "rules/name_lookup.hpp"
#include "solver/state_bytes.hpp"

namespace satchel::core {

std::uint32_t MoveStore::numberOf(const World& world, const MoveOrWait& turn) {
    static const std::string none;
    const Move& move = turn.move;
    const auto ownerOf = [&](SlotRef slot) -> const std::string& {
        return slot.container ? world[world[slot.container].owner].id : none;
    };
    const auto nameOf = [&](SlotRef slot) -> const std::string& {
        return slot.container ? world[slot.container].name : none;
    };
    const std::string& entity = move.entity ? world[move.entity].id : none;

    bytes_.assign(move.exit) += '\0';
    StateBytesWriter bytes(bytes_, Millis{0});
    const auto addEach = [&](const auto&... parts) { (bytes.add(parts), ...); };
    addEach(std::bit_cast<std::uintptr_t>(move.kind), std::bit_cast<std::uintptr_t>(move.point), turn.wait,
            entity, move.recipe, move.item, move.count, move.option);
    for (const SlotRef slot : {move.stack, move.host}) {
        if (slot.container) {
            addEach(ownerOf(slot), nameOf(slot), slot.index);
        } else {
            addEach(none);
        }
    }
    addEach(move.preferred);
    const auto [found, isNew] = numbers_.try_emplace(bytes_, stored_.size());
    if (isNew) {
        stored_.push_back({turn,
                           entity,
                           {ownerOf(move.stack), nameOf(move.stack)},
                           {ownerOf(move.host), nameOf(move.host)},
                           std::string(move.exit),
                           {move.preferred.begin(), move.preferred.end()}});
    }
    return found->second;
}

MoveOrWait MoveStore::recall(const World& world, std::uint32_t number) const {
    const StoredMove& stored = stored_[number];
    const auto containerCalled = [&](const OwnerAndContainerName& name) {
        return name.owner.empty() ? ContainerId()
                                  : findContainer(world, world.findEntity(name.owner), name.container);
    };
    MoveOrWait turn = stored.turn;
    turn.move.entity = stored.entity.empty() ? EntityId() : world.findEntity(stored.entity);
    turn.move.stack.container = containerCalled(stored.stack);
    turn.move.host.container = containerCalled(stored.host);
    turn.move.exit = stored.exit;
    turn.move.preferred = stored.preferred;
    return turn;
}

}  // namespace satchel::core
