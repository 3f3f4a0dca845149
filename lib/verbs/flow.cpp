#include "room/scripted_room.hpp"
#include "session/call.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

bool expect(Call& call) {
    const Condition& condition = *call.step.condition;
    Judge judge(call.act, call.session().lastStep());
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

/// For a verb that moves through history, and so sets off no hook and counts in no revision.
Timeline& steer(Call& call) {
    call.runner.isFinished = true;
    return call.session().timeline();
}

/// Commands that were sent to one state of the world are not run in another.
void dropQueuedCommands(Call& call) {
    if (call.session().rehearsal) {
        call.session().rehearsal->dropQueue();
    }
}

bool begin(Call& call) {
    steer(call).begin(call.world());
    return true;
}

bool commit(Call& call) {
    steer(call).commit(call.world());
    return true;
}

bool rollback(Call& call) {
    steer(call).cancel();
    call.session().rewindTo(call.session().timeline().transactionStart());
    return true;
}

bool undo(Call& call) {
    steer(call).requireNoTransaction("undo");
    const std::optional<Mark> start = call.session().timeline().takeLastStep();
    if (start) {
        call.session().rewindTo(*start);
    }
    return start || call.act.refuse(Code::noChange, "there is no step to undo");
}

bool checkpoint(Call& call) {
    steer(call).requireNoTransaction("checkpoint");
    call.session().timeline().checkpoints[call["name"].text] = call.world().checkpoint();
    return true;
}

bool restore(Call& call) {
    steer(call).requireNoTransaction("restore");
    const std::string& name = call["name"].text;
    const auto& checkpoints = call.session().timeline().checkpoints;
    if (!checkpoints.contains(name)) {
        fail(Code::badArgument, "there is no checkpoint {}{}", cite(name), didYouMean(name, checkpoints));
    }
    call.world().restore(checkpoints.at(name));
    dropQueuedCommands(call);
    return true;
}

bool reset(Call& call) {
    steer(call).requireNoTransaction("reset");
    call.session().reset();
    dropQueuedCommands(call);
    return true;
}

bool reload(Call& call) {
    steer(call).requireNoTransaction("reload");
    call.session().reload();
    return true;
}

constexpr auto flowRows = std::to_array<VerbRow>({
    {"expect CONDITION", Audience::flow, expect,
     "Refused with `expect-failed` unless it holds; the run then exits 1.", "expect count potion == 3"},
    {"if CONDITION then STEP", Audience::author, runIf,
     "Runs the step if the condition holds, and is done either way.", "if health < 60 then use potion"},
    {"try STEP", Audience::flow, attempt,
     "Turns the step's error into a refusal with that code, so that a scenario can expect it.",
     "try add potion 0"},
    {"begin", Audience::flow, begin,
     "Starts a transaction. A refusal or an error inside undoes it all, and each step up to and including "
     "`commit` is then refused with `aborted`.",
     "begin"},
    {"commit", Audience::flow, commit, "Ends the transaction and keeps it.", "commit"},
    {"rollback", Audience::flow, rollback, "Ends the transaction and undoes it.", "rollback"},
    {"undo", Audience::flow, undo,
     "Takes back the last step or transaction that changed anything, up to 1,000 deep.", "undo"},
    {"checkpoint NAME", Audience::flow, checkpoint, "Keeps the world under a name.", "checkpoint camp"},
    {"restore NAME", Audience::flow, restore,
     "Returns to a checkpoint, any number of times and in any order.", "restore camp"},
    {"reset", Audience::flow, reset, "Returns to the scene as it was loaded.", "reset"},
    {"reload", Audience::flow, reload, "Saves, resets and loads that save, in memory.", "reload"},
});

}  // namespace

std::span<const VerbRow> flowVerbs() {
    return flowRows;
}

}  // namespace satchel::core
