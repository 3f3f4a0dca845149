#include <array>
#include <span>

#include "rules/filters.hpp"
#include "rules/ground.hpp"
#include "session/call.hpp"
#include "verbs/rows.hpp"
#include "verbs/typed_rules.hpp"

namespace satchel::core {
namespace {

/// `filters` is a list of filters, as in a scene, or a single filter.
void replaceFilters(Act& act, const Containers& containers, const Value& filters) {
    Reader reader(act.world.catalog());
    ContainerSpec spec;
    const Value keys = Value::map().add("filters", filters.isMap() ? Value::list().push(filters) : filters);
    reader.within("", [&] { readRecord(reader, keys, spec); });
    reader.throwFirstError();
    for (const ContainerId container : containers) {
        act.world.update(container, [&](Container& changed) { changed.rules.edit().filters = spec.filters; });
        checkFilterSlots(act.world[container], {});
    }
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

}  // namespace

bool resizeBag(Act& act, ContainerId container, int size) {
    World& world = act.world;
    container = container ? container : act.self().containers().inventory;
    if (!container) {
        EntitySpec spec = specOf(world, act.actor(), Stacks::without);
        spec.inventory.emplace().slots = SlotList{size, {}};
        define(act, act.actor(), spec);
        return true;
    }
    if (world[container].layout != Layout::bag) {
        fail(Code::badArgument, "only a bag of slots can be resized, and {} is not one",
             act.inWords(container));
    }
    world.checkRoomForSlots(size - world[container].size());
    for (int index = size; index < world[container].size(); ++index) {
        if (world[container][index]) {
            spill(act, {container, index});
        }
    }
    if (size != world[container].size()) {
        world.update(container, [&](Container& bag) {
            bag.resize(size);
            bag.state.selected =
                bag.state.selected < size ? bag.state.selected : ContainerState::nothingSelected;
        });
    }
    return true;
}

std::span<const VerbRow> containerVerbs() {
    static constexpr auto rows = std::to_array<VerbRow>({
        {"resize SIZE [CONTAINER]",
         Audience::author,
         resize,
         "`resize` sets a bag's number of slots, or gives a bag to an actor that has none. Stacks in the "
         "removed slots fall to the ground.",
         "resize 20",
         {.effect = VerbEffect::disturbsABag}},
        {"filter CONTAINER JSON",
         Audience::author,
         filter,
         "`filter` replaces the container's list of filters.",
         R"(filter inventory [{"slots": [0], "usable": true}])",
         {.effect = VerbEffect::disturbsABag}},
    });
    return rows;
}

}  // namespace satchel::core
