#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

/// Without an index, clears the selection.
bool selectSlot(Act& act, ContainerId container, std::optional<int> index) {
    const Container& chosen = act.world[container];
    if (act.isBound && chosen.owner != act.actor()) {
        return act.refuse(Code::notYours, "only {} can select there", chosen.owner);
    }
    if (!chosen.hasSelection) {
        return act.refuse(Code::noEffect, "{} has no active slot; only a container with `active` has",
                          container);
    }
    ContainerState state = chosen.state;
    state.selected = !index            ? ContainerState::nothingSelected
                     : chosen.isGrid() ? chosen.footprint(*index).id
                                       : *index;
    if (state != chosen.state) {
        act.world.setState(container, state);
    }
    return true;
}

bool select(Call& call) {
    const std::string_view name = call["slot"].text;
    if (name != "none" && !name.ends_with(":none")) {
        const auto slot = call.resolve.stack(call["slot"]);
        return slot && selectSlot(call.act, slot->container, slot->index);
    }
    const auto holding = call.resolve.openHolding(name == "none" ? "hand" : name.substr(0, name.rfind(':')));
    return holding && std::all_of(holding->containers.begin(), holding->containers.end(),
                                  [&](ContainerId container) { return selectSlot(call.act, container, {}); });
}

void offerSelections(Offers& offers) {
    for (const ContainerId container : offers.storage().carried) {
        if (offers.world[container].hasSelection) {
            offers.offerEach(offers.stacksIn(std::span(&container, 1)), {});
            offers.offer({.stack = {container, Move::noSlot}});
        }
    }
}

/// Also offers the slots that `actions` omits: empty slots, and stacks identical to an earlier stack.
void offerEverySlot(Offers& offers) {
    for (const ContainerId container : offers.storage().carried) {
        for (int index = 0; offers.world[container].hasSelection && index < offers.world[container].size();
             ++index) {
            if (offers.world[container][index] || !offers.world[container].isGrid()) {
                offers.offer({.stack = {container, index}});
            }
        }
    }
}

constexpr MoveKind selectMove = {
    .turn = 160,
    .purpose = Purpose::arranges,
    .offer = offerSelections,
    .offerVariants = offerEverySlot,
    .rule =
        [](Act& act, const Move& move) {
            return selectSlot(
                act, move.stack.container,
                move.stack.index == Move::noSlot ? std::nullopt : std::optional(move.stack.index));
        },
    .words = [](const Phrasing& say, std::string& out,
                const Move& move) { say.appendSlot(out += "select ", move.stack); },
};

}  // namespace

std::span<const VerbRow> selectVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"select SLOT",
         Audience::player,
         select,
         "`select` makes the slot its container's active slot, so the item there is in hand. "
         "`CONTAINER:none` clears the selection.",
         "select hotbar:1",
         {.move = &selectMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
