#include "schema/checks.hpp"

#include "schema/copy_data.hpp"

namespace satchel::core {
namespace {

bool mustStandAlone(const ItemDef& item) {
    return item.sockets || item.maxCharges || item.entity;
}

constexpr std::string_view standsAlone = "maxStack must be 1 for an item with sockets, maxCharges or entity";

/// Rewrites a buff's source or a cooldown's key to use the item's current id, in case the item was renamed.
std::string withPresentId(const Catalog& catalog, const std::string& key, std::string_view prefix) {
    const ItemId item = key.starts_with(prefix) ? catalog.findItem(key.substr(prefix.size())) : ItemId();
    return item ? std::string(prefix) + catalog[item].id : key;
}

void followRenames(const Catalog& catalog, Timers& timers) {
    for (auto& [stat, buffs] : timers.buffs) {
        for (Buff& buff : buffs) {
            buff.source = withPresentId(catalog, buff.source, "use:");
        }
    }
    for (const auto& [key, deadline] : std::exchange(timers.cooldowns, {})) {
        Millis& kept = timers.cooldowns[withPresentId(catalog, key, "item:")];
        kept = std::max(kept, deadline);
    }
}

void requireSlot(const Words& sortedSlots, const std::string& name, SourcePosition position) {
    if (!std::ranges::binary_search(sortedSlots, name)) {
        failAt(position, "there is no equipment slot {}{}", cite(name), didYouMean(name, sortedSlots));
    }
}

void checkOrders(const Value& value, const EntitySpec& entity) {
    Words containers;
    for (const auto& [name, section] : entity.sections) {
        if (!isSectionName(name)) {
            failAt(section.position, "a section cannot be named {}", name);
        }
        containers.push_back(name);
    }
    if (entity.inventory) {
        containers.emplace_back(inventoryName);
    }
    // Equipment can be detached, so an order may name the equipment of an entity that has none.
    containers.emplace_back(equipmentName);
    for (const auto& [name, order] : entity.orders) {
        const SourcePosition position = value["orders"][name].position();
        if (contains(containers, name) || name == inventoryName) {
            failAt(position, "the order {} has the name of a container", cite(name));
        }
        for (const std::string& container : order) {
            if (!contains(containers, container) && !entity.history) {
                failAt(position, "the order {} names no container {}{}", cite(name), cite(container),
                       didYouMean(container, containers));
            }
            if (std::count(order.begin(), order.end(), container) > 1) {
                failAt(position, "the order {} names {} twice", cite(name), cite(container));
            }
        }
    }
}

/// A stack that gets created is new, so it cannot refer to an existing entity.
void forgetEntities(Reader& reader, std::vector<StackRecord>& made) {
    for (StackRecord& stack : made) {
        if (!stack.item) {
            failAt(stack.position, "a stack needs `item`");
        }
        if (!std::exchange(stack.entity, {}).empty()) {
            reader.warn(stack.position, "ignored `entity`: this makes a new copy");
        }
    }
}

}  // namespace

void rejectKeys(const Value& map, std::initializer_list<std::string_view> keys, std::string_view why) {
    for (const std::string_view key : keys) {
        if (!map[key].isNull()) {
            failAt(map.findMember(key)->keyPosition(), "`{}` {}", key, why);
        }
    }
}

void check(Reader& reader, const Value& value, StackRecord& stack) {
    stack.position = value.position();
    if (!value.isScalar() && value["item"].isNull() && stack.entity.empty()) {
        failAt(value.position(), "a stack needs `item`");
    }
    if (!stack.entity.empty() && stack.count != 1) {
        failAt(value.position(), "a stack that is an entity has a count of 1");
    }
    if (stack.item && stack.data) {
        stack.data = checkAndSealData(reader, stack.item, *stack.data, value["data"].position());
    }
}

void check(Reader& /*reader*/, const Value& value, Effect& effect) {
    if (effect.type == Effect::Type::modify) {
        rejectKeys(value, {"amount"}, "does not apply to `modify`, which has flat, percent and more");
        if (effect.stat.empty()) {
            failAt(value.position(), "`stat` is missing");
        }
        return;
    }
    rejectKeys(value, {"flat", "more", "seconds"}, "applies only to `modify`");
    if (effect.type != Effect::Type::raise) {
        rejectKeys(value, {"stat"}, "applies only to `modify` and `raise`");
    } else if (effect.stat.empty()) {
        failAt(value.position(), "`stat` is missing");
    }
    if (effect.type != Effect::Type::heal) {
        rejectKeys(value, {"percent"}, "applies only to `modify` and `heal`");
    } else if (effect.percent < 0 || effect.percent > 1) {
        rejectKind(value["percent"], "a share of the maximum from 0 to 1, such as 0.25 for a quarter");
    } else if (effect.percent > 0 && !effect.amount) {
        return;
    } else if (value["percent"].isNumber()) {
        effect.amount = effect.amount.value_or(0);
    }
    if (!effect.amount) {
        failAt(value.position(), "`amount` is missing");
    }
    if (effect.type == Effect::Type::heal && *effect.amount < 0) {
        rejectKind(value["amount"], "a heal of 0 or more");
    }
    if (effect.type == Effect::Type::coins && *effect.amount != std::floor(*effect.amount)) {
        rejectKind(value["amount"], "a whole number of coins");
    }
}

void check(Reader& reader, const Value& value, Filter& /*filter*/) {
    const auto isRule = [](const Member& member) { return member.key != "when" && member.key != "slots"; };
    if (reader.leniency == Leniency::strict &&
        std::none_of(value.members().begin(), value.members().end(), isRule)) {
        failAt(value.position(), "a filter needs a rule: deny, tags, equip, usable or unique");
    }
}

void check(Reader& /*reader*/, const Value& value, Stat& stat) {
    if (stat.min && stat.max && *stat.min > *stat.max) {
        failAt(value.position(), "min is above max");
    }
}

void check(Reader& /*reader*/, const Value& value, Wallet& wallet) {
    if (wallet.coins > wallet.max && value.find("max") != nullptr) {
        failAt(value.position(), "holds {} coins, more than its max of {}", wallet.coins, wallet.max);
    }
}

void check(Reader& reader, const Value& /*value*/, Timers& timers) {
    followRenames(*reader.catalog, timers);
    for (auto& [stat, buffs] : timers.buffs) {
        std::erase_if(buffs, [&](const Buff& buff) { return buff.until == reader.now; });
        std::stable_sort(buffs.begin(), buffs.end(),
                         [](const Buff& left, const Buff& right) { return left.source < right.source; });
    }
    std::erase_if(timers.buffs, [](const auto& entry) { return entry.second.empty(); });
    std::erase_if(timers.cooldowns, [&](const auto& entry) { return entry.second == reader.now; });
}

void checkRecipesKnown(Reader& reader, const Value& value, Words& recipes) {
    for (std::string& id : recipes) {
        const RecipeId recipe = reader.catalog->findRecipe(id);
        id = recipe ? (*reader.catalog)[recipe].id : id;
    }
    std::sort(recipes.begin(), recipes.end());
    recipes.erase(std::unique(recipes.begin(), recipes.end()), recipes.end());
    std::erase_if(recipes, [&](const std::string& id) {
        if (reader.catalog->findRecipe(id) || reader.leniency == Leniency::snapshot) {
            return false;
        }
        if (reader.leniency == Leniency::strict) {
            failAt(value.position(), "unknown recipe {}{}", cite(id), reader.catalog->suggestRecipe(id));
        }
        ++reader.namesLeftOut;
        return true;
    });
}

void check(Reader& reader, const Value& value, ItemDef& item) {
    forgetEntities(reader, item.salvage);
    if (item.maxStack > 1 && mustStandAlone(item)) {
        failAt((value.find("maxStack") != nullptr ? value["maxStack"] : value).position(), "{}", standsAlone);
    }
    if (item.gem && item.entity) {
        failAt(value.position(), "a gem cannot be an entity");
    }
    if (item.entity) {
        rejectKeys(value["entity"], {"at", "position", "item", "data", "loot", historyKey},
                   "does not apply to an item's `entity`");
        if (!item.entity->aliases.empty()) {
            rejectKeys(value["entity"], {"aliases"}, "does not apply to an item's `entity`");
        }
    }
}

void check(Reader& reader, const Value& value, ContainerSpec& container) {
    container.position = value.position();
    if (container.grid) {
        rejectKeys(value, {"slots", "equips"}, "and `grid` exclude each other");
    } else {
        rejectKeys(value, {"stacks", "nextId"}, "applies only to a `grid`");
    }
    container.overrides.erase(ItemId());
    for (const auto& [item, bulk] : container.overrides) {
        const ItemDef& definition = (*reader.catalog)[item];
        if (bulk.maxStack.value_or(1) > 1 && mustStandAlone(definition)) {
            failAt(value["overrides"][definition.id].position(), "{}", standsAlone);
        }
    }
    const bool hasSelected = container.active && container.active->value != ContainerState::nothingSelected;
    if (hasSelected && container.active->isGridId != container.grid.has_value()) {
        rejectKind(value["active"], container.grid ? "a stack's id or null" : "a slot's number or null");
    }
}

void check(Reader& reader, const Value& value, EquipmentSpec& equipment) {
    equipment.position = value.position();
    Words sorted = equipment.slotNames;
    std::sort(sorted.begin(), sorted.end());
    if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end()) {
        failAt(value["slots"].position(), "the slot {} is listed twice", cite(*twice));
    }
    for (const std::string& name : sorted) {
        if (parseGridId(name)) {
            failAt(value["slots"].position(), "the slot {} would be read as a grid stack's id", cite(name));
        }
    }
    for (const std::string_view key : {"worn", "attach", "hides"}) {
        if (reader.leniency != Leniency::save) {
            for (const Member& member : value[key].members()) {
                requireSlot(sorted, member.key, member.keyPosition());
            }
        }
    }
    if (equipment.weapons) {
        for (const std::string& name : equipment.weapons->slots) {
            requireSlot(sorted, name, value["weapons"]["slots"].position());
        }
    }
}

