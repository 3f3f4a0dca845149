#include "tasks/catalog_task.hpp"

#include <map>
#include <set>

#include "model/name_quoting.hpp"
#include "rules/prices.hpp"

namespace satchel::core {
namespace {

/// A player cannot tell what an unidentified copy is, nor craft with it.
bool isFitForTasks(const ItemDef& item) {
    return !item.retired && item.standIn.empty() && !item.entity;
}

constexpr std::string_view workshopId = "task-workshop";

}  // namespace

/// Works back from the goal, through recipes and the trader, to what the bag starts with.
class CatalogTasks::Drafter {
public:
    Drafter(const CatalogTasks& tasks, KeyedDice& dice)
        : tasks_(tasks), catalog_(*tasks.catalog_), dice_(dice) {}

    Draft draft(int length) {
        constexpr std::size_t mostGoals = 12;
        constexpr int mostTries = 200;
        // One goal is followed as deep as it goes before another is added.
        for (int tries = 0; steps_ < length && tries < mostTries; ++tries) {
            if (!open_.empty()) {
                std::swap(dice_.pick(open_), open_.back());
                const Supply supply = open_.back();
                open_.pop_back();
                if (!source(supply, length - steps_)) {
                    bag_.push_back(supply);
                }
            } else if (const ItemId goal = dice_.pick(tasks_.goals_); goals_.size() < mostGoals &&
                                                                      used_.insert(goal).second &&
                                                                      source({goal, 1}, length - steps_)) {
                goals_.push_back(goal);
            }
        }
        bag_.insert(bag_.end(), open_.begin(), open_.end());
        const std::size_t needed = bag_.size();
        if (goals_.empty()) {
            return {};
        }
        addDistractors();
        const Value scene = write();
        return {scene, spoil(needed) ? write() : Value()};
    }

private:
    struct Supply {
        ItemId item;
        int count;
    };

    bool source(const Supply& supply, int stepsLeft) {
        const bool canBuy = catalog_[supply.item].price > 0 && *catalog_[supply.item].price <= limits::count;
        return (!(canBuy && dice_.oneIn(4)) && craft(supply, stepsLeft)) ||
               (canBuy && buy(supply, stepsLeft));
    }

    bool craft(const Supply& supply, int stepsLeft) {
        const std::vector<RecipeId>& makers = catalog_.recipesMaking(supply.item);
        if (makers.empty()) {
            return false;
        }
        const Recipe& recipe = catalog_[dice_.pick(makers)];
        // A task does not depend on chance.
        const auto made = std::ranges::find(recipe.exchange.gives, supply.item, &StackRecord::item);
        if (made == recipe.exchange.gives.end()) {
            return false;
        }
        const int batches = (supply.count + made->count - 1) / made->count;
        std::vector<Supply> inputs;
        for (const Ingredient& input : recipe.exchange.inputs()) {
            const std::span<const ItemId> items = catalog_.itemsMatching(input);
            const ItemId item = items.empty() ? ItemId() : dice_.pick(items);
            // An item that is already part of the task would lead round in a circle.
            if (!item || !isFitForTasks(catalog_[item]) || used_.contains(item) || batches > stepsLeft) {
                return false;
            }
            const auto same = std::ranges::find(inputs, item, &Supply::item);
            (same == inputs.end() ? inputs.emplace_back(Supply{item, 0}) : *same).count +=
                input.count * (input.keep ? 1 : batches);
        }
        used_.insert(supply.item);
        open_.insert(open_.end(), inputs.begin(), inputs.end());
        steps_ += batches;
        charge(recipe.coins, batches);
        if (recipe.mustLearn) {
            learned_.insert(recipe.id);
        }
        if (recipe.requirement) {
            forEachClause(*recipe.requirement->form, [&](const Clause& clause) {
                if (clause.kind == Clause::Kind::near && !clause.isNegated &&
                    !contains(stations_, clause.subject)) {
                    stations_.push_back(clause.subject);
                }
            });
        }
        return true;
    }

    void charge(Coins price, int count) {
        coins_ = std::min(coins_ + priceOfAll(price, count), limits::exactWhole);
    }

    /// The purchase is paid for with coins, or with an item that must be sold first.
    bool buy(const Supply& supply, int stepsLeft) {
        used_.insert(supply.item);
        wares_.push_back(supply);
        charge(*catalog_[supply.item].price, supply.count);
        ++steps_;
        constexpr int mostTries = 8;
        for (int tries = 0; stepsLeft > 1 && !tasks_.sellable_.empty() && tries < mostTries; ++tries) {
            const ItemId item = dice_.pick(tasks_.sellable_);
            const Coins worth = offeredPrice(Shop(), catalog_[item]).value_or(0);
            if (worth > 0 && worth <= coins_ && used_.insert(item).second) {
                coins_ -= worth;
                bag_.push_back({item, 1});
                ++steps_;
                break;
            }
        }
        return true;
    }

    Supply distractor() {
        const ItemId item = dice_.pick(tasks_.distractors_);
        return {item, std::min(dice_.between(1, 4), catalog_[item].maxStack)};
    }

    void addDistractors() {
        for (const Supply& supply : bag_) {
            used_.insert(supply.item);
        }
        for (int left = tasks_.distractors_.empty() ? 0 : dice_.between(2, 5); left > 0; --left) {
            const Supply other = distractor();
            // A distractor with a price goes to the trader, if there is one. In the bag, the player could
            // sell it instead of the item that is meant to pay for the purchase.
            const bool isForSale = !wares_.empty() && catalog_[other.item].price;
            if (used_.insert(other.item).second) {
                (isForSale ? wares_ : bag_).push_back(other);
            }
        }
    }

