#include "rules/loot.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include "base/keyed_dice.hpp"
#include "rules/ground.hpp"
#include "rules/stowing.hpp"

namespace satchel::core {

namespace {

/// Merges the stack with the last one of its kind, if that has room.
void addToLoot(std::vector<Stack>& loot, std::map<std::pair<ItemId, DataId>, std::size_t>& lastOfKind,
               const Stack& stack) {
    const auto [last, isNew] = lastOfKind.try_emplace({stack.item, stack.data}, loot.size());
    if (!isNew && loot[last->second].count + stack.count <= limits::count) {
        loot[last->second].count += stack.count;
    } else {
        last->second = loot.size();
        loot.push_back(stack);
    }
}

/// Users' golden files record the results, so the order of the random draws must never change.
class LootRoll {
public:
    LootRoll(World& world, std::string_view key) : world_(world), dice_(key) {}

    void roll(LootTableId id) {
        const LootTable& table = world_.catalog()[id];
        for (const std::size_t index : table.tried) {
            if (dice_.fraction() < *table.entries[index].chance) {
                give(table.entries[index]);
            }
        }
        for (int picks = table.picked.empty() ? 0 : dice_.between(table.rolls.least, table.rolls.most);
             picks > 0; --picks) {
            const double point = dice_.fraction() * table.weightUpTo.back();
            const auto found = std::upper_bound(table.weightUpTo.begin(), table.weightUpTo.end() - 1, point);
            give(table.entries[table.picked[static_cast<std::size_t>(found - table.weightUpTo.begin())]]);
        }
    }

    std::vector<Stack> take() { return std::move(stacks_); }

private:
    void give(const LootEntry& entry) {
        const int count = dice_.between(entry.count.least, entry.count.most);
        for (int times = entry.table ? count : 0; times > 0; --times) {
            roll(entry.table);
        }
        if (!entry.item || count == 0 || world_[entry.item].retired) {
            return;
        }
        addToLoot(stacks_, lastOfKind_, {entry.item, count, world_.intern(entry.data), {}});
    }

    World& world_;
    KeyedDice dice_;
    std::vector<Stack> stacks_;
    std::map<std::pair<ItemId, DataId>, std::size_t> lastOfKind_;
};

}  // namespace

std::vector<Stack> rollLoot(Act& act, EntityId source, LootTableId table) {
    World& world = act.world;
    const std::string& tableId = world.catalog()[table].id;
    std::int64_t earlier = 0;
    world.update(source, [&](Entity& roller) {
        const RollCounts* past = world.globals().pastRolls.find(roller.id);
        roller.rolls = roller.rolls || past == nullptr ? roller.rolls : Shared(*past);
        std::int64_t& count = roller.rolls.edit()[tableId];
        earlier = std::exchange(count, std::min(count + 1, limits::exactWhole));
    });
    act.log.hasRevealed = true;
    LootRoll roll(world, formatted("{} {} {} {}", world.seed(), world[source].id, tableId, earlier));
    roll.roll(table);
    return roll.take();
}

void rollIntoTheBag(Act& act, LootTableId table, int times) {
    std::vector<Stack> loot;
    std::map<std::pair<ItemId, DataId>, std::size_t> lastOfKind;
    for (int roll = 0; roll < times; ++roll) {
        for (const Stack& stack : rollLoot(act, act.actor(), table)) {
            addToLoot(loot, lastOfKind, stack);
        }
    }
    const Shared<Storage> storage = act.self().storage;
    for (const Stack& stack : loot) {
        act.accountFor(stack);
        if (const Stack left =
                stack.withCount(stack.count - stow(act, stack, Containers(storage.orEmpty().pickup)).count)) {
            putOnGround(act, left, act.actor());
            act.emit(act.actor(), left, {.type = Event::Type::dropped, .count = left.count});
        }
    }
}

void dropLoot(Act& act, EntityId dead) {
    const LootTableId table = act.world[dead].traits().drops;
    if (!table) {
        return;
    }
    for (const Stack& stack : rollLoot(act, dead, table)) {
        act.accountFor(stack);
        putOnGround(act, stack, dead);
        act.emit(dead, stack, {.type = Event::Type::dropped, .count = stack.count});
    }
}

void rememberRolls(World& world, EntityId entity) {
    const Entity& leaving = world[entity];
    // An id from the world's counter is never reused.
    const bool isNumberedCopy = leaving.isMade && leaving.item && stemOf(leaving.id) != leaving.id;
    if (leaving.rolls && !isNumberedCopy) {
        Globals globals = world.globals();
        globals.pastRolls.set(leaving.id, *leaving.rolls);
        world.setGlobals(std::move(globals));
    }
}

}  // namespace satchel::core
