#pragma once

#include "audit/rival_loot.hpp"
#include "planning/backchaining_planner.hpp"
#include "planning/budget.hpp"
#include "session/session.hpp"
#include "solver/plan_refiner.hpp"

#include <map>
#include <set>

namespace satchel::core {

/// The items, recipes and places that play by the real rules has reached.
struct Witnessed {
    std::set<ItemId> had;
    std::set<ItemId> worn;
    std::set<RecipeId> crafted;
    std::set<EntityId> visited;
    bool hasReachedTheGoal = false;
};

/// Proves that items can be obtained or worn, recipes crafted and places reached, by playing plans. Each play
/// is a witness for everything that it achieves on the way.
class Witnesses {
public:
    /// `session` is the generous copy of `assumed`.
    Witnesses(Session& session, const Session& assumed, const Relaxation& relaxation, SearchBudget& budget);

    const Witnessed& seen() const { return seen_; }
    /// Plays plans from the BackchainingPlanner for every item and place, for the goal, and for what else is
    /// asked.
    void tryEverything(bool crafts, bool wears);
    /// Plays a plan that the solver has found, and records what it achieves. Returns false if the plan, with
    /// the items that the scene's conditions name, may depend on loot that no real roll gives together.
    bool watch(const Words& plan, const std::set<ItemId>& named);

private:
    /// A quantity to obtain or, without one, an action to run.
    struct Errand {
        QuantityId quantity;
        std::size_t action = 0;
    };
    struct Savepoint {
        Mark world;
        BackchainingPlanner::Savepoint planner;
        std::size_t rivals;
    };

    Savepoint savepoint() const { return {world_.mark(), planner_.savepoint(), rivals_.mark()}; }
    void rollBackTo(const Savepoint& savepoint);
    std::vector<Errand> listErrands(bool crafts, bool wears) const;
    bool isDone(const Errand& errand) const;
    /// The quantity to obtain first, or a null id if there is none.
    QuantityId prerequisiteOf(const Errand& errand) const;
    /// Plays each errand from the state in which its prerequisite has just been obtained. A long chain of
    /// recipes or rooms is thus played once, and not once for each link.
    void playInTurn(const std::vector<Errand>& errands);
    /// Plans and plays from the present state, which is kept only if all goes well.
    void advance(const Errand& errand);
    void advance(std::span<const Need> needs, std::span<const std::size_t> actions);
    bool usesNoRivals(const PlannedAction& planned);
    void tryWearingWithHelp();
    void look();
    /// The actions that may raise the stats that the item requires.
    std::vector<std::size_t> preparationsFor(ItemId item) const;

    Session& session_;
    World& world_;
    EntityId player_;
    const Relaxation& relaxation_;
    SearchBudget& budget_;
    BackchainingPlanner planner_;
    RivalLoot rivals_;
    Witnessed seen_;
    /// For each item that has been worn, the actions that led to wearing it. The action that equips the item
    /// is last.
    std::map<ItemId, std::vector<std::size_t>> dressings_;
    /// For each stat, the worn items that raise it (`boosters_`) and the action that raises it permanently
    /// (`tonics_`), each with the increase.
    std::map<std::string, std::multimap<double, ItemId, std::greater<>>> boosters_;
    std::map<std::string, std::pair<double, std::size_t>> tonics_;
};

}  // namespace satchel::core