    /// Tries to make the task impossible by taking away one coin or one copy.
    bool spoil(std::size_t needed) {
        if (coins_ > 0 && (needed == 0 || dice_.oneIn(2))) {
            --coins_;
            return true;
        }
        if (needed == 0) {
            return false;
        }
        Supply& lacking = bag_[dice_.below(needed)];
        if (--lacking.count == 0 && !tasks_.distractors_.empty()) {
            lacking = distractor();
        }
        return true;
    }

    /// The stacks are shuffled, so that their order gives no hint.
    Value contentsOf(std::vector<Supply> supplies) {
        dice_.shuffle(supplies);
        Value contents = Value::list();
        for (const auto& [item, count] : supplies) {
            for (int left = count; left > 0 && contents.elements().size() < limits::bagSlots;
                 left -= catalog_[item].maxStack) {
                contents.push(stackOf(catalog_[item].id, std::min(left, catalog_[item].maxStack)));
            }
        }
        return contents;
    }

    Value bagsOfPlayer() {
        constexpr int usualSlots = 36;
        if (tasks_.bags_.empty()) {
            return Value::map().add(inventoryName,
                                    Value::map().add("slots", usualSlots).add("contents", contentsOf(bag_)));
        }
        Value keys = Value::map();
        Value sections = Value::map();
        for (const std::string& name : tasks_.bags_) {
            (name == inventoryName ? keys : sections)
                .add(name, Value::map().add("contents",
                                            name == tasks_.bags_.front() ? contentsOf(bag_) : Value::list()));
        }
        return keys.addUnlessEmpty("sections", std::move(sections));
    }

    Value write() {
        Value player = Value::map().add("at", workshopId).addAll(bagsOfPlayer());
        if (coins_ > 0 || catalog_.hasPrices()) {
            player.add("wallet", Value::map().add("coins", coins_));
        }
        player.addUnlessEmpty("recipes", Value::listOf(learned_));
        Value entities =
            Value::map().add(tasks_.player_.empty() ? "hero" : tasks_.player_, std::move(player));
        entities.add(workshopId, Value::map().add("name", "Workshop").add("place", Value::map()));
        if (!stations_.empty()) {
            entities.add("task-bench", Value::map()
                                           .add("name", "Workbench")
                                           .add("at", workshopId)
                                           .add("tags", Value::listOf(stations_)));
        }
        if (!wares_.empty()) {
            const Value stock = contentsOf(wares_);
            Value trader = Value::map().add("name", "Trader").add("at", workshopId).add("shop", Value::map());
            entities.add(
                "task-trader",
                trader.add("inventory",
                           Value::map().add("slots", stock.elements().size()).add("contents", stock)));
        }
        Words clauses;
        for (const ItemId goal : goals_) {
            appendName(clauses.emplace_back("has "), catalog_[goal].id);
        }
        return Value::map().add("entities", std::move(entities)).add("goal", joinWith(clauses, " and "));
    }

    const CatalogTasks& tasks_;
    const Catalog& catalog_;
    KeyedDice& dice_;
    int steps_ = 0;
    std::vector<ItemId> goals_;
    /// The supplies that have no source yet.
    std::vector<Supply> open_;
    std::vector<Supply> bag_;
    std::vector<Supply> wares_;
    Coins coins_ = 0;
    std::set<ItemId> used_;
    std::set<std::string> learned_;
    Words stations_;
};

CatalogTasks::CatalogTasks(const Session& base) : catalog_(base.world().sharedCatalog()) {
    if (const EntityId player = base.player()) {
        player_ = base.world()[player].id;
        const Storage& storage = base.world()[player].containers();
        Order bags = storage.carried;
        std::erase_if(bags, [&](ContainerId id) { return base.world()[id].isWorn(); });
        const auto worth = [&](ContainerId id) {
            return std::pair(contains(storage.craft, id), base.world()[id].size());
        };
        std::ranges::stable_sort(bags, std::greater(), worth);
        std::ranges::transform(bags, std::back_inserter(bags_),
                               [&](ContainerId id) { return base.world()[id].name; });
    }
    std::vector<bool> isAnInput(catalog_->items.size());
    std::set<std::string_view> tags;
    for (const Recipe& recipe : catalog_->recipes) {
        for (const Ingredient& input : recipe.exchange.inputs()) {
            if (input.tag.empty() || tags.insert(input.tag).second) {
                for (const ItemId item : catalog_->itemsMatching(input)) {
                    isAnInput[item.index()] = true;
                }
            }
        }
    }
    forEachItem(base.world(), [&](ItemId id, const ItemDef& item) {
        const auto addIf = [&](std::vector<ItemId>& list, bool belongs) {
            if (belongs && isFitForTasks(item)) {
                list.push_back(id);
            }
        };
        addIf(goals_, !catalog_->recipesMaking(id).empty() || item.price > 0);
        addIf(distractors_, isAnInput[id.index()] || item.price);
        addIf(sellable_, item.price && !item.quest);
    });
}

Draft CatalogTasks::draft(KeyedDice& dice, int length) const {
    return Drafter(*this, dice).draft(length);
}

}  // namespace satchel::core
