#include "base/numbers.hpp"
#include "commands/commands.hpp"
#include "fuzzer/fuzzer.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "language/condition_parser.hpp"
#include "scenario/script_run.hpp"
#include "solver/seeds.hpp"

namespace satchel::core::cli {
namespace {

Condition conditionFrom(Session& session, const std::string& text, std::string_view option) {
    try {
        Condition condition = parseCondition(text);
        session.checkNames(condition);
        return condition;
    } catch (const StepError& error) {
        throw UsageError(formatted("{}: {}", option, error.what()));
    }
}

std::string whyItStopped(const Solution& solution, const SolverOptions& limits) {
    if (solution.limit == Solution::StopReason::untriedSteps) {
        return solution.obstacle;
    }
    const std::string limit =
        solution.limit == Solution::StopReason::time
            ? formatted("time; raise --timeout, now {}", formatNumber(limits.time->count()))
            : formatted("states; raise --max-states, now {}", limits.states);
    return "the search hit its limit of " + limit +
           (solution.obstacle.empty() ? "" : ". It could not prune because of this: " + solution.obstacle);
}

void printScript(const Words& steps, const SceneOptions& scene) {
    for (const std::string& step : steps) {
        print((scene.actor.empty() ? "" : "as " + inQuotes(scene.actor) + ' ') + step + '\n');
    }
}

}  // namespace

Exit solveScene(const SolveOptions& options) {
    Environment environment = openEnvironment(options.scene);
    Session& session = environment.session();
    if (options.goal.empty() && !session.settings().goal) {
        throw UsageError("the scene has no `goal`; give one with --goal, as in --goal \"has key\"");
    }
    if (!runOwnScriptForAPlayer(environment)) {
        return Exit::badInput;
    }
    const Condition goal = options.goal.empty() ? *session.settings().goal->form
                                                : conditionFrom(session, options.goal, "--goal");
    Progress progress;
    SolverOptions limits;
    limits.states = options.maxStates.value_or(limits.states);
    if (options.timeout || options.maxStates) {
        limits.time =
            options.timeout ? std::optional(std::chrono::duration<double>(*options.timeout)) : std::nullopt;
    }
    limits.onProgress = [&](std::size_t states, std::size_t depth) {
        progress.show(formatted("{} states, plans of {} steps", states, depth));
    };
    const Solution solution = solveForThisSeed(session, session.player(), goal, limits);
    progress.clear();

    if (options.format == Format::text) {
        printScript(solution.plan, options.scene);
    } else {
        print(formatData(solution.toValue(), options.format));
    }
    if (solution.status == Solution::Status::impossible) {
        complain(formatted(
            "satchel: impossible: no sequence of steps reaches {}{}", cite(goal.text),
            solution.seed ? formatted(" with the seed {}; other rolls of loot might", *solution.seed) : ""));
        return Exit::checkFailed;
    }

    if (solution.status == Solution::Status::unknown) {
        complain("satchel: unknown: " + whyItStopped(solution, limits));
        return Exit::gaveUp;
    }
    if (!solution.isProvedShortest) {
        complain("satchel: this plan works, but a shorter one is not ruled out: " +
                 whyItStopped(solution, limits));
    }
    return Exit::fine;
}

Exit fuzzScene(const FuzzOptions& options) {
    Environment environment = openEnvironment(options.scene);
    if (!runOwnScriptForAPlayer(environment)) {
        return Exit::badInput;
    }
    Progress progress;
    FuzzRequest request{options.seed, options.steps, {}, [&](std::size_t played) {
                            progress.showBar(played, options.steps);
                        }};
    for (const std::string& invariant : options.invariants) {
        request.invariants.push_back(conditionFrom(environment.session(), invariant, "--invariant"));
    }
    const std::optional<FuzzFailure> failure = fuzz(environment.session(), request);
    progress.clear();
    if (!failure) {
        print(formatted("# {} steps with seed {} broke no invariant\n", options.steps, options.seed));
        return Exit::fine;
    }
    complain(formatted("satchel: with seed {}, {}", options.seed, failure->what));
    printScript(failure->script, options.scene);
    return Exit::checkFailed;
}

}  // namespace satchel::core::cli
