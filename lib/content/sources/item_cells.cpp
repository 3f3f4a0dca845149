#include "sources/item_cells.hpp"

#include <algorithm>
#include "formats/sheet.hpp"
#include "sources/cells.hpp"
#include "sources/whole_batch.hpp"

namespace satchel::core {

namespace {

/// The keys that mark placeholders, in the order of ItemCell. No real file has such keys.
constexpr auto itemCellKeys =
    std::to_array<std::string_view>({"\1item", "\1items", "\1stack", "\1stacks", "\1fraction"});

std::optional<ItemCell> kindOfItemCell(const Value& value) {
    const auto found = value.members().size() == 1
                           ? std::ranges::find(itemCellKeys, value.members().front().key)
                           : itemCellKeys.end();
    return found == itemCellKeys.end() ? std::nullopt
                                       : std::optional(static_cast<ItemCell>(found - itemCellKeys.begin()));
}

}  // namespace

class ItemCellResolver::Walk {
public:
    Walk(const ItemCellResolver& names, SourceSpec::Target target, SourceFaults& faults)
        : names_(names.items_), tables_(names.tables_), target_(target), faults_(faults) {}

    Value resolvedDefinitions(const Value& definitions) {
        if (target_ != SourceSpec::Target::recipes) {
            return resolved(definitions).value_or(definitions);
        }
        Value::Map recipes = definitions.members();
        for (Member& recipe : recipes) {
            if (const std::optional<Value> own = resolved(recipe.value)) {
                try {
                    recipe.value = inWholeBatch(recipe.value = *own);
                } catch (const DocumentError& error) {
                    faults_.errors.push_back(problemOf(error));
                }
            }
        }
        if (recipes.empty()) {
            return definitions;
        }
        Value resolvedRecipes(recipes);
        return resolvedRecipes.at(definitions.position());
    }

private:
    /// The value with its placeholders resolved, or nothing if it has no placeholder.
    std::optional<Value> resolved(const Value& value) {
        if (const std::optional<ItemCell> kind = kindOfItemCell(value)) {
            return readCell(*kind, value.members().front().value);
        }
        std::optional<Value> changed =
            value.isList() ? resolvedList(value.elements()) : resolvedMap(value.members());
        return changed ? changed->at(value.position()) : changed;
    }

    std::optional<Value> resolvedList(const Value::List& elements) {
        Value::List list;
        bool hasChanged = false;
        for (const Value& element : elements) {
            const std::optional<Value> own = resolved(element);
            hasChanged = hasChanged || own;
            if (own && kindOfItemCell(element) && !own->isScalar() && !own->isMap()) {
                list.insert(list.end(), own->elements().begin(), own->elements().end());
            } else {
                list.push_back(own.value_or(element));
            }
        }
        return hasChanged ? std::optional<Value>(std::move(list)) : std::nullopt;
    }

    std::optional<Value> resolvedMap(const Value::Map& members) {
        Value::Map map;
        for (std::size_t index = 0; index < members.size(); ++index) {
            if (std::optional<Value> own = resolved(members[index].value)) {
                if (map.empty()) {
                    map = members;
                }
                map[index].key = members[index].key == "item" ? keyFor(own->text()) : members[index].key;
                map[index].value = std::move(*own);
            }
        }
        return map.empty() ? std::nullopt : std::optional<Value>(std::move(map));
    }

    /// A loot entry's `item` may name a loot table, if no item has that name.
    std::string keyFor(std::string_view name) const {
        const std::string folded = target_ == SourceSpec::Target::lootTables ? foldCase(name) : "";
        return tables_.contains(folded) && !names_.contains(folded) ? "table" : "item";
    }

    /// An unknown name is returned unchanged. The reader of definitions reports it later, with a suggestion.
    Value idOf(std::string_view name, SourcePosition position) const {
        const auto found = names_.find(foldCase(name));
        if (found != names_.end() && found->second.front() != found->second.back()) {
            failAt(position, "several items are called {}; write {}", cite(name),
                   listInProse(found->second, "or"));
        }
        return Value(found != names_.end() ? std::string_view(found->second.front()) : name).at(position);
    }

    Value::List stacksOf(const Value& cell, bool hasCounts) const {
        const SourcePosition position = cell.position();
        const auto stack = [&](std::string_view name, Value count) {
            return hasCounts ? Value::map()
                                   .add(keyFor(name), idOf(name, position))
                                   .add("count", count.at(position))
                                   .at(position)
                             : idOf(name, position);
        };
        Value::List stacks;
        for (const Member& member : cell.members()) {
            stacks.push_back(stack(member.key, member.value));
        }
        const std::string text = textOfCell(cell);
        for (const NamedCount& entry : readStackText(text, names_, hasCounts, position)) {
            stacks.push_back(stack(entry.name, entry.count));
        }
        return stacks;
    }

    Value readCell(ItemCell kind, const Value& cell) {
        try {
            if (kind == ItemCell::fraction) {
                return cell;
            }
            if (kind == ItemCell::item) {
                return idOf(textOfCell(cell), cell.position());
            }
            const Value::List stacks = stacksOf(cell, kind != ItemCell::items);
            if (kind == ItemCell::stack && stacks.size() != 1) {
                failAt(cell.position(), "must be one stack, not {}", describeValue(cell));
            }
            return kind == ItemCell::stack ? stacks.front() : Value(stacks);
        } catch (const DocumentError& error) {
            faults_.errors.push_back(problemOf(error));
            return Value().at(cell.position());
        }
    }

    const ItemsByName& names_;
    const std::set<std::string>& tables_;
    SourceSpec::Target target_;
    SourceFaults& faults_;
};

ItemCellResolver::ItemCellResolver(const Value& items, const Value& lootTables) {
    const auto addEach = [&](auto addOne) {
        ItemsByName names;
        for (const Member& item : items.members()) {
            addOne(item.value, item.key,
                   [&](const std::string& name) { names[foldCase(name)].push_back(item.key); });
        }
        items_.merge(names);
    };
    addEach([](const Value& /*item*/, const std::string& id, auto add) { add(id); });
    for (const Member& table : lootTables.members()) {
        tables_.insert(foldCase(table.key));
    }
    addEach([](const Value& item, const std::string& /*id*/, auto add) {
        add(item[item.find("name") != nullptr ? "name" : "displayName"].text());
    });
    addEach([](const Value& item, const std::string& /*id*/, auto add) {
        add(item["aliases"].text());
        for (const Value& alias : item["aliases"].elements()) {
            add(alias.text());
        }
    });
    items_.erase("");
    tables_.erase("");
}

Value ItemCellResolver::resolve(const Value& definitions, SourceSpec::Target target,
                                SourceFaults& faults) const {
    return Walk(*this, target, faults).resolvedDefinitions(definitions);
}

bool isItemCell(const Value& value) {
    return kindOfItemCell(value).has_value();
}

Value itemCell(ItemCell kind, const Value& cell) {
    return Value(Value::Map{{std::string(itemCellKeys.at(static_cast<std::size_t>(kind))), cell}})
        .at(cell.position());
}

bool isCountsByItem(const Value& cell, const Shape& stack) {
    return cell.isMap() && std::ranges::all_of(cell.members(), [&](const Member& member) {
               return member.value.isNumber() && stack.findField(member.key) == nullptr;
           });
}

std::vector<std::string_view> splitCell(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view part = trimCell(text.substr(0, end)); !part.empty()) {
            parts.push_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

}  // namespace satchel::core
