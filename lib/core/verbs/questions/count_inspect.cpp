#include <array>
#include <optional>
#include <span>

#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "view/inspection.hpp"
#include "view/result.hpp"

namespace satchel::core {
namespace {

bool countMatching(Call& call, bool givesNumber) {
    const std::optional<Wanted> wanted =
        call.either("item", "tag") == "tag"
            ? Wanted{.tag = call["tag"].text, .skipsUnidentified = call.isPlayers()}
            : call.resolve.wanted(call["item"].text);
    const auto holding = wanted ? call.holding("in", &Storage::carried) : std::nullopt;
    if (!holding) {
        return false;
    }
    const std::int64_t copies = countCopies(call.world(), holding->containers, *wanted);
    if (copies == 0 && call.find("item") != nullptr) {
        call.resolve.noteIfUnknown(call["item"].text);
    }
    call.act.outcome.value = givesNumber ? Value(copies) : Value(copies >= call.whole("count").value_or(1));
    return true;
}

bool count(Call& call) {
    return countMatching(call, true);
}

bool has(Call& call) {
    return countMatching(call, false);
}

bool hand(Call& call) {
    const World& world = call.world();
    const std::optional<SlotRef> slot = slotInHand(world, call.act.actor());
    return call.answer(slot && world[*slot]
                           ? describeStack(world, world.toRecord(world[*slot]), call.isPlayers())
                           : Value());
}

bool inspectHolding(Call& call) {
    const auto holding = call.holding("what", &Storage::pickup);
    if (holding && holding->containers.empty()) {
        return call.act.refuse(Code::noEffect, "{} has no container to inspect; look at it", holding->owner);
    }
    return holding &&
           call.answer(inspectContainers(
               call.world(), {holding->containers.begin(), holding->containers.end()}, call.isPlayers()));
}

bool inspect(Call& call) {
    const World& world = call.world();
    const Argument& what = call["what"];
    const StackName meaning(world, what.text, call.act.role);
    const bool isCarriedItem =
        meaning.isInCatalog() && call.act.actorIfAny() && meaning.firstOn(call.act.actor(), false);
    if (!call.resolve.isSlot(what) && !isCarriedItem && call.resolve.isHolding(what.text)) {
        return inspectHolding(call);
    }
    const auto slot = call.resolve.stack(what);
    if (slot && !world[*slot]) {
        return call.act.refuse(Code::emptySlot, "{} is empty", *slot);
    }
    return slot && call.answer(inspectStack(world, *slot, call.isPlayers()));
}

}  // namespace

std::span<const VerbRow> stackQuestionVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"count ITEM|tag=TAG [in CONTAINER]",
         Audience::question,
         count,
         "`count` returns how many copies the actor carries. Worn items and the contents of carried entities "
         "are not counted.",
         "count potion",
         {.effect = VerbEffect::onStacks}},
        {"has ITEM|tag=TAG [COUNT] [in CONTAINER]",
         Audience::question,
         has,
         "`has` returns whether the actor carries at least COUNT copies (by default 1).",
         "has potion",
         {.effect = VerbEffect::onStacks, .answersYesOrNo = true}},
        {"hand",
         Audience::question,
         hand,
         "The stack in hand, or null.",
         "hand",
         {.effect = VerbEffect::onStacks}},
        {"inspect STACK|CONTAINER",
         Audience::question,
         inspect,
         "`inspect` returns a stack with its size and definition, or a container with its `weight`, "
         "`maxWeight` and `revision`. The revision is the number of steps that have changed the container.",
         "inspect 0",
         {.effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
