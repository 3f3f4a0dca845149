#include <algorithm>
#include <array>
#include "base/numbers.hpp"
#include "schema/checks.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {

void check(Reader& reader, const Value& value, Content& content) {
    if (value["table"].isNull()) {
        return check(reader, value, static_cast<StackRecord&>(content));
    }
    rejectKeys(value, {"item", "data", "entity"}, "and `table` exclude each other");
    content.position = value.position();
    if (content.table && !(*reader.catalog)[content.table].size.isWithinLimits(content.count)) {
        failAt(value["count"].position(),
               "so many rolls could pass the limit of {} picks and tries, or of {} copies",
               limits::drawsInARoll, limits::copiesInARoll);
    }
}

void check(Reader& reader, const Value& value, LootEntry& entry) {
    entry.position = value.position();
    if (std::ranges::count(std::array<bool, 3>{!!entry.item, !!entry.table, entry.nothing}, true) != 1) {
        failAt(value.position(), "an entry needs exactly one of `item`, `table` and `nothing: true`");
    }
    if (entry.chance) {
        rejectKeys(value, {"weight"}, "and `chance` exclude each other");
    }
    if (!entry.item) {
        rejectKeys(value, {"data"}, "applies only to an `item`");
    } else if (entry.data) {
        entry.data = checkAndSealData(reader, entry.item, *entry.data, value["data"].position());
    }
}

void check(Reader& reader, const Value& value, Ingredient& ingredient) {
    const std::array given = {static_cast<bool>(ingredient.item), !ingredient.tag.empty(),
                              !ingredient.any.empty()};
    if (std::count(given.begin(), given.end(), true) != 1) {
        failAt(value.position(), "an input needs exactly one of `item`, `tag` and `any`");
    }
    ingredient.wear = roundToMillionths(ingredient.wear);
    if (ingredient.wear > 0 && !ingredient.keep) {
        rejectKeys(value, {"wear"}, "applies only to a tool, which has `keep: true`");
    }
    if (ingredient.wear > 0 && ingredient.item && !(*reader.catalog)[ingredient.item].maxDurability &&
        reader.leniency == Leniency::strict) {
        reader.warn(value["wear"].position(), formatted("{} has no `maxDurability`, so it does not wear",
                                                        cite((*reader.catalog)[ingredient.item].id)));
    }
}

void check(Reader& reader, const Value& value, RecipeOutput& output) {
    output.position = value.position();
    if (!value.isScalar() && value["item"].isNull() == value["table"].isNull()) {
        failAt(value.position(), "an output needs exactly one of `item` and `table`");
    }
    if (output.count.most == 0) {
        rejectKind(value["count"],
                   formatted("a whole number from 1 to {}, or a list of two, [least, most]", limits::count));
    }
    if (!std::exchange(output.entity, {}).empty()) {
        reader.warn(output.position, "ignored `entity`: this makes a new copy");
    }
    if (output.table) {
        rejectKeys(value, {"data"}, "applies only to an `item`");
    } else if (output.item && output.data) {
        output.data = checkAndSealData(reader, output.item, *output.data, value["data"].position());
    }
}

void check(Reader& /*reader*/, const Value& value, LootTable& table) {
    double weight = 0;
    for (std::size_t index = 0; index < table.entries.size(); ++index) {
        if (const LootEntry& entry = table.entries[index]; entry.chance) {
            table.tried.push_back(index);
        } else if (entry.weight > 0) {
            table.picked.push_back(index);
            table.weightUpTo.push_back(weight += entry.weight);
        }
    }
    if (table.picked.empty() && table.tried.size() < table.entries.size()) {
        failAt(value["entries"].position(), "every weight is 0, so nothing can be picked");
    }
}

void check(Reader& reader, const Value& value, ItemSet& set) {
    std::vector<ItemId> different = set.items;
    std::ranges::sort(different);
    const auto pieces = std::unique(different.begin(), different.end()) - different.begin();
    if (!set.bonuses.empty() && set.bonuses.rbegin()->first > pieces) {
        reader.warn(value["bonuses"].position(),
                    formatted("the bonus for {} never applies, as the set has only {} different items",
                              set.bonuses.rbegin()->first, pieces));
    }
}

void check(Reader& /*reader*/, const Value& /*value*/, Place& place) {
    place.indexExits();
}

void check(Reader& reader, const Value& value, Shop& shop) {
    std::erase(shop.endless, ItemId());
    shop.endlessItems = {shop.endless.begin(), shop.endless.end()};
    for (const ItemId id : shop.endless) {
        if (const ItemDef& item = (*reader.catalog)[id];
            !item.price && !item.retired && reader.leniency == Leniency::strict) {
            reader.warn(value["endless"].position(),
                        formatted("{} has no `price`, so it is not for sale", cite(item.id)));
        }
    }
}

}  // namespace satchel::core
