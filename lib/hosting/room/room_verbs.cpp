#include "room/room_verbs.hpp"

#include "room/scripted_room.hpp"
#include "session/call.hpp"
#include "session/guests.hpp"

namespace satchel::core {
namespace {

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
    ScriptedRoom::of(call.session()).greet(call.world());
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
    return ScriptedRoom::of(call.session()).send(call.act, name, call.step.inner);
}

bool sync(Call& call) {
    const Value messages = ScriptedRoom::of(call.session()).sync(call.runner);
    call.runner.isFinished = true;
    return call.answer(messages, messagesText(messages));
}

bool view(Call& call) {
    return call.answer(ScriptedRoom::of(call.session()).view(call.world(), playerName(call)));
}

}  // namespace

VerbGroup roomVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"join NAME", Audience::flow, join,
         "`join` adds a player to the room, as a copy of the scene's player with empty containers. If the "
         "room has a save for NAME, the save is applied.",
         "join ana"},
        {"leave NAME", Audience::flow, leave, "Removes the player. The room keeps the player's save.",
         "leave ana"},
        {"send NAME STEP",
         Audience::flow,
         send,
         "`send` queues a step for the player, to run at the next `sync`. `equip` and `unequip` are first "
         "checked against what the player's client knows.",
         "send ana take key",
         {.inner = InnerStep::queued}},
        {"sync", Audience::flow, sync,
         "`sync` runs the queued steps, and returns the messages that each player received.", "sync"},
        {"view NAME", Audience::flow, view,
         "`view` returns what the player's client knows, as a dump. It includes the hash of the state that "
         "all players share.",
         "view ana"},
    });
    return {"Rooms", rows};
}

}  // namespace satchel::core
