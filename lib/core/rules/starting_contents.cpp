#include <map>

#include "rules/entity_building.hpp"
#include "rules/ground.hpp"
#include "rules/loot.hpp"
#include "rules/stowing.hpp"

namespace satchel::core {
namespace {

/// Puts stacks where a file says, through the usual placement checks, using a separate Act.
class Filler {
public:
    Filler(Act& outer, ContainerId container, const OnMisfit& onMisfit)
        : act_(outer.world, {}, outcome_, outer.log), container_(container), onMisfit_(onMisfit) {
        act_.exempt = {.filters = true,
                       .weight = true,
                       .capacity = outer.exempt.capacity,
                       .requirements = true,
                       .rolls = outer.exempt.rolls};
        act_.entitiesInTheMaking = outer.entitiesInTheMaking;
    }

    void putAt(const StackRecord& record, std::optional<int> index, Footprint footprint,
               std::string_view lack) {
        for (const Stack& stack : stacksOf(record)) {
            const int most = act_.world.bulkIn(act_.world[container_], stack.item).maxStack;
            const Stack kept = stack.withCount(std::min(stack.count, most));
            const std::size_t triggers = act_.log.triggers.size();
            const bool isFree = index && (*index == Arrival::outside || act_.world[container_].isGrid() ||
                                          !act_.world[container_][*index]);
            if (!isFree || !place(act_, {.stack = kept,
                                         .slot = {container_, *index},
                                         .footprint = footprint,
                                         .displaces = false})) {
                onMisfit_(stack, record.position, isFree ? outcome_.message : std::string(lack));
            } else if (stack.count > most) {
                onMisfit_(stack.withCount(stack.count - most), record.position,
                          formatted("a stack of {} holds at most {}", act_.inWords(stack), most));
            }
            act_.log.triggers.resize(triggers);
        }
    }

    void putAnywhere(const StackRecord& record) {
        for (const Stack& stack : stacksOf(record, true)) {
            reportRest(stack, stowSome(stack), record.position, "");
        }
    }

    void putRolled(const Content& content) {
        for (const Stack& stack : rollLoot(act_, act_.world[container_].owner, content.table)) {
            const Stowed stowed = stowSome(stack);
            act_.accountFor(stack.withCount(stowed.count));
            // A player's step may be creating this copy. A roll must not make that step fail, and an error
            // must not reveal the roll.
            if (act_.entitiesInTheMaking == 0) {
                reportRest(stack, stowed, content.position,
                           formatted("in what the seed {} rolls, ", act_.world.seed()));
            }
        }
    }

private:
    Stowed stowSome(const Stack& stack) {
        act_.exempt.weight = false;
        wasEmpty_ = wasEmpty_ || act_.world[container_].stackCount() == 0;
        const Stowed stowed = stow(act_, stack, Containers(container_), {.firstToTopUp = lastSlotOf(stack)});
        if (stowed.count > 0) {
            lastSlots_[{stack.item, stack.data}] = stowed.slot.index;
        }
        return stowed;
    }

    void reportRest(const Stack& stack, const Stowed& stowed, SourcePosition position,
                    const std::string& context) {
        if (stowed.count < stack.count && !refuseStowing(act_, stowed, stack)) {
            onMisfit_(stack.withCount(stack.count - stowed.count), position, context + outcome_.message);
        }
    }

    /// In a container that only putAnywhere has filled, only the last stack of each kind can have room.
    int lastSlotOf(const Stack& stack) const {
        const auto found = lastSlots_.find({stack.item, stack.data});
        return !wasEmpty_ ? 0 : found != lastSlots_.end() ? found->second : act_.world[container_].size();
    }

    /// Returns no stack for a record that a save has discarded, and several for copies that must each become
    /// an entity.
    std::vector<Stack> stacksOf(const StackRecord& record, bool isStowed = false) {
        World& world = act_.world;
        if (!record.entity.empty()) {
            return {copyThatIs(record)};
        }
        if (!record.item) {
            return {};
        }
        const Stack stack = world.toStack(record);
        act_.accountFor(stack);
        if (isStowed || !world[stack.item].entity) {
            return {stack};
        }
        std::vector<Stack> copies = {instantiate(act_, stack)};
        if (stack.count > 1) {
            copies.push_back(stack.withCount(stack.count - 1));
        }
        return copies;
    }

