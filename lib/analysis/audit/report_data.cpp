#include "audit/report_data.hpp"

#include "audit/provenance.hpp"
#include "balance/balance_tables.hpp"
#include "base/numbers.hpp"
#include "language/parser.hpp"
#include "model/display_names.hpp"
#include "rules/name_lookup.hpp"
#include "rules/prices.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace satchel::core {

namespace {

constexpr auto sourceNames = std::to_array<std::string_view>(
    {"given", "lies", "sold", "crafted", "salvaged", "dropped", "rolled", "hooked", "comesWith", "listed"});

class ContentDescriber {
public:
    ContentDescriber(const World& world, const Words& given, const PlaceOfDefinition& placeOf)
        : world_(world),
          placeOf_(placeOf),
          network_(world, given),
          costs_(network_),
          sources_(findProvenance(world, given).sources),
          order_(sources_.size()),
          places_(sources_.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, {},
                          [&](std::size_t index) -> const std::string& { return world[ItemId(index)].id; });
        for (std::size_t place = 0; place < order_.size(); ++place) {
            places_[order_[place]] = place;
        }
        for (const EntityId entity : world.entitiesById()) {
            for (const Target* target :
                 {world[entity].traits().target ? &*world[entity].traits().target : nullptr,
                  static_cast<const Target*>(world[entity].lock.get())}) {
                if (target != nullptr && !target->accepts.empty()) {
                    targets_.emplace(target->accepts.front(), std::pair(entity, target));
                }
            }
        }
    }

    Value run() {
        Value items = Value::list();
        for (const std::size_t index : order_) {
            items.push(describe(ItemId(index)));
        }
        Value recipes = Value::list();
        for (const Recipe& recipe : world_.catalog().recipes) {
            recipes.push(describe(recipe));
        }
        return Value::map()
            .add("items", std::move(items))
            .add("recipes", std::move(recipes))
            .add("choices", std::move(choices_))
            .add("entities", describeEntities())
            .add("balance", BalanceTables(world_, network_, costs_).toValue(world_));
    }

private:
    Value describe(const Source& source, ItemId item) const {
        Value value = Value::map()
                          .add("kind", sourceNames.at(static_cast<std::size_t>(source.kind)))
                          .add("chance", source.odds.chance)
                          .add("mean", source.odds.mean);
        if (source.entity) {
            value.add("entity", world_[source.entity].id);
        }
        if (source.kind == Source::Kind::dropped && source.odds.chance > 0) {
            value.add("kills", triesFor(source.odds.chance, 0.5));
        }
        if (const auto price = source.kind == Source::Kind::sold
                                   ? askingPrice(*world_[source.entity].traits().shop, world_[item])
                                   : std::nullopt) {
            value.add("price", *price);
        }
        return value.addUnlessEmpty("item", source.other ? Value(places_[source.other.index()]) : Value())
            .addUnlessEmpty("recipe", source.recipe ? Value(source.recipe.index()) : Value())
            .addUnlessEmpty("table", source.table ? Value(world_.catalog()[source.table].id) : Value());
    }

    /// Returns one number for each part of each modifier, and for each effect of using the item.
    static Value statsOf(const ItemDef& item) {
        std::map<std::string, double> stats;
        const auto add = [&](const std::string& name, double number) {
            if (number != 0) {
                stats[name] += number;
            }
        };
        const auto addModifier = [&](const std::string& stat, const Modifier& modifier) {
            add(stat, modifier.flat);
            add(stat + " %", roundToMillionths(modifier.percent * 100));
            add(stat + " % more", roundToMillionths(modifier.more * 100));
        };
        for (const Modifiers* modifiers : {&item.equip.orEmpty().modifiers, &item.held.orEmpty().modifiers,
                                           &item.gem.orEmpty().modifiers}) {
            for (const auto& modifier : *modifiers) {
                addModifier(modifier.first, modifier.second);
            }
        }
        for (const Effect& effect : item.use.orEmpty().effects) {
            const std::string name = effect.type == Effect::Type::heal    ? "heals"
                                     : effect.type == Effect::Type::coins ? "pays"
                                                                          : effect.stat;
            add(name, effect.amount.value_or(0));
            addModifier(name, effect);
        }
        Value value = Value::map();
        for (const auto& stat : stats) {
            value.add(stat.first, stat.second);
        }
        return value;
    }

