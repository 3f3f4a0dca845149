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
    /// The move's `item` stands for any stack of that item, and its `count` is the total number of copies. A
    /// drop without an item drops any useless stack.
    Move move = {};
    std::vector<ItemId> preferred = {};
    /// For a hit, whether to repeat the hit until the victim dies. For a move that opens or closes an entity,
    /// whether the entity must end up closed. Other moves ignore this flag.
    bool isFinal = false;
    /// A step as text. If it is not empty, it is played instead of `move`.
    std::string text = {};
};

std::vector<AbstractStep> abstractStepsOf(const Relaxation& relaxation, std::span<const PlannedAction> plan);

/// What the refiner needs to search for a detour: extra steps, such as drops, that make a step possible after
/// the real rules have refused it.
struct DetourOptions {
    const SceneFacts& facts;
    const RelevanceFilter& relevance;
    /// The number of states that the search for one detour may visit.
    std::size_t states;
};

enum class RefinedPlanDetail : std::uint8_t {
    /// The plan takes whole stacks and names no ingredients. Such a plan reads better and usually works.
    plain,
    /// The plan keeps the abstract steps' counts and ingredients.
    exact
};

struct RefineOptions {
    std::function<bool()> isDone;
    RefinedPlanDetail detail = RefinedPlanDetail::exact;
    const DetourOptions* detours = nullptr;
};

/// Plays the abstract steps by the real rules, and returns the real steps if `isDone` holds afterwards. It
/// leaves the world as it was.
std::optional<Words> refinePlan(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                                const RefineOptions& options, Budget& budget);

/// Plays the abstract steps by the real rules, and calls `afterEach` after each step. If a step is refused,
/// it drops stacks that no remaining step needs and tries again. Returns whether all the steps could be
/// played. The caller must roll the world back.
bool playAbstractSteps(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                       const std::function<void(const AbstractStep&)>& afterEach, Budget& budget);

}  // namespace satchel::core
