#include "batch/census_of_tasks.hpp"

#include "moves/phrasing.hpp"
#include "rules/stats.hpp"

namespace satchel::core {
namespace {

void requireSameCatalog(const Catalog& first, const Catalog& other, std::size_t index) {
    const auto isSameItem = [](const ItemDef& left, const ItemDef& right) {
        return left.id == right.id && left.displayName == right.displayName && left.standIn == right.standIn;
    };
    if (&first != &other &&
        !(std::ranges::equal(first.items, other.items, isSameItem) &&
          std::ranges::equal(first.recipes, other.recipes, {}, &Recipe::id, &Recipe::id))) {
        fail(Code::badArgument,
             "task {} has other items or recipes than task 0, and actions by index need one catalog; make "
             "the tasks over a scene, or use Env",
             index);
    }
}

void notePlayer(CensusOfTasks& census, const World& world, EntityId player) {
    std::ranges::copy(statsOf(world, player), std::inserter(census.stats, census.stats.end()));
    for (const ContainerId id : world[player].containers().all) {
        const Container& container = world[id];
        census.equipmentSlots.insert(container.rules->slotNames.begin(), container.rules->slotNames.end());
        for (int index = 0; container.hasSelection && !container.isGrid() && index < container.size();
             ++index) {
            std::string word;
            Phrasing(world, player).appendSlot(word, {id, index});
            census.selectableSlots.insert(word);
        }
    }
}

void listWords(CensusOfTasks& census, std::span<const Session> tasks) {
    const auto add = [&](const std::string& name) {
        return census.words.emplace(foldCase(name), WordId(census.words.size())).first->second;
    };
    for (Kind& kind : census.kinds) {
        kind.word = add(kind.name);
    }
    for (const auto& thing : census.things) {
        add(thing.first);
    }
    std::ranges::for_each(census.exits, add);
    forEachItem(tasks.front().world(), [&](ItemId id, const ItemDef& item) {
        Kind& kind = census.kinds[id.index()];
        const WordId shown = census.find(foldCase(item.displayName));
        kind.shownWord = shown == kind.word ? WordId() : shown;
    });
    for (const Session& task : tasks) {
        const Storage& storage = task.world()[task.player()].containers();
        for (const ContainerId id : storage.all) {
            census.containerWords.insert(census.find(task.world()[id].name));
        }
        for (const auto& order : storage.orders) {
            census.containerWords.insert(census.find(order.first));
        }
    }
    census.containerWords.erase(WordId());
}

}  // namespace

CensusOfTasks::CensusOfTasks(std::span<const Session> tasks) {
    const Catalog& catalog = tasks.front().world().catalog();
    std::map<std::string, std::vector<ItemId>> byStandIn;
    for (const ItemDef& item : catalog.items) {
        const ItemId id(kinds.size());
        kinds.push_back({item.id, {id}});
        if (!item.standIn.empty()) {
            byStandIn[item.standIn].push_back(id);
        }
    }
    maskedKinds.resize(kinds.size());
    for (const auto& [name, items] : byStandIn) {
        for (const ItemId item : items) {
            maskedKinds[item.index()] = KindId(kinds.size());
        }
        kinds.push_back({name, items});
    }
    for (const Session& task : tasks) {
        const World& world = task.world();
        requireSameCatalog(catalog, world.catalog(), static_cast<std::size_t>(&task - tasks.data()));
        notePlayer(*this, world, task.player());
        for (const EntityId id : world.entitiesById()) {
            if (id != task.player() && !world[id].loot) {
                things[world[id].id].push_back(&world[id]);
            }
            for (const auto& exit : world[id].traits().place.orEmpty().exits) {
                exits.insert(exit.first);
            }
        }
    }
    listWords(*this, tasks);
}

}  // namespace satchel::core
