#include "language/arguments.hpp"
#include "rules/arranging.hpp"
#include "rules/crafting.hpp"
#include "rules/looting.hpp"
#include "rules/stowing.hpp"
#include "schema/copy_data.hpp"
#include "session/call.hpp"
#include "verbs/table.hpp"

namespace satchel::core {
namespace {

bool aimAdd(Call& call, AddRequest& request) {
    const Argument* to = call.find("to");
    if (to != nullptr && !call.resolve.isHolding(to->text) && call.resolve.isSlot(*to)) {
        const std::optional<Destination> slot = call.resolve.slot(*to);
        if (!slot) {
            return false;
        }
        request.owner = call.world()[slot->slot.container].owner;
        request.to = Containers(slot->slot.container);
        request.slot = slot->slot.index;
        return request.slot != Arrival::outside ||
               call.act.refuse(Code::noSuchSlot, "{} is outside {}", cite(to->text), slot->slot.container);
    }
    const Holding holding = call.holding("to", &Storage::pickup).value();
    request.owner = holding.owner;
    request.to = holding.containers;
    return true;
}

bool add(Call& call) {
    World& world = call.world();
    const ItemId item = call.resolve.item(call["item"].text);
    const DataId data = call.find("data") != nullptr
                            ? world.intern(readData(world.catalog(), item, call.json("data")))
                            : DataId();
    AddRequest request{.stack = {item, call.whole("count").value_or(1), data, {}},
                       .owner = {},
                       .to = {},
                       .extent = call.extent()};
    if (const Argument* equip = call.find("equip")) {
        request.wearIn = equip->text == "auto" ? "" : equip->text;
    }
    if (const Argument* overflow = call.find("overflow"); overflow != nullptr && overflow->text != "drop") {
        fail(Code::badArgument, "overflow must be drop, not {}", cite(overflow->text));
    }
    request.dropsOverflow = call.find("overflow") != nullptr;
    if (const Argument* source = call.find("source")) {
        call.act.outcome.source = source->text;
    }
    return aimAdd(call, request) && addCopies(call.act, request);
}

bool removeSlot(Call& call) {
    const Argument* from = call.find("from");
    if (call.find("data") != nullptr) {
        failSyntax(*call.step.verb, "data= goes with an item, not a slot");
    }
    const auto slot =
        call.resolve.stack(from != nullptr ? Name{from->text + ':' + call["what"].text} : Name(call["what"]));
    return slot && removeFromSlot(call.act, *slot, call.whole("count"));
}

bool remove(Call& call) {
    const bool isByTag = call.either("what", "tag") == "tag";
    if (!isByTag && call.find("count") == nullptr && call.find("data") == nullptr) {
        if (const Spot copy = call.resolve.hookCopy(call["what"], call.find("from"))) {
            return copy.lying ? destroyLyingCopy(call.act, copy.lying)
                              : removeFromSlot(call.act, copy.slot, 1);
        }
    }
    if (!isByTag && call.resolve.isSlot(call["what"])) {
        return removeSlot(call);
    }
    std::optional<Wanted> wanted =
        isByTag ? Wanted{.tag = call["tag"].text} : call.resolve.wanted(call["what"].text);
    if (!wanted) {
        return false;
    }
    if (call.find("data") != nullptr) {
        const auto items =
            isByTag ? call.world().catalog().itemsMatching({.item = {}, .tag = call["tag"].text, .any = {}})
                    : wanted->items;
        wanted->data =
            items.empty()
                ? DataId()
                : call.world().intern(readData(call.world().catalog(), items.front(), call.json("data")));
    }
    const Containers from = call.holding("from", &Storage::carried).value().containers;
    return removeCopies(call.act, *wanted, call.whole("count").value_or(1), from, call.extent());
}

bool clear(Call& call) {
    return clearContainers(call.act, call.holding("container", &Storage::carried).value().containers);
}

bool resize(Call& call) {
    if (call.find("container") == nullptr) {
        return resizeBag(call.act, {}, *call.whole("count"));
    }
    const Holding holding = call.holding("container", &Storage::carried).value();
    Act asOwner(call.world(), holding.owner, call.act.outcome, call.act.log);
    return resizeBag(asOwner, holding.containers.empty() ? ContainerId() : holding.containers.front(),
                     *call.whole("count"));
}

bool filter(Call& call) {
    const Holding holding = call.holding("container", &Storage::carried).value();
    if (holding.containers.empty()) {
        fail(Code::unknownContainer, "{} has no container", call.world()[holding.owner].id);
    }
    replaceFilters(call.act, holding.containers, call.json("with"));
    return true;
}

/// Access comes before the source, so the destination is looked at even when the stack is not found.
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
    const auto from = to ? call.stack() : std::nullopt;
    return from && carry(call.act, *from, call.whole("count").value_or(call.world()[*from].count),
                         to->containers, call.extent() != Extent::partial);
}

bool sort(Call& call) {
    const bool hasBag = call.find("container") == nullptr && call.act.self().containers().inventory;
    const auto holding = call.holding("container", &Storage::carried);
    return holding && sortContainers(call.act, hasBag ? Containers(call.act.self().containers().inventory)
                                                      : holding->containers);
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

bool craftRecipe(Call& call) {
    const RecipeId recipe = call.resolve.recipe(call["recipe"].text);
    std::vector<ItemId> preferred;
    if (const Argument* listed = call.find("using"); listed != nullptr && listed->json) {
        for (const Value& name : listed->json->elements()) {
            preferred.push_back(call.resolve.item(foldCase(name.text())));
        }
    } else if (listed != nullptr) {
        for (const std::string_view name : splitAt(listed->text, ',')) {
            preferred.push_back(call.resolve.item(trim(name)));
        }
    }
    return craft(call.act, {recipe, call.whole("times").value_or(1), preferred,
                            call.runner.meetsRequirement(recipe, call.act.actor())});
}

constexpr auto stackRows = std::to_array<VerbRow>({
    {"add ITEM [COUNT] [to CONTAINER|SLOT] [data=JSON] [exact|partial] [equip=auto|SLOT] [overflow=drop] "
     "[source=TEXT]",
     Audience::author, add,
     "Makes copies: tops up stacks, then starts new ones. `equip` first wears one if its slot is free; "
     "`overflow=drop` leaves what does not fit on the ground; `source` is echoed in the result.",
     "add potion 3"},
    {"remove ITEM|SLOT|tag=TAG [COUNT] [from CONTAINER] [data=JSON] [exact|partial]", Audience::author,
     remove,
     "Destroys up to COUNT copies from the first stack on, whatever their data unless `data` is given. The "
     "default is 1, or all of a slot.",
     "remove potion 2"},
    {"clear [CONTAINER]", Audience::author, clear,
     "Empties it wholly or not at all; by default all that the actor carries.", "clear inventory"},
    {"resize SIZE [CONTAINER]", Audience::author, resize,
     "Sets a bag's number of slots, giving the actor a bag if she has none. What lay past the new end falls "
     "to the ground.",
     "resize 20"},
    {"filter CONTAINER JSON", Audience::author, filter, "Replaces its list of filters.",
     R"(filter inventory [{"slots": [0], "usable": true}])"},
    {"move STACK to SLOT [rotated=BOOL]", Audience::player, move,
     "Moves a stack to an empty slot or a grid cell, merges it with its like, or swaps it with anything "
     "else.",
     "move 0 to 5"},
    {"split STACK COUNT [to SLOT]", Audience::player, split,
     "Moves COUNT copies to an empty slot; by default the first of the same container.", "split potion 1"},
    {"merge STACK to SLOT", Audience::player, merge,
     "Moves as many copies as fit onto a stack of the same item and data.", "merge 1 to 0"},
    {"rotate STACK", Audience::player, rotate, "Turns a grid stack in place.", "rotate s1"},
    {"transfer STACK [COUNT] to CONTAINER [exact|partial]", Audience::player, transfer,
     "Moves copies to another container, all or nothing unless `partial`. The default is the whole stack.",
     "transfer potion 1 to chest"},
    {"sort [CONTAINER]", Audience::player, sort,
     "Merges what merges and orders by item id; repacks a grid, largest first.", "sort"},
    {"select SLOT", Audience::player, select,
     "Sets a container's active slot, whose item is then in hand. `CONTAINER:none` selects nothing.",
     "select hotbar:1"},
    {"craft RECIPE [TIMES] [using=ITEM,...]", Audience::player, craftRecipe,
     "Turns a recipe's inputs into its outputs, all or nothing. It prefers the items in `using`, then "
     "earlier stacks.",
     "craft stew"},
});

}  // namespace

std::span<const VerbRow> stackVerbs() {
    return stackRows;
}

}  // namespace satchel::core