    Value describe(ItemId id) const {
        const ItemDef& item = world_[id];
        Value sources = Value::list();
        for (const Source& source : sources_[id.index()]) {
            sources.push(describe(source, id));
        }
        Value requirements = Value::map();
        for (const auto& least : item.equip.orEmpty().requirements) {
            requirements.add(least.first, least.second);
        }
        Value usedOn = Value::list();
        for (const std::string& tag : item.tags) {
            for (auto [target, end] = targets_.equal_range(tag); target != end; ++target) {
                if (item.hasTags(target->second.second->accepts)) {
                    usedOn.push(world_[target->second.first].id);
                }
            }
        }
        Value value = Value::map()
                          .add("id", item.id)
                          .add("name", item.displayName)
                          .add("description", item.description)
                          .add("maxStack", item.maxStack)
                          .add("weight", inWeightUnits(item.weight));
        value.add("tags", Value::listOf(item.tags))
            .add("slots", Value::listOf(item.equip.orEmpty().slots))
            .add("stats", statsOf(item))
            .add("requires", std::move(requirements));
        value.add("sources", std::move(sources))
            .add("usedOn", std::move(usedOn))
            .add("salvage", describe(item.salvage))
            .add("place", placeOf_({"items", item.id}))
            .addUnlessEmpty("blocks", Value::listOf(item.equip.orEmpty().blocks))
            .addUnlessEmpty("quest", item.quest ? true : Value())
            .addUnlessEmpty("retired", item.retired ? true : Value())
            .addUnlessEmpty("sets", describeSetsOf(item))
            .addUnlessEmpty("bill", describeBillOf(id));
        const RecipeId taught = world_.catalog().findRecipe(item.teaches);
        return value.addUnlessEmpty("price", item.price ? Value(*item.price) : Value())
            .addUnlessEmpty("teaches", taught ? Value(taught.index()) : Value())
            .addUnlessEmpty("sale", bestSaleOf(id));
    }

    Value bestSaleOf(ItemId item) const {
        const auto [shop, coins] = network_.worths.bestSaleOf(item);
        return shop ? Value::map().add("entity", world_[shop].id).add("price", coins) : Value();
    }

    Value describeSetsOf(const ItemDef& item) const {
        Value sets = Value::list();
        for (const SetId id : item.sets) {
            const ItemSet& set = world_.catalog()[id];
            Value pieces = Value::list();
            for (const ItemId piece : set.items) {
                pieces.push(places_[piece.index()]);
            }
            Value bonuses = Value::list();
            for (const auto& [count, bonus] : set.bonuses) {
                ItemDef bearer;
                bearer.equip.edit().modifiers = bonus.modifiers;
                bonuses.push(Value::map()
                                 .add("pieces", count)
                                 .add("stats", statsOf(bearer))
                                 .add("abilities", Value::listOf(bonus.abilities)));
            }
            sets.push(Value::map()
                          .add("name", set.displayName.empty() ? set.id : set.displayName)
                          .add("items", pieces)
                          .add("bonuses", bonuses));
        }
        return sets;
    }

    /// Null unless the cheapest way to the item has a recipe.
    Value describeBillOf(ItemId item) const {
        constexpr std::size_t mostLines = 200;
        const std::optional<BillOfMaterials> bill = costs_.billFor(item, mostLines);
        if (!bill || bill->batches.empty()) {
            return {};
        }
        Value lines = Value::list();
        for (const auto& [kind, amounts] : {std::pair("bought", &bill->bought), {"raw", &bill->raw}}) {
            for (const auto& [part, amount] : *amounts) {
                lines.push(Value::map()
                               .add("kind", kind)
                               .add("item", places_[part.index()])
                               .add("amount", toTwelveDigits(amount)));
            }
        }
        for (const auto& [recipe, amount] : bill->batches) {
            lines.push(Value::map()
                           .add("kind", "batches")
                           .add("recipe", recipe.index())
                           .add("amount", toTwelveDigits(amount)));
        }
        return Value::map()
            .add("coins", toTwelveDigits(bill->coins))
            .add("seconds", toTwelveDigits(bill->seconds))
            .add("lines", lines);
    }

