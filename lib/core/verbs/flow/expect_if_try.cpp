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
         "`expect` is refused with `expect-failed` if the condition is false. The script continues, but the "
         "run ends with exit status 1.",
         "expect count potion == 3",
         {.isAssertion = true}},
        {"if CONDITION then STEP",
         Audience::author,
         runIf,
         "`if` runs the step when the condition is true, and has that step's outcome. Otherwise `if` "
         "succeeds and does nothing.",
         "if health < 60 then use potion",
         {.effect = VerbEffect::none, .inner = InnerStep::run}},
        {"try STEP",
         Audience::flow,
         attempt,
         "`try` runs the step, and turns an error into a refusal with the same code. A scenario can then "
         "check for that code with `expect`.",
         "try add potion 0",
         {.inner = InnerStep::runCatchingErrors}},
    });
    return rows;
}

}  // namespace satchel::core