void check(Reader& reader, const Value& value, EntitySpec& entity) {
    checkOrders(value, entity);
    rejectKeys(value[inventoryName], {"equips"}, "applies only to a section");
    if (entity.loot && (entity.item || !entity.loot->entity.empty())) {
        failAt(value["loot"].position(),
               "loot is a plain stack; an entity that can be carried has `item` instead");
    }
    if (entity.data && value["item"].isNull()) {
        failAt(value["data"].position(), "`data` needs `item`; a game's own data goes under `meta`");
    }
    if (entity.data && entity.item) {
        entity.data = checkAndSealData(reader, entity.item, *entity.data, value["data"].position());
    }
    if (entity.recipes) {
        checkRecipesKnown(reader, value["recipes"], entity.recipes.edit());
    }
    if (entity.health && !entity.health->maximum && !entity.stats.contains("maxHealth")) {
        if (entity.health->current == Health::full) {
            failAt(value["health"].position(), "health needs a number, as in `health: 10`");
        }
        entity.health->maximum = entity.health->current;
    }
    for (const std::string& kept : entity.persist.orEmpty().only.value_or(Words{})) {
        if (shapeOf<EntitySpec>().findField(kept) == nullptr && !reader.catalog->components.contains(kept)) {
            failAt(value["persist"].position(), "persist names no component {}{}", cite(kept),
                   shapeOf<EntitySpec>().suggestField(kept));
        }
    }
}

void reportUnknownKeys(Reader& reader, const Value& map, const Shape& shape) {
    for (const Member& member : map.members()) {
        if (shape.findField(member.key) == nullptr) {
            reader.error(member.keyPosition(),
                         formatted("unknown key {}{}", cite(member.key), shape.suggestField(member.key)));
        }
    }
}

Value linesOfScript(const Value& text) {
    Value lines = Value::list();
    SourcePosition position = text.position();
    for (const std::string_view line : splitAt(text.text(), '\n')) {
        const std::string_view step = trim(line);
        if (!step.empty() && !step.starts_with('#')) {
            lines.push(Value(line).at(position));
        }
        position.line += text.isBlock() ? 1U : 0U;
    }
    return lines;
}

}  // namespace satchel::core
