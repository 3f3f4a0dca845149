#include "solver/conversions.hpp"

#include <algorithm>

namespace satchel::core {
namespace {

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

/// The indexes of the exchanges whose inputs can all be had in some number, and those items.
std::vector<std::size_t> findPossible(const World& world, const Survey& survey, std::vector<bool>& canBeHad) {
    for (const auto& [item, count] : survey.stock) {
        canBeHad[item.index()] = true;
    }
    for (const ItemId item : survey.unlimited) {
        canBeHad[item.index()] = true;
    }
    const auto isMet = [&](const Ingredient& input) {
        return std::ranges::any_of(world.catalog().itemsMatching(input),
                                   [&](ItemId item) { return canBeHad[item.index()]; });
    };
    const std::vector<Exchange>& exchanges = survey.economy.exchanges();
    std::vector<bool> isOpened(canBeHad.size());
    std::vector<bool> isListed(exchanges.size());
    std::vector<std::size_t> waiting;
    std::vector<std::size_t> possible;
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        std::vector<ItemId> fresh;
        for (std::size_t index = 0; index < canBeHad.size(); ++index) {
            if (canBeHad[index] && !isOpened[index]) {
                isOpened[index] = true;
                fresh.emplace_back(index);
            }
        }
        for (const std::size_t index : survey.economy.openedBy(fresh)) {
            if (!isListed[index]) {
                isListed[index] = true;
                waiting.push_back(index);
            }
        }
        std::erase_if(waiting, [&](std::size_t index) {
            if (!std::ranges::all_of(exchanges[index].takes, isMet)) {
                return false;
            }
            possible.push_back(index);
            for (const StackRecord& output : exchanges[index].gives) {
                hasGrown = markMade(output, canBeHad) || hasGrown;
            }
            return true;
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
    const std::vector<Exchange>& exchanges = survey.economy.exchanges();
    std::vector<std::size_t> possible = findPossible(world, survey, canBeHad);
    std::set<ItemId> needed = wanted;
    std::vector<std::size_t> useful;
    const auto adoptIfUseful = [&](std::size_t index) {
        if (!makesAny(exchanges[index].gives, needed)) {
            return false;
        }
        for (const Ingredient& input : exchanges[index].takes) {
            std::ranges::copy(world.catalog().itemsMatching(input), std::inserter(needed, needed.end()));
        }
        useful.push_back(index);
        return true;
    };
    while (std::erase_if(possible, adoptIfUseful) > 0) {
    }

    // In an order that does not depend on that of the definitions, so that neither does the plan.
    std::copy_if(needed.begin(), needed.end(), std::back_inserter(items),
                 [&](ItemId item) { return canBeHad[item.index()]; });
    std::sort(items.begin(), items.end(),
              [&](ItemId left, ItemId right) { return world[left].id < world[right].id; });
    std::sort(useful.begin(), useful.end());
    for (const ItemId item : items) {
        const std::int64_t count = survey.stock.contains(item) ? survey.stock.at(item) : 0;
        stock.push_back(survey.unlimited.contains(item)
                            ? unlimited
                            : static_cast<int>(std::min<std::int64_t>(count, unlimited)));
    }
    for (const std::size_t index : useful) {
        Conversion& conversion = all.emplace_back();
        conversion.exchange = &exchanges[index];
        for (const Ingredient& input : exchanges[index].takes) {
            conversion.inputs.push_back({indexesOf(world.catalog().itemsMatching(input)), input.count});
        }
        for (const StackRecord& output : exchanges[index].gives) {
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
