#include "audit/provenance.hpp"

#include "economy/side_exchanges.hpp"
#include "language/step.hpp"
#include "language/verb.hpp"
#include "model/specs.hpp"
#include "rules/prices.hpp"
#include "scenes/audit_settings.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

class SourceFinder {
public:
    SourceFinder(const World& world, std::size_t mostRollers)
        : world_(world),
          mostRollers_(mostRollers),
          odds_(world),
          sources_(world.catalog().items.size()),
          isRolled_(world.catalog().lootTables.size()),
          rollers_(isRolled_.size()) {}

    Provenance run(const Words& given) {
        const Catalog& catalog = world_.catalog();
        for (const std::string& entry : given) {
            for (const ItemId item : itemsGivenBy(catalog, entry)) {
                add({item, 1, {}, {}, {}}, {Source::Kind::given});
            }
        }
        for (const EntityId entity : world_.entitiesById()) {
            lookAt(entity);
        }
        forEachItem(world_, [&](ItemId id, const ItemDef& item) { lookAt(id, item); });
        for (std::size_t index = 0; index < catalog.recipes.size(); ++index) {
            addAll(catalog.recipes[index].exchange,
                   {.kind = Source::Kind::crafted, .recipe = RecipeId(index)});
        }
        for (std::size_t index = 0; index < isRolled_.size(); ++index) {
            if (!isRolled_[index]) {
                for (const LootEntry& entry : catalog.lootTables[index].entries) {
                    add({entry.item, 1, {}, {}, {}},
                        {.kind = Source::Kind::listed, .table = LootTableId(index)});
                }
            }
        }
        for (std::vector<Source>& sources : sources_) {
            std::ranges::stable_sort(sources, {}, &Source::kind);
        }
        for (std::size_t& count : rollers_) {
            count -= std::min(count, mostRollers_);
        }
        return {std::move(sources_), std::move(rollers_)};
    }

private:
    void add(const StackRecord& stack, Source source) {
        if (!stack.item) {
            return;
        }
        for (const StackRecord& gem : stack.data.orEmpty().sockets) {
            add(gem, source);
        }
        source.odds.mean *= stack.count;
        std::vector<Source>& sources = sources_[stack.item.index()];
        const auto rank = [](const Source& one) {
            return std::tie(one.kind, one.entity, one.other, one.recipe, one.table);
        };
        if (!sources.empty() && rank(sources.back()) == rank(source)) {
            sources.back().odds.mean += source.odds.mean;
        } else {
            sources.push_back(source);
        }
    }

    void markRolled(LootTableId table) {
        if (!isRolled_[table.index()]) {
            isRolled_[table.index()] = true;
            for (const LootEntry& entry : world_.catalog()[table].entries) {
                if (entry.table) {
                    markRolled(entry.table);
                }
            }
        }
    }

    void addRolls(LootTableId table, Source source) {
        if (!table || ++rollers_[table.index()] > mostRollers_) {
            return;
        }
        markRolled(source.table = table);
        for (const auto& [item, odds] : odds_.of(table)) {
            source.odds = odds;
            add({item, 1, {}, {}, {}}, source);
        }
    }

    void addAll(const Exchange& exchange, const Source& source) {
        for (const StackRecord& stack : exchange.gives) {
            add(stack, source);
        }
        for (const StackRecord& stack : exchange.mayLeave) {
            add(stack, source);
        }
        for (const LootRolls& rolls : exchange.rolls) {
            addRolls(rolls.table, source);
        }
    }

    void lookAt(const HookSteps& steps, Source source) {
        source.kind = Source::Kind::hooked;
        for (const Parsed<Step>& step : steps) {
            addAll(exchangeOfHookStep(world_, *step.form), source);
        }
    }

    void lookAtHooks(const Profile& profile, const Source& source) {
        for (std::size_t hook = 0;
             hook < hookNames.size() && (!profile.hooks.empty() || !profile.components.empty()); ++hook) {
            lookAt(stepsOf(profile, static_cast<Hook>(hook)), source);
        }
    }

    void lookAt(EntityId id) {
        const Entity& entity = world_[id];
        const Shared<Shop>& shop = entity.traits().shop;
        const Source::Kind kept = shop ? Source::Kind::sold : Source::Kind::lies;
        if (const Stack lying = entity.asStack(); lying && !entity.heldIn) {
            add(world_.toRecord(lying), {Source::Kind::lies, id});
        }
        for (const ContainerId container : entity.containers().all) {
            world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
                add(world_.toRecord(stack), {kept, id});
            });
        }
        for (const ItemId item : shop.orEmpty().endless) {
            add({item, 1, {}, {}, {}}, {kept, id});
        }
        addRolls(entity.traits().drops, {Source::Kind::dropped, id});
        if (!entity.isDead()) {
            for (const auto& [table, count] : entity.rolls.orEmpty()) {
                addRolls(world_.catalog().findLootTable(table), {Source::Kind::rolled, id});
            }
        }
        lookAtHooks(entity.traits(), {.entity = id});
    }

    void lookAt(ItemId id, const ItemDef& item) {
        const Source with{.kind = Source::Kind::comesWith, .other = id};
        for (const StackRecord& part : item.salvage) {
            add(part, {.kind = Source::Kind::salvaged, .other = id});
        }
        for (const auto& hook : item.hooks) {
            lookAt(hook.second, with);
        }
        for (const auto& state : item.states) {
            add({state.second != id ? state.second : ItemId(), 1, {}, {}, {}}, with);
        }
        add({item.use.orEmpty().consume ? item.remainder : ItemId(), 1, {}, {}, {}}, with);
        if (!item.entity) {
            return;
        }
        lookAtHooks(*item.entity, with);
        addRolls(item.entity->drops, with);
        addAll(exchangeOfUnpacking(*item.entity), with);
    }

    const World& world_;
    std::size_t mostRollers_;
    OddsTable odds_;
    std::vector<std::vector<Source>> sources_;
    std::vector<bool> isRolled_;
    std::vector<std::size_t> rollers_;
};

}  // namespace

Provenance findProvenance(const World& world, const Words& given, std::size_t mostRollers) {
    return SourceFinder(world, mostRollers).run(given);
}

}  // namespace satchel::core