    Value describeEntities() const {
        Value entities = Value::list();
        for (const EntityId id : world_.entitiesById()) {
            const Entity& entity = world_[id];
            Value exits = Value::list();
            for (const auto& [name, exit] : entity.traits().place.orEmpty().exits) {
                exits.push(Value::map().add("name", name).add("to", exit.to).add("door", exit.door));
            }
            entities.push(
                Value::map()
                    .add("id", entity.id)
                    .add("name", nameOf(world_, id))
                    .add("place", placeOf_({"entities", entity.id}))
                    .addUnlessEmpty("at", entity.at ? world_[entity.at].id : Value())
                    .addUnlessEmpty("health", entity.health ? entity.health->current : Value())
                    .addUnlessEmpty("lock", entity.lock ? Value::listOf(entity.lock->accepts) : Value())
                    .addUnlessEmpty("exits", std::move(exits)));
        }
        return entities;
    }

    Value describe(const std::vector<StackRecord>& stacks) const {
        Value list = Value::list();
        for (const StackRecord& stack : stacks) {
            list.push(Value::map().add("item", places_[stack.item.index()]).add("count", stack.count));
        }
        return list;
    }

    /// Returns the index of the list of items that match the ingredient. Recipes share these lists, since a
    /// tag may match thousands of items.
    std::size_t choiceOf(const Ingredient& input) {
        const auto [found, isNew] =
            choiceNumbers_.try_emplace({input.item, input.tag, input.any}, choiceNumbers_.size());
        if (isNew) {
            std::vector<std::size_t> items;
            std::ranges::transform(world_.catalog().itemsMatching(input), std::back_inserter(items),
                                   [&](ItemId item) { return places_[item.index()]; });
            std::ranges::sort(items);
            choices_.push(Value::map().add("tag", input.tag).add("items", Value::listOf(items)));
        }
        return found->second;
    }

    Value describe(const Recipe& recipe) {
        Value inputs = Value::list();
        for (const Ingredient& input : recipe.exchange.inputs()) {
            inputs.push(Value::map()
                            .add("choice", choiceOf(input))
                            .add("count", input.count)
                            .add("keep", input.keep)
                            .add("wear", input.wear));
        }
        Value outputs = describe(recipe.exchange.gives);
        for (const StackRecord& left : recipe.exchange.mayLeave) {
            outputs.push(Value::map()
                             .add("item", places_[left.item.index()])
                             .add("count", left.count)
                             .add("remark", "at most"));
        }
        for (const ItemId item :
             recipe.rolledOutputs ? std::span(recipe.products) : std::span<const ItemId>()) {
            if (const OddsByItem& odds = network_.odds.of(recipe.rolledOutputs); odds.contains(item)) {
                outputs.push(Value::map()
                                 .add("item", places_[item.index()])
                                 .add("count", roundToMillionths(odds.at(item).mean))
                                 .add("remark", "on average"));
            }
        }
        return Value::map()
            .add("id", recipe.id)
            .add("place", placeOf_({"recipes", recipe.id}))
            .add("inputs", std::move(inputs))
            .add("outputs", std::move(outputs))
            .add("seconds", recipe.seconds)
            .add("coins", recipe.coins)
            .add("mustLearn", recipe.mustLearn)
            .add("requires", recipe.requirement ? recipe.requirement->source.text() : "");
    }

    const World& world_;
    const PlaceOfDefinition& placeOf_;
    SupplyNetwork network_;
    Costs costs_;
    std::vector<std::vector<Source>> sources_;
    /// `order_` has the items' indexes sorted by id, and `places_` has each item's position in `order_`.
    std::vector<std::size_t> order_;
    std::vector<std::size_t> places_;
    /// The targets, keyed by the first tag that each accepts.
    std::multimap<std::string, std::pair<EntityId, const Target*>> targets_;
    std::map<std::tuple<ItemId, std::string, std::vector<ItemId>>, std::size_t> choiceNumbers_;
    Value choices_ = Value::list();
};

}  // namespace

Value describeContent(const World& world, const Words& given, const PlaceOfDefinition& placeOf) {
    return ContentDescriber(world, given, placeOf).run();
}

std::vector<Coins> coinsOfSteps(const Session& played, const Finding& loop) {
    Session session = played.independentCopy();
    const auto coins = [&] { return session.world()[session.player()].coins(); };
    for (const std::string& step : loop.setup) {
        session.run(parseStep(session.language(), step), Role::author);
    }
    std::vector<Coins> changes;
    for (const std::string& step : loop.script) {
        const Coins before = coins();
        session.run(parseStep(session.language(), step), Role::author);
        changes.push_back(coins() - before);
    }
    return changes;
}

}  // namespace satchel::core
