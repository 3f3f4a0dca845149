#include "rules/things.hpp"
#include "base/numbers.hpp"
#include "rules/looting.hpp"
#include "session/call.hpp"
#include "verbs/table.hpp"
#include "verbs/taking.hpp"

namespace satchel::core {
namespace {

bool put(Call& call) {
    const std::string_view keyword = call.either("in", "on");
    const auto holding = call.resolve.openHolding(call[keyword].text);
    const auto from = holding ? call.stack() : std::nullopt;
    return from &&
           putStack(call.act, *from, holding->owner, holding->containers, call.whole("count"), call.extent());
}

bool walk(Call& call) {
    if (call.either("x", "to") == "x") {
        const Point end = {roundToMillionths(call["x"].number), roundToMillionths(call["y"].number),
                           roundToMillionths(call["z"].number)};
        if (std::any_of(end.begin(), end.end(),
                        [](double coordinate) { return std::abs(coordinate) > limits::magnitude; })) {
            fail(Code::limit, "a position passes the limit of {}", limits::magnitude);
        }
        return walkTo(call.act, end);
    }
    const EntityId goal = call.entity("to");
    return goal && mayReach(call.act, goal, Sense::sight) &&
           walkTo(call.act, Point(call.world()[outermostHolder(call.world(), goal)].position));
}

bool open(Call& call) {
    const EntityId entity = call.entity();
    return entity && setOpen(call.act, entity, true);
}

bool close(Call& call) {
    const EntityId entity = call.entity();
    return entity && setOpen(call.act, entity, false);
}

bool go(Call& call) {
    return goThrough(call.act, call["what"].text);
}

bool hit(Call& call) {
    const EntityId entity = call.entity();
    return entity && hitEntity(call.act, entity);
}

constexpr auto thingRows = std::to_array<VerbRow>({
    {"take ENTITY|ITEM|SLOT [COUNT] [from ENTITY] [exact|partial]", Audience::player, takeNamed,
     "Picks up loot or a portable thing, or takes from a container in reach. What does not fit stays.",
     "take key from chest"},
    {"put STACK [COUNT] in|on ENTITY [exact|partial]", Audience::player, put,
     "Puts it into a container or onto a supporter.", "put potion 1 in chest"},
    {"walk X Y Z | to ENTITY", Audience::player, walk,
     "Moves in a straight line within the place, and takes what fits of the loot along the way.",
     "walk 4 0 0"},
    {"open ENTITY", Audience::player, open, "Opens a container or a door, unless it is locked.",
     "open chest"},
    {"close ENTITY", Audience::player, close, "Closes it.", "close chest"},
    {"go EXIT|PLACE", Audience::player, go,
     "Leaves by an exit of this place, whose door must be unlocked and open.", "go north"},
    {"hit ENTITY", Audience::player, hit, "Deals the actor's `damage` stat, or 1, to another living thing.",
     "hit rat"},
});

}  // namespace

std::span<const VerbRow> thingVerbs() {
    return thingRows;
}

}  // namespace satchel::core
