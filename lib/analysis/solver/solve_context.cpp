#include "solver/solve_context.hpp"

#include "model/undoing.hpp"
#include "session/trials.hpp"
#include "solver/explorer.hpp"

#include <stdexcept>

namespace satchel::core {

void SolveContext::buildRelaxation() {
    relaxation = relax(session, actor, goal, [&] { budget.checkTime(); });
    if (!relaxation[relaxation.goal].isReachable) {
        proveImpossible();
    }
}

const SceneAnalysis& SolveContext::facts() {
    return facts_ ? *facts_ : facts_.emplace(session.world(), relaxation, actor, goal.condition);
}

const RelevanceFilter& SolveContext::relevance() {
    return relevance_ ? *relevance_ : relevance_.emplace(session.world(), relaxation, facts());
}

std::size_t SolveContext::maxUsefulLength() const {
    return hasPlan() ? steps_ - 1 : anyLength;
}

void SolveContext::requirePermission(AllowedProofs proof) const {
    if (stage_.mayProve != proof && stage_.mayProve != AllowedProofs::both) {
        throw std::logic_error("the solver's stage '" + std::string(stage_.name) + "' may not prove " +
                               (proof == AllowedProofs::lowerBound ? "a lower bound" : "a goal impossible"));
    }
}

void SolveContext::proveImpossible() {
    requirePermission(AllowedProofs::impossibility);
    isImpossible_ = !hasPlan();
    holdsWithLess_ = stage_.space == SearchedGame::relaxed;
}

void SolveContext::raiseBound(std::size_t steps, bool areAllHelpful) {
    requirePermission(AllowedProofs::lowerBound);
    bound_ = std::max(bound_, steps);
    leastHelpful_ = std::max(leastHelpful_, areAllHelpful ? steps : 0);
}

std::optional<std::size_t> SolveContext::stepsOf(const Words& plan) {
    const Undoing undoing(session.world());
    Trials trials(session, actor, [&] { budget.checkTime(); });
    std::size_t steps = 0;
    for (const std::string& step : plan) {
        budget.checkTime();
        if (!trials.playText(step)) {
            return std::nullopt;
        }
        steps += static_cast<std::size_t>(trials.log().turns);
    }
    return isAtGoal() ? std::optional(steps) : std::nullopt;
}

void SolveContext::offer(const Words& steps) {
    const Words plan = withWaitsJoined(steps);
    if (const std::optional<std::size_t> length = stepsOf(plan); length && *length <= maxUsefulLength()) {
        plan_ = plan;
        steps_ = *length;
    }
}

void SolveContext::dropNeedlessSteps() {
    constexpr std::size_t longestWorthIt = 300;
    for (std::size_t index = hasPlan() && plan_->size() <= longestWorthIt ? plan_->size() : 0;
         index > 0 && !isSettled(); --index) {
        Words shorter = *plan_;
        index = std::min(index, shorter.size());
        shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index) - 1);
        offer(shorter);
        // If removing this step alone did not give a better plan, try removing the previous step too. Some
        // steps can be removed only as a pair, such as a trip to a place and the trip back.
        if (plan_->size() > shorter.size() && index > 1) {
            shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index) - 2);
            offer(shorter);
        }
    }
}

void SolveContext::refineAndOffer(std::span<const AbstractStep> abstractSteps, std::size_t detourStates) {
    const std::size_t before = maxUsefulLength();
    const auto attempt = [&](RefinementMode mode, bool makesDetours) {
        if (isSettled()) {
            return;
        }
        const std::optional<DetourSearchInputs> detours =
            makesDetours ? std::optional(DetourSearchInputs{facts(), relevance(), detourStates})
                         : std::nullopt;
        if (const std::optional<Words> plan =
                refinePlan(session, actor, abstractSteps,
                           {[&] { return isAtGoal(); }, mode, detours ? &*detours : nullptr}, budget)) {
            offer(*plan);
        }
    };
    attempt(RefinementMode::plain, false);
    attempt(RefinementMode::exact, false);
    if (maxUsefulLength() == before) {
        attempt(RefinementMode::exact, true);
    }
    if (maxUsefulLength() != before) {
        dropNeedlessSteps();
    }
}

Solution SolveContext::close(Solution::StopReason limit) const {
    if (isImpossible_) {
        return {.status = Solution::Status::impossible,
                .holdsWithLess = holdsWithLess_,
                .states = budget.spent()};
    }
    Solution solution{hasPlan() ? Solution::Status::found : Solution::Status::unknown,
                      plan_.value_or(Words()), steps_, hasPlan() && steps_ <= bound_};
    if (!isSettled()) {
        solution.limit = gap.empty() ? limit : Solution::StopReason::untriedSteps;
        solution.obstacle = !gap.empty() ? gap : facts_ ? facts_->obstacle : relaxation.unknown;
    }
    if (!isSettled() && solution.obstacle.empty() && facts_ && facts_->timingMatters) {
        solution.obstacle = "it matters just when a buff starts";
    }
    solution.states = budget.spent();
    return solution;
}

}  // namespace satchel::core
