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

/// Finds what a step's names mean. Where one gives nothing, the act has been refused. A name that means
/// nothing at all is an author's error, and a player's refusal, so that the player learns nothing from it.
class Resolver {
public:
    enum class Preference : std::uint8_t {
        carried,
        worn,
        /// Passes over a stack whose gems or contents would be destroyed, if another serves.
        expendable,
    };

    Resolver(Act& act, Sense sense, const Bindings* bindings = nullptr)
        : act_(act), world_(act.world), sense_(sense), bindings_(bindings) {}

    /// The one item of that id or name. Throws the error `unknown-item`.
    ItemId item(std::string_view name) const;
    /// The same for an ingredient to prefer. A player is refused one that the player does not know of.
    ItemId ingredient(std::string_view name) const;
    /// Whether the name is that of an item or a stand-in; for a player, of one that the player knows of.
    bool isKnownItem(std::string_view name) const;
    /// `; did you mean "potion"?` if the actor sees an item of nearly that name, else nothing.
    std::string suggestItemInSight(std::string_view name) const;
    /// The stacks that the name means, which for a player may be none. It views the name.
    std::optional<Wanted> wanted(std::string_view name) const;
    RecipeId recipe(std::string_view name) const;
    LootTableId lootTable(std::string_view name) const;

    EntityId entity(std::string_view name) const;
    std::optional<Holding> holding(std::string_view name) const;
    /// As `holding`, and the actor has access to all of it.
    std::optional<Holding> openHolding(std::string_view name) const;
    /// Whether the name is that of a container, an order or an entity.
    bool isHolding(std::string_view name) const;

    bool isSlot(const Name& name) const;
    std::optional<Destination> slot(const Name& name) const;
    /// As `slot`, but where the actor's inventory is no grid, a bare cell or stack id is in the grid of
    /// `near`.
    std::optional<Destination> slotNear(const Name& name, SlotRef near) const;
    /// For a cell, the slot of the stack that covers it.
    std::optional<SlotRef> stackAt(const Destination& destination) const;
    /// A slot, which may be empty, or the first stack of that name.
    std::optional<SlotRef> stack(const Name& name, Preference preference = Preference::carried) const;

    /// The entities of that name that the actor knows of; those in sight if there are any.
    std::vector<EntityId> entitiesNamed(std::string_view name) const;
    /// The first of those that passes the test.
    EntityId firstEntityNamed(std::string_view name, const EntityTest& test) const;

    /// Whether the name is the `$item` of a hook that is about particular copies.
    bool meansHookCopies(const Name& name) const {
        return name.isHookCopy && !bindings_->copies.portions.empty();
    }
    /// Where those copies are. It leaves out the ones that are gone, or that `holder` does not have.
    std::vector<Portion> hookCopies(const Name& name, const Name* holder = nullptr) const;
    /// The spot of the last of them, or nowhere.
    Spot hookCopy(const Name& name, const Name* holder = nullptr) const;
    /// Refuses a copy that lies on the ground.
    [[nodiscard]] bool isInASlot(Spot spot) const;

    void noteChoice(const Name& name, SlotRef slot) const {
        const std::string_view first = act_.choices[0].name;
        act_.choices[first.empty() || first == name.text ? 0 : 1] = {name.text, slot};
    }

    /// For a question that found nothing: notes in the outcome if the player knows no item of that name.
    void noteIfUnknown(std::string_view name) const {
        act_.outcome.namesUnknownItem = isPlayer() && !isKnownItem(name);
    }

    [[nodiscard]] bool refuseNoStack(std::string_view name, std::string_view where) const;
    [[nodiscard]] bool refuseNotHere(std::string_view name) const;

private:
    bool isPlayer() const { return act_.role == Role::player; }
    ItemId onlyItem(std::span<const ItemId> items, std::string_view name) const;
    /// For a name with a colon, which may also be the id of an item that the player must not learn of.
    bool isSlotToPlayer(std::string_view name) const;
    std::optional<Holding> ownHolding(EntityId owner, std::string_view name) const;
    /// A player must not learn which bags lie behind what keeps the player out.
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
