#include "verifier/hooked_steps.hpp"

#include "economy/side_exchanges.hpp"
#include "model/specs.hpp"

namespace satchel::core {

namespace {

/// Whether making or moving a copy of the item can run a hook of the entity that the copy is, or of its
/// contents.
bool hasEntityHooks(const World& world, ItemId item) {
    if (!item || !world[item].entity) {
        return false;
    }
    const EntitySpec& blueprint = *world[item].entity;
    const auto hasIt = [&](Hook hook) { return blueprint.hasHook(hook); };
    return std::ranges::any_of(std::array{Hook::attach, Hook::take, Hook::change}, hasIt) ||
           std::ranges::any_of(exchangeOfUnpacking(blueprint).gives,
                               [&](const StackRecord& inside) { return hasEntityHooks(world, inside.item); });
}

bool hasWearingHooks(const World& world, ItemId item) {
    return item &&
           (world[item].hooks.contains(ItemHook::equip) || world[item].hooks.contains(ItemHook::unequip));
}

/// The containers that the step works on, as the scene has them.
Order containersOf(const GameLayout& layout, const GameStep& step) {
    Order containers;
    for (const GameContainerId id : {step.container, step.from.container, step.to.container}) {
        if (id) {
            containers.push_back(layout[id].id);
        }
    }
    if (step.verb >= GameVerb::equip) {
        const Storage& own = layout.world[layout.player].containers();
        const Order& reached = step.verb <= GameVerb::craft ? own.all : own.carried;
        containers.insert(containers.end(), reached.begin(), reached.end());
    }
    if (step.verb == GameVerb::buy || step.verb == GameVerb::sell) {
        std::ranges::copy(layout.world[layout.shop].containers().all, std::back_inserter(containers));
    }
    return containers;
}

/// The items that the step names, or has moved.
std::vector<ItemId> itemsOf(const AnsweredStep& answered) {
    std::vector<ItemId> items = {answered.step.item};
    const auto add = [&](const GameStack* stack) {
        if (stack != nullptr) {
            items.push_back(stack->item);
        }
    };
    add(answered.before.stackAt(answered.step.from));
    for (const ChangedSlot& slot : answered.changed) {
        add(slot.before);
    }
    if (const Catalog& catalog = answered.layout.world.catalog(); answered.step.recipe) {
        std::ranges::copy(catalog[answered.step.recipe].products, std::back_inserter(items));
    }
    return items;
}

}  // namespace

bool mayHaveRunAHook(const AnsweredStep& answered) {
    const GameLayout& layout = answered.layout;
    const World& world = layout.world;
    const GameStep& step = answered.step;
    if (step.verb == GameVerb::reload) {
        return false;
    }
    bool touchesWornThings = false;
    for (const ContainerId container : containersOf(layout, step)) {
        const EntityId owner = world[container].owner;
        const bool mayBeTakenFrom = step.from.container && owner != layout.player;
        if (world[owner].traits().hasHook(Hook::change) ||
            (mayBeTakenFrom && world[owner].traits().hasHook(Hook::take))) {
            return true;
        }
        touchesWornThings = touchesWornThings || world[container].isWorn();
    }
    return std::ranges::any_of(itemsOf(answered), [&](ItemId item) {
        return hasEntityHooks(world, item) || (touchesWornThings && hasWearingHooks(world, item));
    });
}

}  // namespace satchel::core
