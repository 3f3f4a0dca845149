#include "briefing/agent_verbs.hpp"

#include "briefing/details.hpp"
#include "session/call.hpp"
#include "session/session.hpp"

namespace satchel::core {
namespace {

void requireNoHook(const Call& call) {
    if (call.frame.bindings != nullptr) {
        fail(Code::notAllowed, "a hook may not use {}", call.step.verb->name);
    }
}

bool details(Call& call) {
    requireNoHook(call);
    const Nodes nodes = detailsOf(call.session(), call.act.actor());
    return call.answer(toValue(nodes), toText(nodes));
}

bool giveUp(Call& call) {
    requireNoHook(call);
    if (!call.session().settings().task || call.act.actorIfAny() != call.session().player()) {
        return call.act.refuse(Code::noEffect, "there is no task to give up");
    }
    call.act.log.hasGivenUp = true;
    return true;
}

}  // namespace

std::array<VerbGroup, 2> agentVerbs() {
    static constexpr auto questions = std::to_array<VerbRow>({
        {"details",
         Audience::question,
         details,
         "`details` returns the same tree as `tree`, plus the task, what each item does, the recipes and "
         "every action.",
         "details",
         {.effect = VerbEffect::none}},
    });
    static constexpr auto tasks = std::to_array<VerbRow>({
        {"give-up",
         Audience::question,
         giveUp,
         "Ends the task. That wins it if it is impossible.",
         "give-up",
         {.effect = VerbEffect::none}},
    });
    return {{{"Questions", questions}, {"Tasks", tasks}}};
}

}  // namespace satchel::core
