#include "verifier/game_layout.hpp"

#include "rules/prices.hpp"

namespace satchel::core {

GameLayout::GameLayout(const Session& session)
    : world(session.world()),
      player(session.player()),
      equipment(world[player].containers().equipment),
      coins(world[player].coins()),
      saved(SaveScope::of(session.settings())) {
    addContainersOf(player);
    for (const EntityId id : world.entitiesById()) {
        const Entity& entity = world[id];
        if (id == player || entity.heldIn) {
            continue;
        }
        if (entity.traits().shop) {
            shop = shop ? shop : id;
        } else if (entity.holder) {
            addContainersOf(id);
        }
    }
    if (shop) {
        terms_ = *world[shop].traits().shop;
        terms_.buys.reset();
    }
}

void GameLayout::addContainersOf(EntityId owner) {
    const Storage& storage = world[owner].containers();
    for (const ContainerId id : storage.all) {
        const Container& container = world[id];
        if (container.isEquipment()) {
            continue;
        }
        const std::string fullName = world[owner].id + '.' + container.name;
        const std::string& name = id == storage.inventory ? world[owner].id : fullName;
        for (const std::string& known : {name, fullName}) {
            containerByName_.emplace(foldCase(known), GameContainerId(containers.size()));
        }
        containers.push_back(
            {name, storage.pickup == Order{id} ? name : fullName, id,
             std::min(container.size(), container.rules->capacity.value_or(container.size())),
             container.isGrid(), owner == player,
             owner == player ? saved.has(SavePart::inventory)
                             : saved.has(SavePart::world) && isPersisted(world, id)});
    }
}

GameContainerId GameLayout::find(std::string_view name) const {
    const auto found = containerByName_.find(foldCase(name));
    return found != containerByName_.end() ? found->second : GameContainerId();
}

int GameLayout::maxStackIn(GameContainerId container, ItemId item) const {
    const ContainerId id = container ? (*this)[container].id : equipment;
    return id ? world.bulkIn(world[id], item).maxStack : world[item].maxStack;
}

Coins GameLayout::costOf(ItemId item) const {
    return askingPrice(terms_, world[item]).value_or(0);
}

Coins GameLayout::paymentFor(ItemId item) const {
    return offeredPrice(terms_, world[item]).value_or(0);
}

}  // namespace satchel::core
