#include <array>
#include <optional>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool rotateStack(Act& act, SlotRef slot) {
    const Container& container = act.world[slot.container];
    if (act.world[slot] && !container.isGrid()) {
        return act.refuse(Code::noEffect, "only a stack in a grid can be rotated, and {} is no grid",
                          slot.container);
    }
    return moveStack(act, slot, {.slot = slot, .isCell = true}, !container.footprint(slot.index).rotated);
}

/// A refusal about access outranks a missing source, so the destination is resolved even if the stack is not
/// found.
template <class Rule>
bool withStackAndSlot(Call& call, Rule rule) {
    const std::optional<SlotRef> from = call.stack();
    if (!from && isAboutAccess(call.act.outcome.code)) {
        return false;
    }
    const Argument* written = call.find("to");
    if (!from) {
        Outcome forSource = call.act.outcome;
        if (written == nullptr || call.resolve.slot(*written) || !isAboutAccess(call.act.outcome.code)) {
            call.act.outcome = std::move(forSource);
        }
        return false;
    }
    const std::optional<Destination> to =
        written != nullptr ? call.resolve.slotNear(*written, *from) : std::nullopt;
    return (to || written == nullptr) && rule(*from, to);
}

bool move(Call& call) {
    const std::optional<int> rotated = call.whole("rotated");
    return withStackAndSlot(call, [&](SlotRef from, std::optional<Destination> to) {
        return moveStack(call.act, from, *to, rotated ? std::optional(*rotated == 1) : std::nullopt);
    });
}

bool split(Call& call) {
    return withStackAndSlot(call, [&](SlotRef from, std::optional<Destination> to) {
        return splitStack(call.act, from, *call.whole("count"), to);
    });
}

bool merge(Call& call) {
    return withStackAndSlot(call, [&](SlotRef from, std::optional<Destination> to) {
        const std::optional<SlotRef> target = to->isCell ? call.resolve.stackAt(*to) : to->slot;
        return target && mergeStacks(call.act, from, *target);
    });
}

bool rotate(Call& call) {
    const auto slot = call.stack();
    return slot && rotateStack(call.act, *slot);
}

bool transfer(Call& call) {
    const auto to = call.holding("to", &Storage::pickup);
    return to && call.withCopies([&](SlotRef from, std::optional<int> count) {
        return carry(call.act, from, count.value_or(call.world()[from].count), to->containers,
                     call.extent() != Extent::partial);
    });
}

// Stored in a move's `option`, and says how to interpret the move's `host`.
enum class Aim : std::uint8_t { slot, cell, rotatedCell };

Aim aimOf(const Move& move) {
    return static_cast<Aim>(move.option);
}

Destination destinationOf(const Move& move) {
    return {move.host, aimOf(move) != Aim::slot};
}

/// Calls `visit(move, stack)` for each stack whose variants are wanted, paired with each slot or cell.
template <class Visit>
void forEachAim(Offers& offers, Visit visit) {
    std::vector<SlotRef> slots;
    for (const HeldStack& held : offers.own()) {
        if (!offers.varies(held)) {
            continue;
        }
        slots = slots.empty() ? offers.destinations() : std::move(slots);
        for (const SlotRef to : slots) {
            const auto aimAt = [&](Aim aim) {
                visit(Move{.stack = held.slot, .host = to, .option = static_cast<int>(aim)}, held.stack);
            };
            const bool isGrid = offers.world[to.container].isGrid();
            if (to != held.slot && (!isGrid || offers.world[to])) {
                aimAt(Aim::slot);
            }
            if (isGrid) {
                aimAt(Aim::cell);
                aimAt(Aim::rotatedCell);
            }
        }
    }
}

void sayAim(const Phrasing& say, std::string& out, const Move& move, std::string_view verb) {
    say.appendOwnStack(out.append(verb).append(" "), move.stack);
    Phrasing::appendCount(out, move);
    say.appendDestination(out += " to ", move.host, aimOf(move) != Aim::slot);
}

constexpr MoveKind moveMove = {
    .purpose = Purpose::arranges,
    .offerVariants =
        [](Offers& offers) {
            forEachAim(offers, [&](const Move& move, const Stack& /*stack*/) { offers.offer(move); });
        },
    .rule =
        [](Act& act, const Move& move) {
            const bool isRotated = aimOf(move) == Aim::rotatedCell;
            return moveStack(act, move.stack, destinationOf(move),
                             aimOf(move) == Aim::slot ? std::nullopt : std::optional(isRotated));
        },
    .words =
        [](const Phrasing& say, std::string& out, const Move& move) {
            sayAim(say, out, move, "move");
            out += aimOf(move) == Aim::slot   ? ""
                   : aimOf(move) == Aim::cell ? " rotated=false"
                                              : " rotated=true";
        },
};

