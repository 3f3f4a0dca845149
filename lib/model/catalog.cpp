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
    itemById_.emplace(id, item);
    return item;
}

void Catalog::index() {
    hasWeights_ =
        std::any_of(items.begin(), items.end(), [](const ItemDef& item) { return item.weight != 0; });
    indexNames();
    indexRecipes();
    for (std::size_t index = 0; index < items.size(); ++index) {
        countEntitiesInACopy(ItemId(index), 0);
    }
}

std::size_t Catalog::countEntitiesInACopy(ItemId item, int depth) {
    ItemDef& definition = items[item.index()];
    if (!definition.entity || definition.entitiesInACopy > 0 || depth > limits::nesting) {
        return definition.entitiesInACopy;
    }
    // Set first, so that an item which holds itself ends the count; making it then meets the limit of depth.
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
    recipesByFirstInput_ = {};
    recipesMaking_.assign(items.size(), {});
    for (std::size_t index = 0; index < recipes.size(); ++index) {
        const Recipe& recipe = recipes[index];
        // A faulty recipe has been reported, and the catalog is used only to find more faults.
        const auto isFaulty = [](const StackRecord& output) { return !output.item; };
        if (recipe.inputs.empty() || contains(recipe.inputs.front().any, ItemId()) ||
            std::any_of(recipe.outputs.begin(), recipe.outputs.end(), isFaulty)) {
            continue;
        }
        recipesByFirstInput_.add(recipe.inputs.front(), RecipeId(index));
        for (const StackRecord& output : recipe.outputs) {
            appendOnce(recipesMaking_[output.item.index()], RecipeId(index));
        }
    }
}

ItemId Catalog::findItem(std::string_view id) const {
    const auto found = itemById_.find(id);
    return found == itemById_.end() ? ItemId() : found->second;
}

std::span<const ItemId> Catalog::itemsCalled(std::string_view folded) const {
    const auto found = itemById_.find(folded);
    return found != itemById_.end() ? std::span(&found->second, 1) : listedUnder(itemsByName_, folded);
}

RecipeId Catalog::findRecipe(std::string_view id) const {
    const auto found = std::partition_point(recipes.begin(), recipes.end(),
                                            [&](const Recipe& recipe) { return recipe.id < id; });
    const bool isThere = found != recipes.end() && found->id == id;
    return isThere ? RecipeId(static_cast<std::size_t>(found - recipes.begin())) : RecipeId();
}

std::span<const ItemId> Catalog::itemsMatching(const Ingredient& ingredient) const {
    if (ingredient.item) {
        return {&ingredient.item, 1};
    }
    return ingredient.tag.empty() ? ingredient.any : listedUnder(itemsByTag_, ingredient.tag);
}

std::string Catalog::suggestItem(std::string_view misspelt) const {
    const std::scoped_lock lock(spellings_.mutex);
    Suggester suggester(misspelt);
    for (; spellings_.ids < items.size(); ++spellings_.ids) {
        spellings_.itemIds.insert(items[spellings_.ids].id);
    }
    spellings_.itemIds.offerTo(suggester, misspelt);
    if (misspelt.find(' ') != std::string_view::npos) {
        // An item has no name until it has been read.
        for (; spellings_.names < items.size() && !items[spellings_.names].displayName.empty();
             ++spellings_.names) {
            spellings_.itemNames.insert(items[spellings_.names].displayName);
        }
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
