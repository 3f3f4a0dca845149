#include "evaluation/wish_list.hpp"

#include "rules/counting.hpp"
#include "rules/prices.hpp"
#include "session/condition_judge.hpp"
#include "session/whole_names.hpp"

namespace satchel::core {

template <class Test>
void WishList::askForEach(Test isAskedFor) {
    for (std::size_t index = 0; index < world_.catalog().items.size(); ++index) {
        if (isAskedFor(ItemId(index))) {
            askFor(ItemId(index), 1);
        }
    }
}

WishList::WishList(const Session& session, const std::set<EntityId>& seen, const std::set<ItemId>& settled)
    : session_(session), world_(session.world()), settled_(settled) {
    forEachClause(*session.settings().goal->form, [&](const Clause& clause) { askForGoal(clause); });
    std::set<ItemId> expanded;
    for (std::size_t before = 0; before != counts_.size();) {
        before = counts_.size();
        for (const auto& [item, count] : std::map(counts_)) {
            if (lacks(item) && expanded.insert(item).second) {
                std::ranges::for_each(world_.catalog().recipesMaking(item),
                                      [&](RecipeId recipe) { askForInputsOf(recipe); });
            }
        }
        for (const EntityId thing : seen) {
            if (world_.exists(thing) && world_[thing].isTarget() && isWorthPaying(thing)) {
                askForEach([&](ItemId item) { return world_[thing].accepts(world_[item]); });
            }
            if (world_.exists(thing) && world_[thing].isOpenForTrade()) {
                askForGoodsToSellTo(thing);
            }
        }
    }
}

void WishList::askFor(ItemId item, int count) {
    if (!settled_.contains(item)) {
        counts_[item] = std::max(counts_[item], count);
    }
}

void WishList::askForGoal(const Clause& clause) {
    if (clause.isNegated) {
        return;
    }
    if (clause.kind == Clause::Kind::stat) {
        askForEach([&](ItemId item) {
            return world_[item].equip && world_[item].equip->modifiers.contains(clause.subject) &&
                   toWear_.insert(item).second;
        });
    } else if (clause.namesAnItem()) {
        const Clause read = withWholeName(world_.catalog(), clause);
        const auto [name, holder] = itemAndContainerOf(world_.catalog(), read);
        for (const ItemId item : world_.catalog().itemsCalled(name)) {
            askFor(item, static_cast<int>(std::clamp<double>(read.number, 1, limits::count)));
            toDeliver_.emplace(item, world_.findEntity(holder));
            if (clause.kind == Clause::Kind::wearing) {
                toWear_.insert(item);
            }
        }
    }
}

void WishList::askForInputsOf(RecipeId recipe) {
    const Recipe& definition = world_.catalog()[recipe];
    for (const Ingredient& input : definition.exchange.inputs()) {
        for (const ItemId item : world_.catalog().itemsMatching(input)) {
            askFor(item, input.count);
        }
    }
    if (definition.mustLearn && !contains(world_[session_.player()].recipes.orEmpty(), definition.id)) {
        askForEach([&](ItemId item) { return world_[item].teaches == definition.id; });
    }
}

void WishList::askForGoodsToSellTo(EntityId shop) {
    const Coins coins = world_[session_.player()].coins();
    const auto isTooDear = [&](const Ware& ware) { return ware.price > coins && lacks(ware.stack.item); };
    if (std::ranges::any_of(waresOf(world_, shop), isTooDear)) {
        askForEach([&](ItemId item) {
            return !asksFor(item) && offeredPrice(*world_[shop].traits().shop, world_[item]) &&
                   toSell_.insert(item).second;
        });
    }
}

bool WishList::lacks(ItemId item) const {
    const auto found = counts_.find(item);
    const Containers carried(world_[session_.player()].containers().carried);
    return found != counts_.end() &&
           countCopies(world_, carried, {.items = std::span(&item, 1)}) < found->second;
}

bool WishList::isWorthPaying(EntityId id) const {
    const Entity& thing = world_[id];
    if (const std::string& description = thing.traits().description.orEmpty().look;
        !thing.isLocked() && !description.empty()) {
        // A trader's description names what the trader gives before what the trader takes.
        return std::ranges::any_of(counts_, [&](const auto& wish) {
            return !thing.accepts(world_[wish.first]) &&
                   description.find(world_[wish.first].displayName) != std::string::npos && lacks(wish.first);
        });
    }
    if (!thing.holder || !(thing.showsContentsWhenShut() || session_.settings().task->reveal)) {
        return true;
    }
    bool holdsAWish = false;
    for (const ContainerId container : thing.containers().carried) {
        world_.forEachStack(container, [&](int /*index*/, const Stack& stack) {
            holdsAWish = holdsAWish || lacks(stack.item);
        });
    }
    return holdsAWish;
}

}  // namespace satchel::core
