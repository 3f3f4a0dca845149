#include "solver/case_file.hpp"

#include "model/undoing.hpp"
#include "session/trials.hpp"
#include "solver/explorer.hpp"

namespace satchel::core {

void CaseFile::open() {
    relaxation = relax(session, actor, goal, [&] { budget.checkTime(); });
    isImpossible_ = !relaxation[relaxation.goal].isReachable;
}

const Survey& CaseFile::survey() {
    return survey_ ? *survey_ : survey_.emplace(session.world(), relaxation, actor, goal.condition);
}

const Focus& CaseFile::focus() {
    return focus_ ? *focus_ : focus_.emplace(session.world(), relaxation, survey());
}

std::size_t CaseFile::longestOfUse() const {
    return hasPlan() ? steps_ - 1 : anyLength;
}

void CaseFile::raiseBound(std::size_t steps, bool areAllHelpful) {
    bound_ = std::max(bound_, steps);
    leastHelpful = std::max(leastHelpful, areAllHelpful ? steps : 0);
}

std::optional<std::size_t> CaseFile::stepsOf(const Words& plan) {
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

void CaseFile::offer(const Words& steps) {
    const Words plan = withWaitsJoined(steps);
    if (const std::optional<std::size_t> length = stepsOf(plan); length && *length <= longestOfUse()) {
        plan_ = plan;
        steps_ = *length;
    }
}

void CaseFile::dropNeedlessSteps() {
    constexpr std::size_t longestWorthIt = 300;
    for (std::size_t index = hasPlan() && plan_->size() <= longestWorthIt ? plan_->size() : 0;
         index > 0 && !isSettled(); --index) {
        Words shorter = *plan_;
        index = std::min(index, shorter.size());
        shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index) - 1);
        offer(shorter);
        // Some are needless only together, as a way there and back is.
        if (plan_->size() > shorter.size() && index > 1) {
            shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index) - 2);
            offer(shorter);
        }
    }
}

void CaseFile::offerToFollow(std::span<const Intent> intents, std::size_t detourStates) {
    const std::size_t before = longestOfUse();
    const auto attempt = [&](Fidelity fidelity, bool makesDetours) {
        if (isSettled()) {
            return;
        }
        const std::optional<Detours> detours =
            makesDetours ? std::optional(Detours{survey(), focus(), detourStates}) : std::nullopt;
        if (const std::optional<Words> plan =
                follow(session, actor, intents,
                       {[&] { return isAtGoal(); }, fidelity, detours ? &*detours : nullptr}, budget)) {
            offer(*plan);
        }
    };
    attempt(Fidelity::plain, false);
    attempt(Fidelity::exact, false);
    if (longestOfUse() == before) {
        attempt(Fidelity::exact, true);
    }
    if (longestOfUse() != before) {
        dropNeedlessSteps();
    }
}

Solution CaseFile::close(Solution::Limit limit) const {
    if (isImpossible_) {
        return {
            .status = Solution::Status::impossible, .holdsWithLess = isCounting_, .states = budget.spent()};
    }
    Solution solution{hasPlan() ? Solution::Status::found : Solution::Status::unknown,
                      plan_.value_or(Words()), steps_, hasPlan() && steps_ <= bound_};
    if (!isSettled()) {
        solution.limit = gap.empty() ? limit : Solution::Limit::steps;
        solution.obstacle = !gap.empty() ? gap : survey_ ? survey_->obstacle : relaxation.unknown;
    }
    if (!isSettled() && solution.obstacle.empty() && survey_ && survey_->timingMatters) {
        solution.obstacle = "it matters just when a buff starts";
    }
    solution.states = budget.spent();
    return solution;
}

}  // namespace satchel::core