void offerSplits(Offers& offers) {
    offers.offerParts(offers.own(), {});
    forEachAim(offers, [&](const Move& move, const Stack& stack) {
        offers.offerCounts(move, 1,
                           !offers.world[move.host] && aimOf(move) != Aim::rotatedCell ? stack.count - 1 : 0);
    });
}

constexpr MoveKind splitMove = {
    .purpose = Purpose::arranges,
    .offerVariants = offerSplits,
    .rule =
        [](Act& act, const Move& move) {
            return splitStack(act, move.stack, move.count,
                              move.host.container ? std::optional(destinationOf(move)) : std::nullopt);
        },
    .words =
        [](const Phrasing& say, std::string& out, const Move& move) {
            if (move.host.container) {
                return sayAim(say, out, move, "split");
            }
            say.appendOwnStack(out += "split ", move.stack);
            Phrasing::appendCount(out, move);
        },
};

/// Only merges into worn slots are offered, because `move` already merges everywhere else.
void offerMergesIntoWorn(Offers& offers) {
    forEachAim(offers, [&](const Move& move, const Stack& stack) {
        if (offers.world[move.host.container].isWorn() && stack.mergesWith(offers.world[move.host])) {
            offers.offer(move);
        }
    });
}

constexpr MoveKind mergeMove = {
    .purpose = Purpose::arranges,
    .offerVariants = offerMergesIntoWorn,
    .rule = [](Act& act, const Move& move) { return mergeStacks(act, move.stack, move.host); },
    .words = [](const Phrasing& say, std::string& out, const Move& move) { sayAim(say, out, move, "merge"); },
};

/// Offers transfers to a single container (the move's `host`), or to one of an entity's orders.
void offerTransfers(Offers& offers) {
    if (std::ranges::none_of(offers.own(), [&](const HeldStack& held) { return offers.varies(held); })) {
        return;
    }
    const auto offerTo = [&](Move move) {
        for (const HeldStack& held : offers.own()) {
            move.stack = held.slot;
            offers.offerCounts(
                move, 1,
                offers.varies(held) && held.slot.container != move.host.container ? held.stack.count : 0);
        }
    };
    for (const ContainerId container : offers.containers(true)) {
        const EntityId owner = offers.world[container].owner;
        const Shared<Storage> storage = offers.world[owner].storage;
        // Skip another entity's only container, which `put` already covers.
        if (owner == offers.actor || storage->all.size() > 1) {
            offerTo({.host = {container}});
        }
        if (container == storage->all.front()) {
            for (const auto& [name, order] : storage->orders) {
                offerTo({.entity = owner, .exit = name});
            }
        }
    }
}

bool transferBy(Act& act, const Move& move) {
    const Shared<Storage> storage = move.entity ? act.world[move.entity].storage : Shared<Storage>();
    return carry(
        act, move.stack, move.count,
        storage ? Containers(storage->orders.find(move.exit)->second) : Containers(move.host.container),
        true);
}

void sayTransfer(const Phrasing& say, std::string& out, const Move& move) {
    say.appendOwnStack(out += "transfer ", move.stack);
    Phrasing::appendCount(out, move);
    out += " to ";
    if (move.entity) {
        say.appendContainer(out, move.entity, move.exit);
    } else {
        say.appendContainer(out, say.world[move.host.container].owner, say.world[move.host.container].name);
    }
}

constexpr MoveKind transferMove = {
    .purpose = Purpose::arranges, .offerVariants = offerTransfers, .rule = transferBy, .words = sayTransfer};

}  // namespace

std::span<const VerbRow> moveVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"move STACK to SLOT [rotated=BOOL]",
         Audience::player,
         move,
         "`move` puts a stack in a slot or a free grid cell. If the slot is occupied, stacks of the same "
         "item and data merge, and other stacks swap.",
         "move 0 to 5",
         {.move = &moveMove, .effect = VerbEffect::onStacks}},
        {"split STACK COUNT [to SLOT]",
         Audience::player,
         split,
         "`split` moves COUNT copies to an empty slot. The default is the first empty slot of the same "
         "container.",
         "split potion 1",
         {.move = &splitMove, .effect = VerbEffect::onStacks}},
        {"merge STACK to SLOT",
         Audience::player,
         merge,
         "Moves as many copies as fit onto a stack of the same item and data.",
         "merge 1 to 0",
         {.move = &mergeMove, .effect = VerbEffect::onStacks}},
        {"rotate STACK",
         Audience::player,
         rotate,
         "Turns a grid stack in place.",
         "rotate s1",
         {.effect = VerbEffect::onStacks}},
        {"transfer STACK [COUNT] to CONTAINER [exact|partial]",
         Audience::player,
         transfer,
         "Moves copies to another container, all or nothing unless `partial`. The default is the whole "
         "stack.",
         "transfer potion 1 to chest",
         {.move = &transferMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
