#include "solver/solver_verbs.hpp"

#include "session/call.hpp"
#include "solver/seeds.hpp"

namespace satchel::core {
namespace {

bool solveFor(Call& call) {
    Judge(call.act, call.session()).checkNames(*call.step.condition);
    return call.answer(solveForThisSeed(call.session(), call.act.actor(), *call.step.condition,
                                        {.onProgress = call.session().onSearchProgress})
                           .toValue());
}

}  // namespace

VerbGroup solverVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"solve CONDITION", Audience::flow, solveFor,
         "`solve` searches for a shortest plan that makes the condition true. It returns `{status, plan}`, "
         "where `status` is `found`, `impossible` or `unknown`.",
         "solve has key"},
    });
    return {"Questions", rows};
}

bool isSolvableBySearch(Call& call, const Condition& goal) {
    const Solution solution = solve(call.session(), call.act.actor(), goal,
                                    {.onProgress = call.session().onSearchProgress, .wantsShortest = false});
    if (solution.status == Solution::Status::unknown) {
        fail(Code::limit, "the solver could not tell within its limits whether {} can be reached",
             cite(goal.text));
    }
    return solution.status == Solution::Status::found;
}

}  // namespace satchel::core
