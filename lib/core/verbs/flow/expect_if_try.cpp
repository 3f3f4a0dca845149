#include <array>
#include <map>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool isSolvable(Call& call, const Condition& goal) {
    const Language::SolvableTest test = call.session().language().isSolvable;
    if (test == nullptr) {
        fail(Code::notAllowed, "`solvable` needs the solver, which this program does not have");
    }
    return test(call, goal);
}

bool expect(Call& call) {
    const Condition& condition = *call.step.condition;
    // Cache the solver's answers, because explaining a failure evaluates the condition again.
    std::map<const Condition*, bool> solved;
    const Judge::Solver solver = [&](const Condition& goal) {
        if (!solved.contains(&goal)) {
            solved.emplace(&goal, isSolvable(call, goal));
        }
        return solved.at(&goal);
    };
    Judge judge(call.act, call.session(), &solver);
    judge.checkNames(condition);
    return judge.holds(condition) || call.act.refuse(Code::expectFailed, "expected {}, but {}",
                                                     cite(condition.text), judge.explain(condition));
}

bool runIf(Call& call) {
    return !call.runner.holds(*call.step.condition, call.frame.actor) ||
           call.runner.run(*call.step.inner, call.act.outcome, call.frame);
}

bool attempt(Call& call) {
    try {
        if (call.step.innerError) {
            throw StepError(call.step.innerError->first);
        }
        return call.runner.run(*call.step.inner, call.act.outcome, call.frame);
    } catch (const StepError& error) {
        call.act.outcome.clear();
        return call.act.refuse(error.code(), "{}", std::string_view(error.what()));
    }
}

}  // namespace

std::span<const VerbRow> conditionVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"expect CONDITION",
         Audience::flow,
         expect,
         "Refused with `expect-failed` unless it holds; the run then exits 1.",
         "expect count potion == 3",
         {.isAssertion = true}},
        {"if CONDITION then STEP",
         Audience::author,
         runIf,
         "Runs the step if the condition holds, and is done either way.",
         "if health < 60 then use potion",
         {.effect = VerbEffect::none, .inner = InnerStep::run}},
        {"try STEP",
         Audience::flow,
         attempt,
         "Turns the step's error into a refusal with that code, so that a scenario can expect it.",
         "try add potion 0",
         {.inner = InnerStep::runCatchingErrors}},
    });
    return rows;
}

}  // namespace satchel::core
