#pragma once

#include "audit/dead_ends/hoard.hpp"
#include "audit/dead_ends/tracking.hpp"

// An abstract state stands for all the real states that differ only by steps which can be undone, such as
// taking, dropping, opening and walking about. It has two parts:
// - The hoard has the items and coins that are tracked by count, wherever in reach they lie.
// - The scenery is a world with everything else that is tracked. What is not tracked is removed from it.

namespace satchel::core {

/// The places between which the player can go back and forth, in ascending order.
using Region = std::vector<EntityId>;

/// What a move has done to an abstract state.
struct AbstractChange {
    /// The gains and losses of everything that is not tracked exactly.
    Hoard amounts;
    /// False only if the move cannot have changed the scenery.
    bool mayTouchScenery = false;
};

/// Which of the items that are not tracked the player is given.
enum class Supplied : std::uint8_t { all, usableOnly };

/// A copy of a session in which abstract states are played by the real rules.
class AbstractWorld {
public:
    AbstractWorld(const Session& played, const Hazards& hazards, Tracking& tracking);

    Session& session() { return session_; }
    const Hoard& hoardAtStart() const { return hoardAtStart_; }
    /// Names something that the abstraction has met and does not cover. Empty if there has been nothing.
    const std::string& obstacle() const { return obstacle_; }
    void giveUp(const std::string& cause) { obstacle_ = obstacle_.empty() ? cause : obstacle_; }

    Region region();
    void standAt(EntityId place);
    /// Whether nothing depends on the entity's lock or life, so that the scenery keeps them as they start.
    bool isIgnored(EntityId entity) const { return ignored_.contains(entity); }
    /// Whether the place and all that is in it are ignored, and its exits stay in the region. Hooks and
    /// conditions cannot tell such places apart.
    bool isPlain(EntityId place, const Region& region) const;
    /// Whether it can matter that a copy lies in a container, from where steps can use it, and not on the
    /// ground.
    bool isWorthStashing(ItemId item) const;

    /// Gives the player the hoard, and plenty of whatever else real play might have, to do harm with.
    void supply(const Hoard& hoard, Supplied untracked);
    bool isSupply(ContainerId container) const { return container == supply_; }
    AbstractChange changeSince(Mark start) const;
    /// Returns the hoard after the change. An amount never falls below zero.
    Hoard applied(Hoard hoard, const Hoard& amounts) const;
    /// Whether every real state is at the goal, given what the move has put into the bag and the hoard's
    /// coins.
    bool isAtGoal(const Hoard& hoard);
    /// Takes back the supply, and all else that the player carries and that is not tracked exactly.
    void withdrawSupply();
    /// Brings the scenery to its normal form. What comes within reach joins the hoard.
    void settle(Hoard& hoard);
    /// Leaves the scenery as a real state that every real state of the abstract state can get to, or do
    /// better than. Calls `use` in that state, and then rolls back.
    void withConcreteState(const Hoard& hoard, const std::function<void()>& use);

private:
    void chooseWhatToIgnore();
    void addSupplyContainer();
    void setWallets(const Hoard& hoard, bool isSupplied);
    void setSupply(std::span<const Stack> stacks);
    bool isFreeToEmpty(ContainerId container, const Region& region);
    void tidyContainers(EntityId entity, const Region& region, Hoard& hoard);
    void tidyLying(EntityId entity, const Region& region, Hoard& hoard);
    void resetWhatDoesNotLast(EntityId id);
    void killWhatIsInTheWay(const Region& region);
    void addToHoard(Hoard& hoard, const Stack& stack) const;
    void restoreTheRealBag(std::vector<Stack>& carried);

    Session session_;
    World& world_;
    EntityId player_;
    const Hazards& hazards_;
    Tracking& tracking_;
    /// The state before anything was abstracted.
    WorldState real_;
    Shared<Catalog> realCatalog_;
    /// The real catalog, without the requirements of recipes that the hoard could meet.
    Shared<Catalog> lenientCatalog_;
    ContainerId supply_;
    Shared<ContainerRules> supplyRules_{ContainerRules()};
    /// The owners of the wallets that are not tracked exactly.
    std::vector<EntityId> wallets_;
    std::set<EntityId> ignored_;
    bool goalReadsThePlace_ = false;
    Hoard hoardAtStart_;
    std::string obstacle_;
};

}  // namespace satchel::core
