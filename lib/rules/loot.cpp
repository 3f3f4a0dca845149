#include "rules/loot.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <utility>
#include "rules/ground.hpp"

namespace satchel::core {

namespace {

/// SplitMix64. The distributions of the standard library differ between its makers.
class LootDice {
public:
    explicit LootDice(std::string_view key) : state_(XXH3_64bits(key.data(), key.size())) {}

    /// From 0 up to but not including 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    int within(Range range) {
        const std::uint64_t width = static_cast<std::uint64_t>(range.most - range.least) + 1;
        return range.least + (width == 1 ? 0 : static_cast<int>(next() % width));
    }

private:
    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EB;
        return mixed ^ (mixed >> 31U);
    }

    std::uint64_t state_;
};

/// Users' goldens hold its results, so the order in which it draws never changes.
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
        for (int picks = table.picked.empty() ? 0 : dice_.within(table.rolls); picks > 0; --picks) {
            const double point = dice_.fraction() * table.weightUpTo.back();
            const auto found = std::upper_bound(table.weightUpTo.begin(), table.weightUpTo.end() - 1, point);
            give(table.entries[table.picked[static_cast<std::size_t>(found - table.weightUpTo.begin())]]);
        }
    }

    std::vector<Stack> take() { return std::move(stacks_); }

private:
    void give(const LootEntry& entry) {
        const int count = dice_.within(entry.count);
        for (int times = entry.table ? count : 0; times > 0; --times) {
            roll(entry.table);
        }
        if (!entry.item || count == 0 || world_[entry.item].retired) {
            return;
        }
        const Stack stack{entry.item, count, world_.intern(entry.data), {}};
        const auto [last, isNew] = lastOfKind_.try_emplace({stack.item, stack.data}, stacks_.size());
        if (!isNew && stacks_[last->second].count + count <= limits::count) {
            stacks_[last->second].count += count;
        } else {
            last->second = stacks_.size();
            stacks_.push_back(stack);
        }
    }

    World& world_;
    LootDice dice_;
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

void dropLoot(Act& act, EntityId dead) {
    const LootTableId table = act.world[dead].traits().drops;
    for (const Stack& stack : table ? rollLoot(act, dead, table) : std::vector<Stack>()) {
        act.accountFor(stack);
        putOnGround(act, stack, dead);
        act.emit(dead, stack, {.type = Event::Type::dropped, .count = stack.count});
    }
}

void rememberRolls(World& world, EntityId entity) {
    // The id of a copy comes from the world's counter, and is never given again.
    if (const Entity& leaving = world[entity]; leaving.rolls && !(leaving.isMade && leaving.item)) {
        Globals globals = world.globals();
        globals.pastRolls.set(leaving.id, *leaving.rolls);
        world.setGlobals(std::move(globals));
    }
}

}  // namespace satchel::core
