#pragma once

#include "base/keyed_dice.hpp"
#include "session/session.hpp"
#include "tasks/draft.hpp"

namespace satchel::core {

/// Drafts crafting and trading tasks over a scene's catalog. Each is laid over that scene, and puts its
/// player in a place of its own.
class CatalogTasks {
public:
    /// Keeps no reference to the session.
    explicit CatalogTasks(const Session& base);

    /// Whether there is anything to craft or to buy.
    bool hasGoals() const { return !goals_.empty(); }
    /// One of about so many steps.
    Draft draft(KeyedDice& dice, int length) const;

private:
    class Drafter;

    Shared<Catalog> catalog_;
    /// Empty if the scene has none.
    std::string player_;
    /// Those of the player's containers that are emptied for a task. The first gets its stacks; with none,
    /// the player gets a bag.
    Words bags_;
    std::vector<ItemId> goals_;
    /// Those that some recipe takes, or that have a price.
    std::vector<ItemId> distractors_;
    std::vector<ItemId> sellable_;
};

}  // namespace satchel::core
