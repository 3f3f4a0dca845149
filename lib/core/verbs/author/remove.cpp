#include <algorithm>
#include <array>
#include <exception>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "language/arguments.hpp"
#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "rules/picking_up.hpp"
#include "schema/copy_data.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

std::string describeWanted(const Act& act, const Wanted& wanted) {
    return wanted.items.empty() ? "tagged " + cite(wanted.tag) : act.inWords(wanted.items.front());
}

bool removeForGood(Act& act, SlotRef slot, int count) {
    // Leave out the stack's entity, which no longer exists when the removal is accounted for.
    const Stack removed{act.world[slot].item, count, act.world[slot].data, {}};
    if (!destroyCopies(act, slot, count)) {
        return false;
    }
    act.accountFor(removed, -1);
    return true;
}

/// Without `count`, removes the whole stack.
bool removeFromSlot(Act& act, SlotRef slot, std::optional<int> count) {
    const Stack stack = act.world[slot];
    if (stack && count > stack.count) {
        return refuseShortStack(act, stack, *count);
    }
    act.outcome.count = count.value_or(stack.count);
    return removeForGood(act, slot, *act.outcome.count);
}

bool clearContainers(Act& act, const Containers& containers) {
    for (const ContainerId container : containers) {
        if (containers.onlyCounts(act.world[container])) {
            continue;
        }
        for (const int index : act.world[container].filledSlots()) {
            if (!removeForGood(act, {container, index}, act.world[container][index].count)) {
                return false;
            }
        }
    }
    return true;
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

/// Reads the step's data once for each wanted item. Data that is valid for none of the items is an error.
std::map<ItemId, DataId> dataByItem(World& world, const Wanted& wanted, const Containers& from,
                                    const Value& data) {
    const std::span<const ItemId> named =
        wanted.tag.empty() ? wanted.items : world.catalog().itemsMatching({.tag = std::string(wanted.tag)});
    std::set<ItemId> items(named.begin(), named.end());
    for (const ContainerId container : from) {
        world.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            if (wanted.matches(world, stack)) {
                items.insert(stack.item);
            }
        });
    }
    std::map<ItemId, DataId> byItem;
    std::exception_ptr fault;
    for (const ItemId item : items) {
        try {
            byItem.emplace(item, world.intern(readData(world.catalog(), item, data)));
        } catch (const StepError&) {
            fault = std::current_exception();
        }
    }
    if (byItem.empty() && fault) {
        std::rethrow_exception(fault);
    }
    return byItem;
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
    const Containers from = call.holding("from", &Storage::carried).value().containers;
    std::map<ItemId, DataId> data;
    if (call.find("data") != nullptr) {
        data = dataByItem(call.world(), *wanted, from, call.json("data"));
        wanted->data = &data;
    }
    return removeCopies(call.act, *wanted, call.whole("count").value_or(1), from, call.extent());
}

bool clear(Call& call) {
    return clearContainers(call.act, call.holding("container", &Storage::carried).value().containers);
}

Exchange exchangeOfRemoving(const World& world, const Step& step) {
    const Argument* what = step.find("what");
    const Argument* count = step.find("count");
    const Argument* exact = step.find("exact");
    const Argument* from = step.find("from");
    Ingredient taken{.count = count != nullptr ? static_cast<int>(count->number) : 1};
    if (what != nullptr) {
        taken.any.assign(itemsCalled(world, what->text).begin(), itemsCalled(world, what->text).end());
    }
    return {.takes = {taken},
            .isAllOrNothing = step.find("data") == nullptr &&
                              (taken.count == 1 || (exact != nullptr && exact->number == 1)),
            .isFromActor = from != nullptr && from->text == "$actor"};
}

}  // namespace

bool removeCopies(Act& act, const Wanted& wanted, int count, const Containers& from, Extent extent) {
    World& world = act.world;
    int left = count;
    std::optional<SlotRef> passedOver;
    for (const ContainerId container : from) {
        if (left == 0 || from.onlyCounts(world[container])) {
            continue;
        }
        findWantedStack(world, container, wanted, [&](int index, const Stack& stack) {
            const SlotRef slot{container, index};
            if (!wanted.matches(world, stack)) {
                return false;
            }
            if (stoppingFilter(act, slot, stack, Filter::When::remove) != nullptr ||
                !isExpendable(world, stack, false)) {
                passedOver = passedOver.value_or(slot);
                return false;
            }
            const int taken = std::min(left, stack.count);
            left -= removeForGood(act, slot, taken) ? taken : 0;
            return left == 0;
        });
    }
    if (left == count || (left > 0 && isExact(world, extent, from))) {
        // Try to remove a stack that was skipped, to get the reason why it was skipped.
        return passedOver ? removeForGood(act, *passedOver, 1)
                          : act.refuse(Code::missingItems, "needs {} {}, has {}", count,
                                       act.explains ? describeWanted(act, wanted) : "", count - left);
    }
    act.outcome.count = count - left;
    return true;
}

std::span<const VerbRow> removeVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"remove ITEM|SLOT|tag=TAG [COUNT] [from CONTAINER] [data=JSON] [exact|partial]",
         Audience::author,
         remove,
         "`remove` destroys up to COUNT copies (by default 1, or all of a SLOT), starting with the first "
         "stack. If `data` is given, only copies with that data are removed.",
         "remove potion 2",
         {.effect = VerbEffect::removes, .exchange = exchangeOfRemoving}},
        {"clear [CONTAINER]",
         Audience::author,
         clear,
         "`clear` empties the container, all or nothing. By default it empties every container that the "
         "actor carries.",
         "clear inventory",
         {.effect = VerbEffect::disturbsABag}},
    });
    return rows;
}

}  // namespace satchel::core
