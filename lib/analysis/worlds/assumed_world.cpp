#include "worlds/assumed_world.hpp"

#include <algorithm>

#include "scenes/audit_settings.hpp"
#include "worlds/hauls.hpp"
#include "worlds/mentions.hpp"

namespace satchel::core {

namespace {

constexpr std::string_view giftPrefix = "(given) ";

void addGifts(Catalog& catalog, const Words& entries) {
    std::set<ItemId> given;
    for (const std::string& entry : entries) {
        std::ranges::copy(itemsGivenBy(catalog, entry), std::inserter(given, given.end()));
    }
    for (const ItemId item : given) {
        catalog.recipes.push_back(Recipe::giving(std::string(giftPrefix) + catalog[item].id, item));
    }
    catalog.sortRecipes();
    catalog.index();
}

int countOfDrop(const ItemDef& item, RespawnDrops drops) {
    // Each copy of an item with `entity` is an entity, of which a world cannot hold a million more.
    constexpr int mostEntities = 64;
    if (item.entity && drops != RespawnDrops::unlimited) {
        return mostEntities;
    }
    return drops == RespawnDrops::limited ? limits::count - 1 : limits::count;
}

/// Makes each entity that respawns drop many copies of every item that it could drop.
void addRespawns(World& world, Catalog& catalog, const Words& entries, RespawnDrops drops) {
    MaximalHauls hauls(world.catalog());
    std::set<EntityId> victims;
    for (const std::string& entry : entries) {
        std::ranges::copy(entitiesRespawnedBy(world, entry), std::inserter(victims, victims.end()));
    }
    std::map<LootTableId, LootTableId> endless;
    for (const EntityId victim : victims) {
        const auto [table, isNew] = endless.try_emplace(world[victim].traits().drops);
        if (isNew) {
            Haul haul = hauls.of(table->first);
            for (auto& [kind, count] : haul) {
                count = countOfDrop(world[kind.item], drops);
            }
            table->second = addTableThatGives(catalog, haul);
        }
        world.update(victim, [endlessTable = table->second](Entity& entity) {
            entity.profile.edit().drops = endlessTable;
            entity.health->current = entity.isDead() ? 1 : entity.health->current;
        });
    }
}

void shortenFights(Session& session) {
    World& world = session.world();
    const EntityId player = session.player();
    const Mentions mentions = findMentions(session);
    // If only items can hurt, the health decides how many of them a fight takes.
    const bool countsItems = !canFightBare(world, player) && world.catalog().hasUsesOnOthers();
    if (mentions.readsEveryHealth || countsItems) {
        return;
    }
    for (const EntityId id : world.entitiesById()) {
        if (id != player && world[id].isAlive() && !mentions.healths.contains(id)) {
            world.update(id, [&](Entity& victim) { victim.health = Health{leastHealth, leastHealth}; });
        }
    }
}

}  // namespace

bool isAGift(const Recipe& recipe) {
    return recipe.id.starts_with(giftPrefix);
}

Session copyWithRespawnDrops(const Session& assumed, RespawnDrops drops) {
    Session copy = assumed.independentCopy();
    Catalog catalog = assumed.world().catalog();
    addRespawns(copy.world(), catalog, assumed.settings().auditOrDefaults().respawns, drops);
    copy.world().extendCatalog(Shared(std::move(catalog)));
    return copy;
}

Session assumedCopyOf(const Session& session, Fights fights) {
    Session assumed = session.independentCopy();
    const AuditSettings settings = session.settings().auditOrDefaults();
    if (!settings.given.empty() || !settings.respawns.empty()) {
        Catalog catalog = session.world().catalog();
        addGifts(catalog, settings.given);
        addRespawns(assumed.world(), catalog, settings.respawns, RespawnDrops::playable);
        assumed.world().extendCatalog(Shared(std::move(catalog)));
    }
    if (fights == Fights::shortened) {
        shortenFights(assumed);
    }
    return assumed;
}

}  // namespace satchel::core
