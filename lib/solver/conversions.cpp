#include "solver/conversions.hpp"

#include <algorithm>

namespace satchel::core {
namespace {

/// A recipe or, without one, the salvage of an item.
struct Source {
    RecipeId recipe;
    ItemId salvaged;
};

const std::vector<StackRecord>& outputsOf(const World& world, Source source) {
    return source.recipe ? world.catalog()[source.recipe].outputs : world[source.salvaged].salvage;
}

/// Calls `visit(items, count)` for each input.
template <class Visit>
void forEachInput(const World& world, const Source& source, Visit visit) {
    if (!source.recipe) {
        visit(std::span(&source.salvaged, 1), 1);
        return;
    }
    for (const Ingredient& input : world.catalog()[source.recipe].inputs) {
        visit(world.catalog().itemsMatching(input), input.count);
    }
}

/// Marks an item, and the gems that its data holds; gives whether any was new.
bool markMade(const StackRecord& stack, std::vector<bool>& isMarked) {
    bool isNew = !isMarked[stack.item.index()];
    isMarked[stack.item.index()] = true;
    for (const StackRecord& gem : stack.data.orEmpty().sockets) {
        isNew = markMade(gem, isMarked) || isNew;
    }
    return isNew;
}

void addOutput(const Conversions& conversions, const StackRecord& stack, int hosts, Conversion& conversion) {
    for (const std::size_t index : conversions.indexesOf(std::span(&stack.item, 1))) {
        conversion.outputs.emplace_back(index, stack.count * hosts);
    }
    for (const StackRecord& gem : stack.data.orEmpty().sockets) {
        addOutput(conversions, gem, stack.count * hosts, conversion);
    }
}

/// The sources whose inputs can all be had in some number, and those items.
std::vector<Source> findPossible(const World& world, const Survey& survey, std::vector<bool>& canBeHad) {
    const Catalog& catalog = world.catalog();
    for (const auto& [item, count] : survey.stock) {
        canBeHad[item.index()] = true;
    }
    for (const ItemId item : survey.unlimited) {
        canBeHad[item.index()] = true;
    }
    std::vector<bool> isOpened(catalog.items.size());
    std::vector<bool> isListed(catalog.recipes.size());
    std::vector<Source> waiting;
    std::vector<Source> possible;
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        std::vector<ItemId> fresh;
        for (std::size_t index = 0; index < canBeHad.size(); ++index) {
            if (!canBeHad[index] || isOpened[index]) {
                continue;
            }
            isOpened[index] = true;
            fresh.emplace_back(index);
            if (!world[ItemId(index)].salvage.empty()) {
                waiting.push_back({{}, ItemId(index)});
            }
        }
        for (const RecipeId recipe : catalog.recipesOpenedBy(fresh)) {
            if (!isListed[recipe.index()]) {
                isListed[recipe.index()] = true;
                waiting.push_back({recipe, {}});
            }
        }
        std::erase_if(waiting, [&](const Source& source) {
            bool isMet = true;
            forEachInput(world, source, [&](std::span<const ItemId> items, int /*count*/) {
                isMet = isMet && std::any_of(items.begin(), items.end(),
                                             [&](ItemId item) { return canBeHad[item.index()]; });
            });
            if (isMet) {
                possible.push_back(source);
                for (const StackRecord& output : outputsOf(world, source)) {
                    hasGrown = markMade(output, canBeHad) || hasGrown;
                }
            }
            return isMet;
        });
    }
    return possible;
}

bool makesAny(const std::vector<StackRecord>& outputs, const std::set<ItemId>& items) {
    return std::any_of(outputs.begin(), outputs.end(), [&](const StackRecord& output) {
        return items.contains(output.item) || makesAny(output.data.orEmpty().sockets, items);
    });
}

}  // namespace

Conversions::Conversions(const World& world, const Survey& survey, const std::set<ItemId>& wanted) {
    std::vector<bool> canBeHad(world.catalog().items.size());
    std::vector<Source> possible = findPossible(world, survey, canBeHad);
    std::set<ItemId> needed = wanted;
    std::vector<Source> useful;
    const auto adoptIfUseful = [&](const Source& source) {
        if (!makesAny(outputsOf(world, source), needed)) {
            return false;
        }
        forEachInput(world, source, [&](std::span<const ItemId> choices, int /*count*/) {
            needed.insert(choices.begin(), choices.end());
        });
        useful.push_back(source);
        return true;
    };
    while (std::erase_if(possible, adoptIfUseful) > 0) {
    }

    // In an order that does not depend on that of the definitions, so that neither does the plan.
    std::copy_if(needed.begin(), needed.end(), std::back_inserter(items),
                 [&](ItemId item) { return canBeHad[item.index()]; });
    std::sort(items.begin(), items.end(),
              [&](ItemId left, ItemId right) { return world[left].id < world[right].id; });
    const auto rank = [&](const Source& source) {
        return std::pair(source.recipe, source.salvaged ? std::string_view(world[source.salvaged].id) : "");
    };
    std::sort(useful.begin(), useful.end(),
              [&](const Source& left, const Source& right) { return rank(left) < rank(right); });
    for (const ItemId item : items) {
        const std::int64_t count = survey.stock.contains(item) ? survey.stock.at(item) : 0;
        stock.push_back(survey.unlimited.contains(item)
                            ? unlimited
                            : static_cast<int>(std::min<std::int64_t>(count, unlimited)));
    }
    for (const Source& source : useful) {
        Conversion& conversion = all.emplace_back();
        conversion.recipe = source.recipe;
        forEachInput(world, source, [&](std::span<const ItemId> choices, int count) {
            conversion.inputs.push_back({indexesOf(choices), count});
        });
        for (const StackRecord& output : outputsOf(world, source)) {
            addOutput(*this, output, 1, conversion);
        }
    }
}

std::vector<std::size_t> Conversions::indexesOf(std::span<const ItemId> wanted) const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (contains(wanted, items[index])) {
            indexes.push_back(index);
        }
    }
    return indexes;
}

}  // namespace satchel::core
