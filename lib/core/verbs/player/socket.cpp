#include <array>
#include <span>

#include "moves/offers.hpp"
#include "moves/phrasing.hpp"
#include "rules/ground.hpp"
#include "rules/stack_data.hpp"
#include "rules/take_hooks.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"

namespace satchel::core {
namespace {

bool socketGem(Act& act, SlotRef gem, SlotRef host) {
    World& world = act.world;
    if (!mayPutInto(act, host.container) || !mayAlter(act, gem) || !mayAlter(act, host)) {
        return false;
    }
    if (!world[world[gem].item].gem) {
        return act.refuse(Code::notAGem, "{} is not a gem", world[gem]);
    }
    CopyData data = dataIn(world, host);
    if (const ItemDef& item = world[world[host].item];
        item.retired || std::ssize(data.sockets) >= item.sockets.value_or(0)) {
        return act.refuse(Code::noSocket, "{} has no free socket", world[host]);
    }
    if (gem == host) {
        return act.refuse(Code::sameStack, "{} cannot go into its own socket", world[gem]);
    }
    // In its socket a gem is a plain copy, even if it was an entity.
    const Stack spent = world[gem];
    if (!absorbCopies(act, gem, 1)) {
        return false;
    }
    data.sockets.push_back(world.toRecord({spent.item, 1, spent.data, {}}));
    reviseData(world, {host}, std::move(data));
    return true;
}

bool unsocketGem(Act& act, SlotRef host, int index) {
    if (!mayAlter(act, host)) {
        return false;
    }
    act.noteReveal(act.world[host]);
    CopyData data = dataIn(act.world, host);
    if (index >= std::ssize(data.sockets)) {
        const bool hasSocket = index < act.world[act.world[host].item].sockets.value_or(0);
        return act.refuse(hasSocket ? Code::emptySlot : Code::noSocket, "{} has no gem in socket {}",
                          act.world[host], index);
    }
    const StackRecord gem = data.sockets[static_cast<std::size_t>(index)];
    data.sockets.erase(data.sockets.begin() + index);
    reviseData(act.world, {host}, std::move(data));
    const Stack loose = act.world.toStack(gem);
    const Stowed stowed = stow(act, loose, Containers(act.self().containers().pickup));
    if (stowed.count == 0) {
        return refuseStowing(act, stowed, loose);
    }
    noteTaking(act, loose, host.container, Spot{stowed.slot});
    return true;
}

bool socket(Call& call) {
    const auto gem = call.stack();
    const auto host = gem ? call.resolve.stack(call["in"]) : std::nullopt;
    return host && socketGem(call.act, *gem, *host);
}

bool unsocket(Call& call) {
    const auto host = call.stack();
    return host && unsocketGem(call.act, *host, call.whole("index").value_or(0));
}

void offerSocketing(Offers& offers) {
    KindSet hosts;
    for (const auto& [slot, host] : offers.own()) {
        if (offers.world[host.item].sockets && (!hosts.contains(host) || offers.varies({slot, host}))) {
            hosts.insert(host);
            offers.offerEach(offers.own(), {.host = slot}, [](const ItemDef& item, const Stack& /*stack*/) {
                return static_cast<bool>(item.gem);
            });
        }
    }
}

void saySocket(const Phrasing& say, std::string& out, const Move& move) {
    say.appendOwnStack(out += "socket ", move.stack);
    say.appendOwnStack(out += " in ", move.host);
}

void offerUnsocketing(Offers& offers) {
    offers.offerEach(offers.own(), {}, [&](const ItemDef& /*item*/, const Stack& stack) {
        return stack.data && !offers.world[stack.data]->sockets.empty();
    });
}

void offerLaterSockets(Offers& offers) {
    for (const auto& [slot, stack] : offers.own()) {
        for (int index = 1; index < std::ssize(offers.world[stack.data].orEmpty().sockets); ++index) {
            offers.offer({.stack = slot, .option = index});
        }
    }
}

constexpr MoveKind socketMove = {
    .turn = 140,
    .purpose = Purpose::altersGear,
    .offer = offerSocketing,
    .rule = [](Act& act, const Move& move) { return socketGem(act, move.stack, move.host); },
    .words = saySocket,
};

constexpr MoveKind unsocketMove = {
    .turn = 150,
    .purpose = Purpose::altersGear,
    .offer = offerUnsocketing,
    .offerVariants = offerLaterSockets,
    .rule = [](Act& act, const Move& move) { return unsocketGem(act, move.stack, move.option); },
    .words =
        [](const Phrasing& say, std::string& out, const Move& move) {
            say.appendOwnStack(out += "unsocket ", move.stack);
            out += move.option > 0 ? formatted(" {}", move.option) : "";
        },
};

}  // namespace

std::span<const VerbRow> socketVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"socket STACK in STACK",
         Audience::player,
         socket,
         "Puts one gem into a free socket.",
         "socket ruby in sword",
         {.move = &socketMove, .effect = VerbEffect::onStacks}},
        {"unsocket STACK [INDEX]",
         Audience::player,
         unsocket,
         "`unsocket` moves the gem in socket INDEX back to the bag. The default is the first socket, number "
         "0.",
         "unsocket sword",
         {.move = &unsocketMove, .effect = VerbEffect::onStacks}},
    });
    return rows;
}

}  // namespace satchel::core
