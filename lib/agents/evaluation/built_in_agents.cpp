#include "evaluation/built_in_agents.hpp"

#include "base/keyed_dice.hpp"
#include "evaluation/greedy_agent.hpp"
#include "session/trials.hpp"
#include "solver/solver.hpp"

namespace satchel::core {
namespace {

constexpr const char* givingUp = "give-up";

AgentAnswer pickAtRandom(Environment& environment, const PlayId& play) {
    Session& session = environment.session();
    const Words actions = legalActions(session, session.player());
    KeyedDice dice(formatted("{} {}{}", play.task, session.progress.steps,
                             play.repeat > 1 ? formatted(" {}", play.repeat) : ""));
    return {actions.empty() ? "wait 1" : dice.pick(actions)};
}

Agent greedyAgent() {
    return [greedy = GreedyAgent()](Environment& environment, const PlayId& /*play*/) mutable {
        if (environment.session().progress.steps == 0) {
            greedy = {};
        }
        return AgentAnswer{greedy.nextStep(environment.session())};
    };
}

class Oracle {
public:
    AgentAnswer operator()(Environment& environment, const PlayId& /*play*/) {
        Session& session = environment.session();
        if (session.progress.steps == 0) {
            plan_ = planFor(session);
            next_ = 0;
        }
        return {next_ < plan_.size() ? plan_[next_++] : givingUp};
    }

private:
    static Words planFor(Session& session) {
        const TaskSettings& task = *session.settings().task;
        if (task.impossible || !task.plan.empty()) {
            return task.plan;
        }
        // Only a step can win, even where the goal holds from the start.
        return session.isGoalReached() ? Words{"look"}
                                       : solve(session, session.player(), *session.settings().goal->form,
                                               {.time = {}, .onProgress = session.onSearchProgress})
                                             .plan;
    }

    Words plan_;
    std::size_t next_ = 0;
};

}  // namespace

Agent builtInAgent(std::string_view name) {
    return name == "random"   ? Agent(pickAtRandom)
           : name == "oracle" ? Agent(Oracle())
           : name == "greedy" ? greedyAgent()
                              : Agent();
}

}  // namespace satchel::core
