#include "worlds/past_rolls.hpp"

#include <algorithm>

#include "model/undoing.hpp"
#include "rules/ground.hpp"
#include "rules/loot.hpp"
#include "rules/stowing.hpp"
#include "worlds/silent_act.hpp"

namespace satchel::core {

namespace {

/// Whether a step made the roll, rather than the entity's own definition.
bool isRolledByAStep(const World& scene, const Entity& roller, const std::string& table) {
    const EntityId original = scene.findEntity(roller.id);
    if (!roller.storage || !original) {
        return !roller.storage;
    }
    const RollCounts& atStart = scene[original].rolls.orEmpty();
    return !atStart.contains(table) || atStart.at(table) < roller.rolls->at(table);
}

void enlarge(World& world, ContainerId id, int moreSlots) {
    const Container narrow = world[id];
    ContainerRules rules = narrow.isGrid() ? ContainerRules() : *narrow.rules;
    rules.capacity.reset();
    Container roomy(narrow.owner, narrow.name, Layout::bag, Shared(std::move(rules)),
                    std::min(narrow.size() + moreSlots, limits::bagSlots));
    for (const int index : narrow.filledSlots()) {
        roomy.write(index, narrow[index], {});
    }
    roomy.addWeight(narrow.ownWeight());
    world.replace(id, Shared(std::move(roomy)));
}

}  // namespace

std::vector<PastRolls> listPastRolls(const Session& session) {
    const World& world = session.world();
    const EntityId player = session.player();
    const auto capped = [](std::int64_t count) {
        return static_cast<int>(std::min<std::int64_t>(count, limits::count));
    };
    std::vector<PastRolls> all;
    for (const EntityId id : world.entitiesById()) {
        const Entity& roller = world[id];
        for (const auto& [name, count] : roller.rolls.orEmpty()) {
            if (const LootTableId table = world.catalog().findRolledTable(name)) {
                const bool areDrops = table == roller.traits().drops && roller.isDead();
                const bool areContents =
                    !areDrops && (id == player || !isRolledByAStep(session.sceneWorld(), roller, name));
                all.push_back(
                    {id, table, capped(count), areContents && !roller.containers().carried.empty(),
                     areDrops || areContents ? id : player,
                     count <= limits::count && world.catalog()[table].size.isWithinLimits(capped(count))});
            }
        }
    }
    for (const auto& [gone, rolls] : world.globals().pastRolls.all()) {
        for (const auto& [name, count] : rolls) {
            if (const LootTableId table = world.catalog().findRolledTable(name)) {
                all.push_back({{}, table, capped(count), false, player});
            }
        }
    }
    return all;
}

Haul haulOf(World& world, const PastRolls& rolls) {
    Haul haul;
    if (!rolls.canBeReplayed) {
        return haul;
    }
    const Undoing undoing(world);
    SilentAct silent(world);
    world.update(rolls.roller, [](Entity& roller) { roller.rolls = Shared(RollCounts()); });
    for (int roll = 0; roll < rolls.count; ++roll) {
        for (const Stack& stack : rollLoot(silent.act, rolls.roller, rolls.table)) {
            addTo(haul, {stack.item, world[stack.data]}, stack.count);
        }
    }
    return haul;
}

void addToPastRolls(World& world, const PastRolls& rolls, const Haul& haul) {
    SilentAct silent(world);
    silent.act.exempt = {.filters = true, .weight = true, .capacity = true};
    const ContainerId bag =
        rolls.areContents ? world[rolls.roller].containers().carried.front() : ContainerId();
    const std::int64_t size = bag ? world[bag].size() : 0;
    std::vector<Stack> stacks;
    std::int64_t slots = 0;
    for (const auto& [kind, count] : haul) {
        const std::int64_t most = world[kind.item].maxStack;
        // No real roll gives more copies of one kind than the bag can hold.
        const auto copies = static_cast<int>(bag ? std::min<std::int64_t>(count, most * size) : count);
        if (copies > 0 && !world[kind.item].retired) {
            stacks.push_back({kind.item, copies, world.intern(kind.data), {}});
            slots += (copies + most - 1) / most;
        }
    }
    if (bag && slots > 0 && (world[bag].isGrid() || world[bag].stackCount() + slots > size)) {
        enlarge(world, bag, static_cast<int>(std::min<std::int64_t>(slots, limits::bagSlots)));
    }
    for (const Stack& stack : stacks) {
        if (bag) {
            stow(silent.act, stack, Containers(bag));
        } else {
            putOnGround(silent.act, stack, rolls.beside);
        }
    }
}

bool takeFromPastRolls(World& world, const PastRolls& rolls, const Haul& haul) {
    const Mark start = world.mark();
    SilentAct silent(world);
    Haul left = haul;
    for (const ContainerId bag :
         rolls.areContents ? Order(world[rolls.roller].containers().carried) : Order()) {
        for (const int index : world[bag].filledSlots()) {
            const Stack stack = world[bag][index];
            const auto owed = left.find({stack.item, world[stack.data]});
            const int taken = owed != left.end() ? std::min(owed->second, stack.count) : 0;
            if (taken > 0 && stack.entity) {
                vanish(silent.act, stack.entity);
            } else if (taken > 0) {
                lift(silent.act, {bag, index}, taken);
            }
            if (taken > 0 && (owed->second -= taken) == 0) {
                left.erase(owed);
            }
        }
    }
    if (!left.empty()) {
        world.rollBackTo(start);
    }
    return left.empty();
}

}  // namespace satchel::core
