#pragma once

#include <optional>

#include "language/step.hpp"
#include "rules/counting.hpp"
#include "rules/move_split_merge.hpp"
#include "rules/name_lookup.hpp"
#include "rules/reach.hpp"
#include "session/namesakes.hpp"

namespace satchel::core {

/// An entity's container or order, or its `pickup` order.
struct Holding {
    EntityId owner;
    Containers containers;
};

/// Resolves the names in a step. When a method returns nothing, it has refused the act. A name that refers to
/// nothing is an error for an author but a refusal for a player, so that the player learns nothing from it.
class Resolver {
public:
    enum class Preference : std::uint8_t {
        carried,
        worn,
        /// Skips a stack whose gems or contents would be destroyed, if another stack will do.
        expendable,
    };

    Resolver(Act& act, Sense sense, const Bindings* bindings = nullptr)
        : act_(act), world_(act.world), sense_(sense), bindings_(bindings) {}

    /// The one item of that id or name. Throws the error `unknown-item`.
    ItemId item(std::string_view name) const;
    /// Like `item`, for a preferred ingredient. A player who names an item unknown to that player is refused.
    ItemId ingredient(std::string_view name) const;
    /// Whether the name belongs to an item or a stand-in. For a player, only items known to the player count.
    bool isKnownItem(std::string_view name) const;
    /// A hint such as `; did you mean "potion"?` if the actor sees an item with a similar name; otherwise
    /// empty.
    std::string suggestItemInSight(std::string_view name) const;
    /// The stacks that the name means, which for a player may be none. The result keeps a view of `name`.
    std::optional<Wanted> wanted(std::string_view name) const;
    RecipeId recipe(std::string_view name) const;
    LootTableId lootTable(std::string_view name) const;

    EntityId entity(std::string_view name) const;
    std::optional<Holding> holding(std::string_view name) const;
    /// Like `holding`, but also requires that the actor has access to all its containers.
    std::optional<Holding> openHolding(std::string_view name) const;
    /// Whether the name is that of a container, an order or an entity.
    bool isHolding(std::string_view name) const;

    bool isSlot(const Name& name) const;
    std::optional<Destination> slot(const Name& name) const;
    /// Like `slot`, but if the actor's inventory is not a grid, a bare cell or stack id refers to the grid of
    /// `near`.
    std::optional<Destination> slotNear(const Name& name, SlotRef near) const;
    /// For a cell, the slot of the stack that covers it.
    std::optional<SlotRef> stackAt(const Destination& destination) const;
    /// A slot, which may be empty, or the first stack of that name.
    std::optional<SlotRef> stack(const Name& name, Preference preference = Preference::carried) const;

    /// The entities of that name that the actor knows of. If any are in sight, only those are returned.
    std::vector<EntityId> entitiesNamed(std::string_view name) const;
    /// The first entity from `entitiesNamed` that passes the test.
    EntityId firstEntityNamed(std::string_view name, const EntityTest& test) const;

    /// Whether the name is the `$item` of a hook that is about particular copies.
    bool meansHookCopies(const Name& name) const {
        return name.isHookCopy && !bindings_->copies.portions.empty();
    }
    /// Where the copies of a hook's `$item` are now. Omits copies that are gone, or that `holder` does not
    /// have.
    std::vector<Portion> hookCopies(const Name& name, const Name* holder = nullptr) const;
    /// The spot of the last portion from `hookCopies`, or an empty spot if there is none.
    Spot hookCopy(const Name& name, const Name* holder = nullptr) const;
    /// Refuses a copy that lies on the ground.
    [[nodiscard]] bool isInASlot(Spot spot) const;

    void noteChoice(const Name& name, SlotRef slot) const {
        const std::string_view first = act_.choices[0].name;
        act_.choices[first.empty() || first == name.text ? 0 : 1] = {name.text, slot};
    }

    /// For a question that found nothing: records in the outcome whether the name is unknown to the player.
    void noteIfUnknown(std::string_view name) const {
        act_.outcome.namesUnknownItem = isPlayer() && !isKnownItem(name);
    }

    [[nodiscard]] bool refuseNoStack(std::string_view name, std::string_view where) const;
    [[nodiscard]] bool refuseNotHere(std::string_view name) const;

private:
    bool isPlayer() const { return act_.role == Role::player; }
    ItemId onlyItem(std::span<const ItemId> items, std::string_view name) const;
    /// Whether a player's name with a colon is read as a slot. Such a name may also be the id of an item that
    /// the player must not learn of.
    bool isSlotToPlayer(std::string_view name) const;
    std::optional<Holding> ownHolding(EntityId owner, std::string_view name) const;
    /// A player must not learn which bags an entity has if the player is barred from them.
    bool mayAskAboutBagsOf(EntityId owner) const {
        return !isPlayer() || mayReachBagsOf(act_, owner, sense_);
    }
    std::optional<Holding> unknownHolding(std::string_view name) const;
    ContainerId containerOfSlot(std::string_view name, std::string_view label) const;
    std::optional<Destination> slotIn(ContainerId id, std::string_view label) const;

    Act& act_;
    const World& world_;
    Sense sense_;
    const Bindings* bindings_;
};

}  // namespace satchel::core
