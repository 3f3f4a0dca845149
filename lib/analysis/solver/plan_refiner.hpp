#pragma once

#include "planning/budget.hpp"
#include "planning/relaxed_plan.hpp"
#include "session/session.hpp"
#include "solver/relevance_filter.hpp"

#include <optional>

namespace satchel::core {

/// A step of a plan that was made for an easier game, such as the relaxation.
struct AbstractStep {
    /// The move's `item` stands for any stack of that item, and its `count` is the total number of copies. A
    /// drop without an item drops any useless stack.
    Move move = {};
    std::vector<ItemId> preferred = {};
    /// For a hit, this means to repeat the hit until the victim dies. For a lid, it means that the lid must
    /// end up closed.
    bool isFinal = false;
    /// A step as text. If it is not empty, it is played instead of `move`.
    std::string text = {};
};

std::vector<AbstractStep> abstractStepsOf(const Relaxation& relaxation, std::span<const PlannedAction> plan);

/// What the refiner needs to search for a detour round a step that the real rules refuse.
struct DetourOptions {
    const SceneFacts& facts;
    const RelevanceFilter& relevance;
    /// The number of states that the search for one detour may visit.
    std::size_t states;
};

enum class StepDetail : std::uint8_t {
    /// The plan takes whole stacks and names no ingredients. Such a plan reads better and usually works.
    plain,
    /// The plan keeps the abstract steps' counts and ingredients.
    exact
};

struct RefineOptions {
    std::function<bool()> isDone;
    StepDetail detail = StepDetail::exact;
    const DetourOptions* detours = nullptr;
};

/// Plays the abstract steps by the real rules, and returns the real steps if `isDone` holds afterwards. It
/// leaves the world as it was.
std::optional<Words> refinePlan(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                                const RefineOptions& options, Budget& budget);

/// Plays the abstract steps by the real rules, dropping what is in the way, and calls `afterEach` after each.
/// Returns whether all of them could be played. The caller rolls the world back.
bool playAbstractSteps(Session& session, EntityId actor, std::span<const AbstractStep> abstractSteps,
                       const std::function<void(const AbstractStep&)>& afterEach, Budget& budget);

}  // namespace satchel::core
