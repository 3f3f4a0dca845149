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
    /// The stacks that the name means. It views the name.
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

    /// Where the copy is that a hook's `$item` stands for. Nowhere if the name is another, if the copy is
    /// gone, or if `holder` does not have it.
    Spot hookCopy(const Name& name, const Name* holder = nullptr) const;

    void noteChoice(const Name& name, SlotRef slot) const {
        const std::string_view first = act_.choices[0].name;
        act_.choices[first.empty() || first == name.text ? 0 : 1] = {name.text, slot};
    }

    [[nodiscard]] bool refuseNoStack(std::string_view name, std::string_view where) const;
    [[nodiscard]] bool refuseNotHere(std::string_view name) const;

private:
    bool isPlayer() const { return act_.role == Role::player; }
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
