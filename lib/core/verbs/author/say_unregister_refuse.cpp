#include <array>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool say(Call& call) {
    Event said{.type = Event::Type::said, .text = call["text"].text};
    if (call.frame.bindings != nullptr && !call.act.actorIfAny()) {
        // The hook's entity is speaking after `despawn $self`, so it no longer exists.
        said.entity = call.frame.bindings->self;
        const EntityId viewer = call.act.log.viewer;
        said.isSeen = !call.world().exists(viewer) || call.world()[viewer].id == call.frame.bindings->actor;
        call.act.log.events.push_back(std::move(said));
    } else {
        call.act.emit(call.act.actor(), std::move(said));
    }
    return true;
}

bool retireItem(Act& act, ItemId item) {
    if (act.world[item].retired) {
        return act.refuse(Code::noChange, "{} is retired already", item);
    }
    Globals globals = act.world.globals();
    globals.retired.set(item.index(), Shared(act.world[item].asRetired()));
    act.world.setGlobals(std::move(globals));
    return true;
}

bool unregister(Call& call) {
    return retireItem(call.act, call.resolve.item(call["item"].text));
}

bool refuseOnPurpose(Call& call) {
    const std::string& reason = call["reason"].text;
    if (!isId(reason)) {
        fail(Code::badArgument, "a reason is a code such as too-weak, not {}", cite(reason));
    }
    call.act.outcome.customReason = reason;
    const Argument* text = call.find("text");
    return call.act.refuse(
        Code::custom, "{}",
        text != nullptr && !text->text.empty() ? text->text : "the scene refuses this as " + reason);
}

}  // namespace

std::span<const VerbRow> narrationVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"say TEXT",
         Audience::author,
         say,
         "Emits the event `said`.",
         "say The door creaks.",
         {.effect = VerbEffect::none}},
        {"unregister ITEM",
         Audience::author,
         unregister,
         "`unregister` retires an item from the catalog. Existing stacks remain, but show the item's id as "
         "their name and have no effect.",
         "unregister potion",
         {.effect = VerbEffect::disturbsABag}},
        {"refuse REASON [TEXT]",
         Audience::author,
         refuseOnPurpose,
         "`refuse` is always refused, with REASON as the code and TEXT as the message. In a hook, it also "
         "refuses the step that triggered the hook.",
         "refuse too-weak Come back later.",
         {.effect = VerbEffect::refuses}},
    });
    return rows;
}

}  // namespace satchel::core
