#include "audit/generous_world.hpp"

#include "model/undoing.hpp"
#include "rules/ground.hpp"
#include "rules/loot.hpp"
#include "rules/stowing.hpp"
#include "scenes/audit_settings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace satchel::core {

namespace {

constexpr std::string_view giftPrefix = "(given) ";

/// The most copies that one roll can give, by item and data.
using Haul = std::map<std::pair<ItemId, std::string>, StackRecord>;

int clampedCount(std::int64_t copies) {
    return static_cast<int>(std::min<std::int64_t>(copies, limits::count));
}

class MaximalLoot {
public:
    explicit MaximalLoot(const Catalog& catalog) : catalog_(catalog) {}

    const Haul& of(LootTableId id) {
        if (const auto found = known_.find(id); found != known_.end()) {
            return found->second;
        }
        const LootTable& table = catalog_[id];
        Haul haul;
        for (const std::size_t index : table.picked) {
            include(haul, table.entries[index], table.entries[index].weight > 0 ? table.rolls.most : 0,
                    [](int one, int other) { return std::max(one, other); });
        }
        for (const std::size_t index : table.tried) {
            include(haul, table.entries[index], *table.entries[index].chance > 0 ? 1 : 0,
                    [](int one, int other) { return clampedCount(one + other); });
        }
        return known_[id] = std::move(haul);
    }

private:
    void include(Haul& haul, const LootEntry& entry, std::int64_t times, int (*join)(int, int)) {
        const auto add = [&](StackRecord stack) {
            if (const int count =
                    clampedCount(std::int64_t{clampedCount(times * entry.count.most)} * stack.count);
                count > 0) {
                stack.count = 0;
                int& there =
                    haul.try_emplace({stack.item, stack.data.orEmpty().json}, stack).first->second.count;
                there = join(there, count);
            }
        };
        if (entry.item) {
            add({entry.item, 1, entry.data, {}, {}});
        }
        if (entry.table) {
            for (const auto& [kind, stack] : of(entry.table)) {
                add(stack);
            }
        }
    }

    const Catalog& catalog_;
    std::map<LootTableId, Haul> known_;
};

LootTable tableThatGives(const Haul& haul, const std::string& id) {
    LootTable table;
    table.id = id;
    for (const auto& [kind, stack] : haul) {
        table.tried.push_back(table.entries.size());
        table.entries.push_back({stack.item, {}, false, 1, 1, {stack.count, stack.count}, stack.data, {}});
        table.size.copies = std::max<double>(table.size.copies, stack.count);
    }
    return table;
}

/// Returns the copies that the source's past rolls could have given but did not.
Haul missedBy(Act& act, EntityId source, LootTableId table, std::int64_t rolls, Haul haul) {
    constexpr std::int64_t mostReplayed = 1'000;
    for (auto& [kind, stack] : haul) {
        stack.count = clampedCount(std::int64_t{stack.count} * clampedCount(rolls));
    }
    const Undoing undoing(act.world);
    act.world.update(source, [](Entity& roller) { roller.rolls = Shared(RollCounts()); });
    for (std::int64_t roll = 0; roll < std::min(rolls, mostReplayed); ++roll) {
        for (const Stack& stack : rollLoot(act, source, table)) {
            haul[{stack.item, act.world[stack.data].orEmpty().json}].count -= stack.count;
        }
    }
    std::erase_if(haul, [&](const auto& entry) {
        return entry.second.count <= 0 || act.world[entry.second.item].retired;
    });
    return haul;
}

/// Adds the missed copies to the source's bag, which is enlarged to fit them, or else drops them where the
/// source is.
void makeUpFor(Act& act, EntityId source, const Haul& missed, bool areDrops) {
    World& world = act.world;
    const Order bags = areDrops || missed.empty() ? Order() : world[source].containers().carried;
    if (bags.empty()) {
        for (const auto& entry : missed) {
            putOnGround(act, world.toStack(entry.second), source);
        }
        return;
    }
    const Container narrow = world[bags.front()];
    std::vector<Stack> stacks;
    int size = narrow.size();
    for (const auto& [kind, record] : missed) {
        const int most = world[record.item].maxStack;
        stacks.push_back(world.toStack(record).withCount(
            clampedCount(std::min(std::int64_t{record.count}, std::int64_t{most} * narrow.size()))));
        size = std::min(size + (stacks.back().count + most - 1) / most, limits::bagSlots);
    }
    Container roomy(source, narrow.name, Layout::bag, Shared(ContainerRules()), size);
    for (const int index : narrow.filledSlots()) {
        roomy.write(index, narrow[index], {});
        roomy.addWeight(TotalWeight{world[narrow[index].item].weight} * narrow[index].count);
    }
    world.replace(bags.front(), Shared(std::move(roomy)));
    for (const Stack& stack : stacks) {
        stow(act, stack, Containers(bags.front()));
    }
}

/// Whether a step made the roll, rather than the entity's own definition. A step may have put the loot
/// anywhere.
bool isRolledByAStep(const World& scene, const Entity& roller, const std::string& table) {
    const EntityId original = scene.findEntity(roller.id);
    if (!roller.storage || !original) {
        return !roller.storage;
    }
    const RollCounts& atStart = scene[original].rolls.orEmpty();
    return !atStart.contains(table) || atStart.at(table) < roller.rolls->at(table);
}

void makeUpForPastRolls(Act& act, MaximalLoot& hauls, const World& scene, EntityId player) {
    const World& world = act.world;
    act.exempt = {.filters = true, .weight = true, .capacity = true};
    for (const EntityId entity : world.entitiesById()) {
        const Shared<RollCounts> rolls = world[entity].rolls;
        for (const auto& [id, count] : rolls.orEmpty()) {
            if (const LootTableId table = world.catalog().findLootTable(id)) {
                const bool areDrops = table == world[entity].traits().drops && world[entity].isDead();
                const bool isAnywhere =
                    !areDrops && entity != player && isRolledByAStep(scene, world[entity], id);
                makeUpFor(act, isAnywhere ? player : entity,
                          missedBy(act, entity, table, count, hauls.of(table)), areDrops || isAnywhere);
            }
        }
    }
    for (const auto& [gone, rolls] : world.globals().pastRolls.all()) {
        for (const auto& [id, count] : rolls) {
            if (const LootTableId table = world.catalog().findLootTable(id)) {
                makeUpFor(act, player, hauls.of(table), true);
            }
        }
    }
}

}  // namespace

bool isAGift(const Recipe& recipe) {
    return recipe.id.starts_with(giftPrefix);
}

Session generousCopyOf(const Session& session) {
    const Catalog& real = session.world().catalog();
    Catalog catalog = real;
    MaximalLoot hauls(real);
    for (std::size_t index = 0; index < catalog.lootTables.size(); ++index) {
        catalog.lootTables[index] = tableThatGives(hauls.of(LootTableId(index)), real.lootTables[index].id);
    }
    std::set<ItemId> given;
    for (const std::string& entry : session.settings().audit.value_or(AuditSettings()).given) {
        std::ranges::copy(itemsGivenBy(real, entry), std::inserter(given, given.end()));
    }
    for (const ItemId item : given) {
        catalog.recipes.push_back(Recipe::giving(std::string(giftPrefix) + real[item].id, item));
    }
    catalog.sortRecipes();
    catalog.index();

    Session generous = session.independentCopy();
    Outcome outcome;
    StepLog log;
    Act act(generous.world(), {}, outcome, log);
    makeUpForPastRolls(act, hauls, session.sceneWorld(), generous.player());
    generous.world().extendCatalog(Shared(std::move(catalog)));
    return generous;
}

}  // namespace satchel::core
