#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "session/session.hpp"
#include "solver/relevance_filter.hpp"

#include <optional>

namespace satchel::core {

/// A step of a plan that was found under simplified rules, such as the relaxation or the game with enlarged
/// bags. `refinePlan` turns such steps into steps that the real rules accept.
struct AbstractStep {
    /// The move names an `item` instead of a slot, and any stack of that item will do. The move's `count` is
    /// the total number of copies, which may come from several stacks. A drop that names no item means "drop
    /// any stack that the rest of the plan does not need".
    Move move = {};
    /// For a craft, the ingredients to use first, in order.
    std::vector<ItemId> preferred = {};
    /// For a hit, true means that the hit is repeated until the victim dies.
    bool repeatsUntilDead = false;
    /// For a move that opens or closes an entity, true means "close" and false means "open".
    bool closes = false;
    /// If this string is not empty, it is the text of a step, and that step is played instead of `move`.
    std::string text = {};
};

std::vector<AbstractStep> abstractStepsOf(const Relaxation& relaxation, std::span<const PlannedAction> plan);

/// The inputs of the search for a detour. When the real rules refuse a step, a detour is a list of extra
/// steps that make the refused step possible, such as dropping a stack to make room for a `take`.
struct DetourSearchInputs {
    const SceneAnalysis& facts;
    const RelevanceFilter& relevance;
    /// The number of states that the search for one detour may visit.
    std::size_t states;
};

/// One search for a detour (extra steps that make a refused step possible) may visit
/// `SolverOptions::states / detourDivisor` states.
inline constexpr std::size_t detourDivisor = 100;

/// An option of `refinePlan`: how closely the real steps must follow the abstract steps.
enum class RefinementMode : std::uint8_t {
    /// Each `take` takes a whole stack, and each `craft` leaves the choice of ingredients to the game. Such a
    /// plan is easier to read, and usually works.
    plain,
    /// The real steps keep the counts and the choices of ingredients that the abstract steps have.
    exact
};

struct PlanRefinerOptions {
    std::function<bool()> isDone;
    RefinementMode mode = RefinementMode::exact;
    const DetourSearchInputs* detours = nullptr;
};

/// Plays the abstract steps by the real rules. Returns the real steps that were played if they make
/// `options.isDone` true, and returns nothing otherwise. The world is left unchanged.
std::optional<Words> refinePlan(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                                const PlanRefinerOptions& options, SearchBudget& budget);

/// Plays the abstract steps by the real rules, and calls `afterEach` after each step. If a step is refused,
/// the player drops stacks that no remaining step needs, and tries the step again. Returns true if all the
/// steps could be played. The caller must roll the world back.
bool playAbstractSteps(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                       const std::function<void(const AbstractStep&)>& afterEach, SearchBudget& budget);

}  // namespace satchel::core
