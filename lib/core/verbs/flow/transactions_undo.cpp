#include <array>
#include <optional>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

/// Returns the timeline for a verb that moves through history. Such a verb triggers no hook and changes no
/// revision.
Timeline& steer(Call& call) {
    call.runner.isFinished = true;
    return call.session().timeline();
}

/// Commands queued for one state of the world must not run in another.
void dropQueuedCommands(Call& call) {
    if (const OwnedSentSteps& sent = call.session().sentSteps) {
        sent->clear();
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

}  // namespace

std::span<const VerbRow> historyVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"begin", Audience::flow, begin,
         "`begin` starts a transaction. A refusal or an error undoes the whole transaction, and every later "
         "step up to and including `commit` is refused with `aborted`.",
         "begin"},
        {"commit",
         Audience::flow,
         commit,
         "`commit` ends the transaction and keeps its changes.",
         "commit",
         {.ending = TransactionEnding::keeps}},
        {"rollback",
         Audience::flow,
         rollback,
         "Ends the transaction and undoes it.",
         "rollback",
         {.ending = TransactionEnding::undoes}},
        {"undo",
         Audience::flow,
         undo,
         "`undo` reverses the last step or transaction that changed anything. Up to 1,000 can be undone in a "
         "row.",
         "undo",
         {.needsHistory = true}},
        {"checkpoint NAME",
         Audience::flow,
         checkpoint,
         "`checkpoint` stores the world's state under a name, for use with `restore`.",
         "checkpoint camp",
         {.needsHistory = true}},
        {"restore NAME",
         Audience::flow,
         restore,
         "Returns to a checkpoint, any number of times and in any order.",
         "restore camp",
         {.needsHistory = true}},
        {"reset",
         Audience::flow,
         reset,
         "Returns to the scene as it was loaded.",
         "reset",
         {.needsHistory = true}},
        {"reload", Audience::flow, reload,
         "`reload` makes a save in memory, resets the scene, and then loads the save.", "reload"},
    });
    return rows;
}

}  // namespace satchel::core
