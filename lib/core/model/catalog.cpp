#include "model/catalog.hpp"

#include "model/name_quoting.hpp"
#include "model/specs.hpp"

namespace satchel::core {
namespace {

template <class T>
void appendOnce(std::vector<T>& ascending, T element) {
    if (ascending.empty() || ascending.back() != element) {
        ascending.push_back(element);
    }
}

std::span<const ItemId> listedUnder(const TextMap<std::vector<ItemId>>& table, std::string_view key) {
    const auto found = table.find(key);
    return found == table.end() ? std::span<const ItemId>() : found->second;
}

template <class IdType>
IdType findInAnyCase(const TextMap<IdType>& table, std::string_view name) {
    auto found = table.find(name);
    found = found != table.end() ? found : table.find(foldCase(name));
    return found == table.end() ? IdType() : found->second;
}

}  // namespace

ItemDef ItemDef::asRetired() const {
    ItemDef husk;
    static_cast<Bulk&>(husk) = *this;
    husk.id = id;
    husk.displayName = id;
    husk.maxDurability = maxDurability;
    husk.maxCharges = maxCharges;
    husk.sockets = sockets;
    husk.meta = meta;
    husk.retired = true;
    return husk;
}

ItemId Catalog::declareItem(const std::string& id) {
    const ItemId item(items.size());
    items.emplace_back().id = id;
    itemById_.emplace(foldCase(id), item);
    return item;
}

void Catalog::forgetLastItem() {
    spellings_.itemIds.erase(items.back().id);
    spellings_.ids = std::min(spellings_.ids, items.size() - 1);
    itemById_.erase(foldCase(items.back().id));
    items.pop_back();
    itemByAlias_.clear();
    for (std::size_t index = 0; index < items.size(); ++index) {
        declareAliases(ItemId(index));
    }
}

void Catalog::declareAliases(ItemId item) {
    for (const std::string& alias : (*this)[item].aliases) {
        ItemId& holder = itemByAlias_[foldCase(alias)];
        holder = holder && (*this)[holder].id < (*this)[item].id ? holder : item;
    }
}

void Catalog::sortRecipes() {
    std::ranges::sort(recipes, {}, &Recipe::id);
    for (std::size_t index = 0; index < recipes.size(); ++index) {
        recipeById_[foldCase(recipes[index].id)] = RecipeId(index);
    }
    // An id wins over an alias. If two recipes have the same alias, the recipe whose id sorts first gets it.
    for (std::size_t index = 0; index < recipes.size(); ++index) {
        for (const std::string& alias : recipes[index].aliases) {
            recipeById_.try_emplace(foldCase(alias), index);
        }
    }
}

void Catalog::indexSets() {
    for (ItemDef& item : items) {
        item.sets.clear();
    }
    for (std::size_t index = 0; index < sets.size(); ++index) {
        for (const ItemId item : sets[index].items) {
            if (item && !items[item.index()].retired) {
                appendOnce(items[item.index()].sets, SetId(index));
            }
        }
    }
}

void Catalog::index() {
    hasWeights_ =
        std::any_of(items.begin(), items.end(), [](const ItemDef& item) { return item.weight != 0; });
    hasPrices_ = std::ranges::any_of(items, [](const ItemDef& item) { return item.price.has_value(); });
    hasRemainders_ =
        std::ranges::any_of(items, [](const ItemDef& item) { return static_cast<bool>(item.remainder); });
    hasUsesOnOthers_ =
        std::ranges::any_of(items, [](const ItemDef& item) { return item.use && item.use->others; });
    hasBlockingGear_ = std::ranges::any_of(
        items, [](const ItemDef& item) { return item.equip && !item.equip->blocks.empty(); });
    hasGearRules_ = !sets.empty() || std::ranges::any_of(items, [](const ItemDef& item) {
        return item.equip && !(item.equip->requirements.empty() && item.equip->blocks.empty());
    });
    indexNames();
    indexRecipes();
    indexSets();
    for (std::size_t index = 0; index < items.size(); ++index) {
        countEntitiesInACopy(ItemId(index), 0);
    }
}

std::size_t Catalog::countEntitiesInACopy(ItemId item, int depth) {
    ItemDef& definition = items[item.index()];
    if (!definition.entity || definition.entitiesInACopy > 0 || depth > limits::nesting) {
        return definition.entitiesInACopy;
    }
    // The count is stored first, so that the recursion ends for an item that contains itself. Creating such
    // an item then fails at the depth limit.
    std::size_t count = definition.entitiesInACopy = 1;
    EntitySpec(*definition.entity).forEachStack([&](const StackRecord& stack) {
        if (stack.item) {
            count += static_cast<std::size_t>(stack.count) * countEntitiesInACopy(stack.item, depth + 1);
            count = std::min(count, limits::entities + 1);
        }
    });
    return definition.entitiesInACopy = count;
}

void Catalog::indexNames() {
    itemsByName_.clear();
    itemsByTag_.clear();
    standIns_.clear();
    for (std::size_t index = 0; index < items.size(); ++index) {
        const ItemDef& item = items[index];
        itemsByName_[foldCase(item.displayName)].emplace_back(index);
        for (const std::string& tag : item.tags) {
            appendOnce(itemsByTag_[tag], ItemId(index));
        }
        if (!item.standIn.empty()) {
            standIns_.insert(foldCase(item.standIn));
        }
    }
    for (const auto& [folded, named] : itemsByName_) {
        const std::span<const ItemId> answering = itemsCalled(folded);
        for (const ItemId id : named) {
            ItemDef& item = items[id.index()];
            item.hasOwnName = answering.size() == 1 && answering.front() == id && !isStandIn(folded);
            item.hasBareName = isBareName(item.displayName);
        }
    }
}

void Catalog::indexRecipes() {
    for (Recipe& recipe : recipes) {
        recipe.inputSieve = 0;
        for (const Ingredient& input : recipe.inputs) {
            recipe.inputSieve |= input.tag.empty() ? 0 : ~std::uint64_t{0};
            if (input.tag.empty()) {
                for (const ItemId item : itemsMatching(input)) {
                    recipe.inputSieve |= Recipe::sieveBitOf(item);
                }
            }
        }
    }
    recipesByFirstInput_ = {};
    recipesMaking_.assign(items.size(), {});
    for (std::size_t index = 0; index < recipes.size(); ++index) {
        Recipe& recipe = recipes[index];
        // Skip a faulty recipe. It has already been reported, and the catalog now serves only to find more
        // faults.
        const auto lacksItsItem = [](const RecipeOutput& output) { return !output.item && !output.table; };
        const auto hasAnUnknownChoice = [](const Ingredient& input) { return contains(input.any, ItemId()); };
        recipe.exchange = {.coins = -recipe.coins, .recipe = RecipeId(index)};
        if (std::ranges::any_of(recipe.inputs, hasAnUnknownChoice) ||
            std::ranges::any_of(recipe.outputs, lacksItsItem)) {
            continue;
        }
        describeExchange(recipe);
        recipesByFirstInput_.add(recipe.inputs, RecipeId(index));
        for (const ItemId product : recipe.products) {
            recipesMaking_[product.index()].emplace_back(index);
        }
    }
}

ItemId Catalog::findItemById(std::string_view id) const {
    return findInAnyCase(itemById_, id);
}

ItemId Catalog::findItem(std::string_view name) const {
    const ItemId item = findItemById(name);
    return item ? item : findInAnyCase(itemByAlias_, name);
}

std::span<const ItemId> Catalog::itemsCalled(std::string_view folded) const {
    if (const auto found = itemById_.find(folded); found != itemById_.end()) {
        return {&found->second, 1};
    }
    return isAlias(folded) ? std::span(&itemByAlias_.find(folded)->second, 1)
                           : listedUnder(itemsByName_, folded);
}

RecipeId Catalog::findRecipe(std::string_view id) const {
    return findInAnyCase(recipeById_, id);
}

LootTable* Catalog::declareLootTable(const std::string& id) {
    if (!tableById_.emplace(foldCase(id), LootTableId(lootTables.size())).second) {
        return nullptr;
    }
    lootTables.emplace_back().id = id;
    return &lootTables.back();
}

LootTableId Catalog::findRolledTable(std::string_view id) const {
    return findInAnyCase(tableById_, id);
}

LootTableId Catalog::findLootTable(std::string_view id) const {
    const LootTableId table = findRolledTable(id);
    return table && !(*this)[table].isOfARecipe ? table : LootTableId();
}

std::string Catalog::suggestLootTable(std::string_view misspelt) const {
    const auto end =
        std::ranges::partition_point(lootTables, [](const LootTable& table) { return !table.isOfARecipe; });
    constexpr std::ptrdiff_t reach = 100;
    const std::ptrdiff_t nearest =
        std::ranges::lower_bound(lootTables.begin(), end, misspelt, std::less<>(), &LootTable::id) -
        lootTables.begin();
    Suggester suggester(misspelt);
    std::for_each(lootTables.begin() + std::max<std::ptrdiff_t>(nearest - reach, 0),
                  lootTables.begin() + std::min(nearest + reach, end - lootTables.begin()),
                  [&](const LootTable& table) { suggester.offer(table.id); });
    return suggester.hint();
}

std::vector<RecipeId> Catalog::recipesOpenedBy(std::span<const ItemId> atHand) const {
    // Bytes are quicker to test than the bits of a vector<bool>.
    std::vector<std::uint8_t> marks(items.size());
    const auto isAtHand = [&](ItemId item) { return marks[item.index()] != 0; };
    std::vector<ItemId> kinds;
    kinds.reserve(atHand.size());
    for (const ItemId item : atHand) {
        if (std::exchange(marks[item.index()], 1) == 0) {
            kinds.push_back(item);
        }
    }
    const auto isServed = [&](const Ingredient& input) {
        if (input.item) {
            return isAtHand(input.item);
        }
        return input.tag.empty()
                   ? std::ranges::any_of(input.any, isAtHand)
                   : std::ranges::any_of(kinds, [&](ItemId item) { return (*this)[item].hasTag(input.tag); });
    };
    return recipesByFirstInput_.openedBy(kinds, items, [&](RecipeId recipe) {
        const std::span<const Ingredient> inputs = (*this)[recipe].inputs;
        return inputs.empty() || std::ranges::all_of(inputs.subspan(1), isServed);
    });
}

std::span<const ItemId> Catalog::itemsMatching(const Ingredient& ingredient) const {
    if (ingredient.item) {
        return {&ingredient.item, 1};
    }
    return ingredient.tag.empty() ? ingredient.any : listedUnder(itemsByTag_, ingredient.tag);
}

void Catalog::spellNames() const {
    // An item has no name until it has been read.
    for (; spellings_.names < items.size() && !items[spellings_.names].displayName.empty();
         ++spellings_.names) {
        spellings_.itemNames.insert(items[spellings_.names].displayName);
        spellings_.itemsByName.try_emplace(foldCase(items[spellings_.names].displayName), spellings_.names);
    }
}

ItemId Catalog::suggestItemNamed(std::string_view displayName) const {
    const std::scoped_lock lock(spellings_.mutex);
    spellNames();
    const auto found = spellings_.itemsByName.find(foldCase(displayName));
    return found != spellings_.itemsByName.end() && found->second.index() < items.size() ? found->second
                                                                                         : ItemId();
}

std::string Catalog::suggestItem(std::string_view misspelt) const {
    const std::scoped_lock lock(spellings_.mutex);
    Suggester suggester(misspelt);
    for (; spellings_.ids < items.size(); ++spellings_.ids) {
        spellings_.itemIds.insert(items[spellings_.ids].id);
    }
    spellings_.itemIds.offerTo(suggester, misspelt);
    if (misspelt.find(' ') != std::string_view::npos) {
        spellNames();
        spellings_.itemNames.offerTo(suggester, misspelt);
    }
    return suggester.hint();
}

std::string Catalog::suggestRecipe(std::string_view misspelt) const {
    const std::scoped_lock lock(spellings_.mutex);
    Suggester suggester(misspelt);
    for (; spellings_.recipes < recipes.size(); ++spellings_.recipes) {
        spellings_.recipeIds.insert(recipes[spellings_.recipes].id);
    }
    spellings_.recipeIds.offerTo(suggester, misspelt);
    return suggester.hint();
}

}  // namespace satchel::core