    Stack copyThatIs(const StackRecord& record) {
        World& world = act_.world;
        const EntityId entity = world.findEntity(idNamedBy(world, record.entity));
        if (!entity) {
            failAt(record.position, "unknown entity {}{}", cite(record.entity),
                   world.suggestEntity(record.entity));
        }
        const Stack own = world[entity].item;
        if (!own || (record.item && record.item != own.item)) {
            failAt(record.position, "{} cannot be carried as this stack: it needs the same `item`",
                   record.entity);
        }
        if (world[entity].heldIn) {
            failAt(record.position, "{} is held by {} already", record.entity,
                   world[world[world[entity].heldIn].owner].id);
        }
        const Stack held{own.item, 1, record.data ? world.intern(record.data) : own.data, entity};
        act_.accountFor(own, -1);
        act_.accountFor(held);
        return held;
    }

    Outcome outcome_;
    Act act_;
    ContainerId container_;
    const OnMisfit& onMisfit_;
    bool wasEmpty_ = false;
    std::map<std::pair<ItemId, DataId>, int> lastSlots_;
};

void fillGrid(World& world, ContainerId container, const ContainerSpec& spec, Filler& filler) {
    ContainerState state = world[container].state;
    std::set<std::int64_t> ids;
    for (const PlacedStack& stack : spec.stacks) {
        if (stack.id != 0 && !ids.insert(stack.id).second) {
            failAt(stack.position, "the stack id {} is used twice", gridIdName(stack.id));
        }
        if (spec.nextId && stack.id >= *spec.nextId) {
            failAt(stack.position, "the stack id {} is not below nextId, {}", gridIdName(stack.id),
                   *spec.nextId);
        }
    }
    state.nextGridId = spec.nextId.value_or(ids.empty() ? state.nextGridId : *ids.rbegin() + 1);
    world.setState(container, state);
    for (const PlacedStack& stack : spec.stacks) {
        const Container& grid = world[container];
        std::optional<int> index;
        if (grid.isGrid()) {
            index = grid.grid().slotAt({stack.x, stack.y}).value_or(Arrival::outside);
        }
        const Footprint footprint{.id = stack.id, .age = grid.grid().nextAge(), .rotated = stack.rotated};
        filler.putAt(stack, index, footprint, "the container is no longer a grid");
    }
}

}  // namespace

void fillContents(Act& act, ContainerId container, const ContainerSpec& spec, const OnMisfit& onMisfit) {
    Filler filler(act, container, onMisfit);
    if (spec.slots) {
        for (const auto& [index, stack] : spec.slots->stacks) {
            const bool isThere = !act.world[container].isGrid() && index < act.world[container].size();
            filler.putAt(stack, isThere ? std::optional(index) : std::nullopt, {},
                         "its slot is no longer there");
        }
    }
    if (!spec.stacks.empty() || spec.nextId) {
        fillGrid(act.world, container, spec, filler);
    }
    for (const Content& content : spec.contents) {
        filler.putAnywhere(content);
        for (int roll = 0; content.table && !act.exempt.rolls && roll < content.count; ++roll) {
            filler.putRolled(content);
        }
    }
}

void fillContents(Act& act, ContainerId container, const EquipmentSpec& spec, const OnMisfit& onMisfit) {
    Filler filler(act, container, onMisfit);
    for (const auto& [slot, stack] : spec.worn) {
        filler.putAt(stack, act.world[container].slotNamed(slot), {}, "its slot is no longer there");
    }
}

void fillContents(Act& act, EntityId entity, const EntitySpec& spec) {
    const OnMisfit reject = [](const Stack& /*stack*/, SourcePosition position, const std::string& why) {
        failAt(position, "does not fit: {}", why.substr(0, why.find("; drop")));
    };
    const bool wasExempt = std::exchange(act.exempt.capacity, spec.history.has_value());
    if (spec.inventory) {
        fillContents(act, act.world[entity].containers().inventory, *spec.inventory, reject);
    }
    for (const auto& [name, section] : spec.sections) {
        fillContents(act, findContainer(act.world, entity, name), section, reject);
    }
    if (spec.equipment) {
        fillContents(act, act.world[entity].containers().equipment, *spec.equipment, reject);
    }
    act.exempt.capacity = wasExempt;
}

}  // namespace satchel::core
