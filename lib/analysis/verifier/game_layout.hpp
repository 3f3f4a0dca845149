#pragma once

#include "session/session.hpp"

namespace satchel::core {

/// A container of the game under test, as an index into GameLayout::containers.
using GameContainerId = Id<struct GameContainer>;

struct GameContainer {
    /// Its name in the protocol, such as `hero` or `hero.belt`.
    std::string name;
    /// Its name in a step. The two differ where the entity's id alone would mean several containers.
    std::string stepName;
    /// The same container in the scene.
    ContainerId id;
    int slots = 0;
    bool isGrid = false;
    bool isCarried = false;
    /// False if the scene says that a save leaves the container out.
    bool isSaved = true;
};

/// What the scene says about the game under test: its containers, its wallet and its shop.
class GameLayout {
public:
    /// Requires a session that has a player, and that outlives the layout.
    explicit GameLayout(const Session& session);

    const World& world;
    const EntityId player;
    /// The player's containers come first, and then those of each holder.
    std::vector<GameContainer> containers;
    /// The player's equipment in the scene, if any.
    ContainerId equipment;
    /// The first shop in order of id, if any.
    EntityId shop;
    Coins coins = 0;
    const SaveScope saved;

    const GameContainer& operator[](GameContainerId id) const { return containers[id.index()]; }
    /// Accepts the name in the protocol or in a step. Returns a null id for an unknown name.
    GameContainerId find(std::string_view name) const;
    /// A null container stands for the equipment.
    int maxStackIn(GameContainerId container, ItemId item) const;
    /// The coins for one copy. An item without a price costs nothing and pays nothing.
    Coins costOf(ItemId item) const;
    Coins paymentFor(ItemId item) const;

private:
    void addContainersOf(EntityId owner);

    TextMap<GameContainerId> containerByName_;
    /// The shop's terms, without its choice of what to buy, which is a policy and not a law.
    Shop terms_;
};

}  // namespace satchel::core
