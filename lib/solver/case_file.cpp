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
    Trials trials(session, actor);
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

void CaseFile::offer(const Words& plan) {
    if (const std::optional<std::size_t> steps = stepsOf(plan); steps && *steps <= longestOfUse()) {
        plan_ = plan;
        steps_ = *steps;
    }
}

void CaseFile::dropNeedlessSteps() {
    constexpr std::size_t longestWorthIt = 300;
    for (std::size_t index = hasPlan() && plan_->size() <= longestWorthIt ? plan_->size() : 0;
         index > 0 && !isSettled(); --index) {
        Words shorter = *plan_;
        shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index) - 1);
        offer(shorter);
    }
}

void CaseFile::offerToFollow(std::span<const Intent> intents, std::size_t detourStates) {
    const std::size_t before = longestOfUse();
    const auto attempt = [&](Wording wording, bool makesDetours) {
        if (isSettled()) {
            return;
        }
        const std::optional<Detours> detours =
            makesDetours ? std::optional(Detours{survey(), focus(), detourStates}) : std::nullopt;
        if (const std::optional<Words> plan =
                follow(session, actor, intents,
                       {[&] { return isAtGoal(); }, wording, detours ? &*detours : nullptr}, budget)) {
            offer(*plan);
        }
    };
    attempt(Wording::plain, false);
    attempt(Wording::exact, false);
    if (longestOfUse() == before) {
        attempt(Wording::exact, true);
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
    solution.states = budget.spent();
    return solution;
}

}  // namespace satchel::core
