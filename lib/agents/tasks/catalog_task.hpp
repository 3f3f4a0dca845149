#pragma once

#include "base/keyed_dice.hpp"
#include "session/session.hpp"
#include "tasks/draft.hpp"

namespace satchel::core {

/// Drafts crafting and trading tasks over a scene's catalog. Each task is laid over that scene, and puts the
/// player in a new place.
class CatalogTasks {
public:
    /// Keeps no reference to the session.
    explicit CatalogTasks(const Session& base);

    /// Whether there is anything to craft or to buy.
    bool hasGoals() const { return !goals_.empty(); }
    /// Drafts a task of about `length` steps.
    Draft draft(KeyedDice& dice, int length) const;

private:
    class Drafter;

    Shared<Catalog> catalog_;
    /// The player's id. Empty if the scene has no player.
    std::string player_;
    /// The player's containers that are emptied for a task. The first receives the task's stacks. If the list
    /// is empty, the player is given a bag.
    Words bags_;
    std::vector<ItemId> goals_;
    /// The items that some recipe takes, or that have a price.
    std::vector<ItemId> distractors_;
    std::vector<ItemId> sellable_;
};

}  // namespace satchel::core
