#pragma once

#include "planning/budget.hpp"
#include "planning/errand_planner.hpp"
#include "session/session.hpp"
#include "solver/follower.hpp"

#include <map>
#include <set>

namespace satchel::core {

/// What real play has been seen to do.
struct Seen {
    std::set<ItemId> had;
    std::set<ItemId> worn;
    std::set<RecipeId> crafted;
    std::set<EntityId> visited;
};

/// Shows that things can be got, crafted, worn and reached, by doing it. Each play counts for all that it
/// passes.
class Witnesses {
public:
    Witnesses(Session& session, const Relaxation& relaxation, Budget& budget);

    const Seen& seen() const { return seen_; }
    /// These try the quick plans.
    void tryHaving();
    void tryCrafting();
    void tryWearing();
    void tryVisiting();
    /// For a plan that the solver has found.
    void watch(const Words& plan);

private:
    /// The reachable ones, the dearest first, since those pass the most.
    std::vector<QuantityId> dearestFirst(Quantity::Kind kind) const;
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
    ErrandPlanner planner_;
    Seen seen_;
    /// For each item that has been worn: the actions that did it, its own last.
    std::map<ItemId, std::vector<std::size_t>> dressings_;
    /// By stat: those items of these that raise it, and the actions that raise it for good, each by so much.
    std::map<std::string, std::multimap<double, ItemId, std::greater<>>> boosters_;
    std::map<std::string, std::pair<double, std::size_t>> tonics_;
};

}  // namespace satchel::core
