#include "room/rehearsal.hpp"
#include "script/call.hpp"
#include "script/guests.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

Rehearsal& rehearsalOf(Call& call) {
    std::shared_ptr<Rehearsal>& rehearsal = call.session().rehearsal;
    rehearsal = rehearsal ? rehearsal : std::make_shared<Rehearsal>();
    return *rehearsal;
}

const std::string& playerName(Call& call) {
    const std::string& name = call["name"].text;
    if (!call.world().hasGuest(name)) {
        fail(Code::unknownEntity, "no player {} is in the room; join her first", cite(name));
    }
    return name;
}

bool join(Call& call) {
    admitPlayer(call.act, call.session(), call["name"].text);
    call.runner.isFinished = true;
    rehearsalOf(call).greet(call.world());
    return true;
}

bool leave(Call& call) {
    dismissPlayer(call.act, call.session(), playerName(call));
    call.runner.isFinished = true;
    return true;
}

bool send(Call& call) {
    const std::string& name = playerName(call);
    checkCommand(*call.step.inner);
    return rehearsalOf(call).send(call.act, name, call.step.inner);
}

bool sync(Call& call) {
    const Value messages = rehearsalOf(call).sync(call.runner);
    call.runner.isFinished = true;
    return call.answer(messages, messagesText(messages));
}

bool view(Call& call) {
    return call.answer(rehearsalOf(call).view(call.world(), playerName(call)));
}

constexpr auto roomRows = std::to_array<VerbRow>({
    {"join NAME", Audience::flow, join,
     "Adds a player: a copy of the scene's, with empty containers, and then her save if she has one.",
     "join ana"},
    {"leave NAME", Audience::flow, leave, "Removes her; the room keeps her save.", "leave ana"},
    {"send NAME STEP", Audience::flow, send,
     "Queues a player step of hers. `equip` and `unequip` are first checked against her mirror.",
     "send ana take key"},
    {"sync", Audience::flow, sync, "Runs the queue, and gives the messages that each player got.", "sync"},
    {"view NAME", Audience::flow, view, "Her mirror as a dump, with the public hash.", "view ana"},
});

}  // namespace

std::span<const VerbRow> roomVerbs() {
    return roomRows;
}

}  // namespace satchel::core
