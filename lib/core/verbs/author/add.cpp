#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "rules/ground.hpp"
#include "schema/copy_data.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

/// Returns how many copies were put on: 0 or 1.
int wearOneCopy(Act& act, const Stack& stack, EntityId wearer, std::string_view slotKind) {
    const ContainerId equipment = act.world[wearer].containers().equipment;
    for (int index = 0; equipment && index < act.world[equipment].size(); ++index) {
        const bool isAskedFor =
            slotKind.empty() || Wearable::nameFits(slotKind, act.world[equipment].slotName(index));
        if (isAskedFor && stow(act, stack.withCount(1), Containers(equipment),
                               {.merges = false, .onlySlot = index, .displaces = false})
                                  .count > 0) {
            return 1;
        }
    }
    return 0;
}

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

Exchange exchangeOfAdding(const World& world, const Step& step) {
    const Argument* count = step.find("count");
    const int copies = count != nullptr ? static_cast<int>(count->number) : 1;
    const Argument* data = step.find("data");
    Exchange exchange;
    for (const ItemId item : itemsCalled(world, step.find("item")->text)) {
        try {
            const Shared<CopyData> copyData =
                data != nullptr ? readData(world.catalog(), item, *data->json) : Shared<CopyData>();
            exchange.gives.push_back({item, copies, copyData, {}, {}});
        } catch (const StepError&) {
            // The step fails too, so it gives nothing.
        }
    }
    exchange.isOpenEnded = exchange.gives.empty();
    exchange.isAllOrNothing =
        copies == 1 && std::ranges::all_of(step.arguments, [](const Argument& argument) {
            return contains(std::array{"item", "count", "to"}, argument.parameter->name);
        });
    return exchange;
}

}  // namespace

bool addCopies(Act& act, const AddRequest& request) {
    const Stack& stack = request.stack;
    requireMakeable(act.world, stack.item);
    const EntityId owner = request.owner;
    const int worn = request.wearIn ? wearOneCopy(act, stack, owner, *request.wearIn) : 0;
    Stowed stowed;
    if (worn < stack.count) {
        stowed = stow(act, stack.withCount(stack.count - worn), request.to, {.onlySlot = request.slot});
    }
    stowed.count += worn;
    const int remainder = stack.count - stowed.count;
    if (remainder > 0 && request.dropsOverflow) {
        act.outcome.newEntity = act.world[putOnGround(act, stack.withCount(remainder), owner)].id;
    } else if (stowed.count == 0 || (remainder > 0 && isExact(act.world, request.extent, request.to))) {
        return request.slot ? refuseSlot(act, stowed, stack, {request.to.front(), *request.slot})
                            : refuseStowing(act, stowed, stack);
    }
    act.accountFor(stack.withCount(request.dropsOverflow ? stack.count : stowed.count));
    act.outcome.count = stowed.count;
    act.outcome.remainder = remainder;
    return true;
}

std::span<const VerbRow> addVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"add ITEM [COUNT] [to CONTAINER|SLOT] [data=JSON] [exact|partial] [equip=auto|SLOT] [overflow=drop] "
         "[source=TEXT]",
         Audience::author,
         add,
         "`add` creates copies, filling existing stacks before it starts new ones. With `equip`, the first "
         "copy is worn if its slot is free. With `overflow=drop`, copies that do not fit fall to the ground. "
         "The result repeats the text of `source`.",
         "add potion 3",
         {.effect = VerbEffect::adds, .exchange = exchangeOfAdding}},
    });
    return rows;
}

}  // namespace satchel::core
