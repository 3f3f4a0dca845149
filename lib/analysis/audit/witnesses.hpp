#pragma once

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
};

/// Proves that items can be obtained or worn, recipes crafted and places reached, by playing plans. Each play
/// is a witness for everything that it achieves on the way.
class Witnesses {
public:
    Witnesses(Session& session, const Relaxation& relaxation, Budget& budget);

    const Witnessed& seen() const { return seen_; }
    /// These four play plans from the BackchainingPlanner.
    void tryHaving();
    void tryCrafting();
    void tryWearing();
    void tryVisiting();
    /// Plays a plan that the solver has found, and records what it achieves.
    void watch(const Words& plan);

private:
    /// Returns the reachable quantities of this kind, costliest first, because their plans achieve the most
    /// on the way.
    std::vector<QuantityId> costliestFirst(Quantity::Kind kind) const;
    void attempt(std::span<const Need> needs, std::span<const std::size_t> actions,
                 const std::function<bool()>& isDone);
    void look();
    /// The actions that may raise the stats that the item requires.
    std::vector<std::size_t> preparationsFor(ItemId item) const;

    Session& session_;
    World& world_;
    EntityId player_;
    const Relaxation& relaxation_;
    Budget& budget_;
    BackchainingPlanner planner_;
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
