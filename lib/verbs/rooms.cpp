#include "room/scripted_room.hpp"
#include "session/call.hpp"
#include "session/guests.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

ScriptedRoom& roomOf(Call& call) {
    std::shared_ptr<ScriptedRoom>& rehearsal = call.session().rehearsal;
    rehearsal = rehearsal ? rehearsal : std::make_shared<ScriptedRoom>();
    return *rehearsal;
}

const std::string& playerName(Call& call) {
    const std::string& name = call["name"].text;
    if (!call.world().hasGuest(name)) {
        fail(Code::unknownEntity, "no player {} is in the room; `join` adds one", cite(name));
    }
    return name;
}

bool join(Call& call) {
    admitPlayer(call.act, call.session(), call["name"].text);
    call.runner.isFinished = true;
    roomOf(call).greet(call.world());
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
    return roomOf(call).send(call.act, name, call.step.inner);
}

bool sync(Call& call) {
    const Value messages = roomOf(call).sync(call.runner);
    call.runner.isFinished = true;
    return call.answer(messages, messagesText(messages));
}

bool view(Call& call) {
    return call.answer(roomOf(call).view(call.world(), playerName(call)));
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
