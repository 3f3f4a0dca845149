#include "scenes/item_reading.hpp"

#include <algorithm>
#include "scenes/catalog_reading.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/leaf_codecs.hpp"
#include "schema/writer.hpp"

namespace satchel::core {

namespace {

/// These keys hold stacks or components, which can be read only after the other keys of every item.
bool isReadLate(std::string_view key) {
    return key == "salvage" || key == "entity";
}

}  // namespace

void ItemReader::declare(const Value& scene) {
    const auto declareOne = [&](const Member& member) {
        if (const ItemId twin = catalog_.findItemById(member.key)) {
            failAt(member.keyPosition(), "differs only in letter case from the item {}",
                   cite(catalog_[twin].id));
        }
        const Value& definition = member.value;
        catalog_.declareItem(member.key);
        sources_.push_back(definition);
        requireMap(definition);
        if (definition["id"].isScalar() && definition["id"].text() != member.key) {
            failAt(definition["id"].position(), "`id` differs from the item's key");
        }
    };
    forEachDefinition(reader_, scene, "items", limits::items, declareOne, requireOwnId);

    // Aliases are read first, because the other keys may refer to an item by an alias.
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        ItemDef& item = catalog_.items[first_ + index];
        if (const Member* aliases = sources_[index].findMember("aliases")) {
            reader_.withinPath("items", item.id,
                               [&] { readRecord(reader_, Value::map().addMember(*aliases), item); });
            catalog_.declareAliases(ItemId(first_ + index));
        }
    }
}

void ItemReader::readEarlyKeys() {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        ItemDef& item = catalog_.items[first_ + index];
        reader_.withinPath("items", item.id,
                           [&] { readRecord(reader_, knownKeysOf(extended(index, 0), false), item); });
        item.displayName = item.displayName.empty() ? item.id : item.displayName;
    }
}

void ItemReader::readLateKeys() {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        ItemDef& item = catalog_.items[first_ + index];
        const Value& source = sources_[index];
        reader_.withinPath("items", item.id, [&] {
            if (!item.teaches.empty()) {
                const RecipeId taught = catalog_.findRecipe(item.teaches);
                if (!taught) {
                    failAt(source["teaches"].position(), "teaches: unknown recipe {}{}", cite(item.teaches),
                           catalog_.suggestRecipe(item.teaches));
                }
                item.teaches = catalog_[taught].id;
            }
            if (source.find("salvage") != nullptr || source.find("entity") != nullptr) {
                readRecord(reader_, knownKeysOf(source, true), item);
            }
        });
        if (item.retired) {
            item = item.asRetired();
        }
    }
}

void ItemReader::warnOfSharedAliases() {
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const ItemId id(first_ + index);
        for (const std::string& alias : catalog_[id].aliases) {
            const std::span<const ItemId> meant = catalog_.itemsCalled(foldCase(alias));
            if (!contains(meant, id)) {
                reader_.withinPath("items", catalog_[id].id, [&] {
                    reader_.warn(
                        sources_[index]["aliases"].position(),
                        formatted("the alias {} is a name of {}, which a step will take it for", cite(alias),
                                  meant.empty() ? "an unidentified item" : cite(catalog_[meant.front()].id)));
                });
            }
        }
    }
}

const Value& ItemReader::extended(std::size_t index, int depth) {
    const Value parentId = sources_[index]["extends"];
    if (parentId.isNull()) {
        return sources_[index];
    }
    const ItemId parent = catalog_.findItem(parentId.text());
    if (!parent) {
        failAt(parentId.position(), "extends: unknown item {}{}", cite(parentId.text()),
               catalog_.suggestItem(parentId.text()));
    }
    if (depth >= limits::nesting) {
        failAt(parentId.position(), "extends: goes round in a cycle, or passes the limit of {} levels",
               limits::nesting);
    }
    Value base = parent.index() < first_ ? writeRecord({&catalog_}, catalog_[parent])
                                         : extended(parent.index() - first_, depth + 1);
    return sources_[index] =
               overlay(base.erase("aliases"), sources_[index].erase("extends"), shapeOf<ItemDef>());
}

Value ItemReader::knownKeysOf(const Value& source, bool isLate) {
    const Shape& shape = shapeOf<ItemDef>();
    const auto isWanted = [&](const Member& member) {
        const FieldShape* field = shape.findField(member.key);
        return field != nullptr && isReadLate(member.key) == isLate;
    };
    if (std::all_of(source.members().begin(), source.members().end(), isWanted)) {
        return source.isMap() ? source : Value();
    }
    Value known = Value::map().at(source.position());
    for (const Member& member : source.members()) {
        if (isWanted(member)) {
            known.addMember(member);
        } else if (!isLate) {
            noteIgnored(member);
        }
    }
    return known;
}

void ItemReader::noteIgnored(const Member& member) {
    const Shape& shape = *sceneShape().findField("items")->shape.element;
    if (shape.findField(member.key) != nullptr) {
        return;
    }
    if (const auto known = warningsOfUnknown_.find(member.key); known != warningsOfUnknown_.end()) {
        return reader_.warn(member.keyPosition(), known->second);
    }
    const std::string plain = withoutStyle(member.key);
    for (const FieldShape& field : shape.fields) {
        if (plain == withoutStyle(field.key) || (!plain.empty() && plain == field.options.alias)) {
            reader_.error(member.keyPosition(),
                          formatted("unknown key {}; did you mean \"{}\"?", cite(member.key), field.key));
            return;
        }
    }
    const std::string hint = shape.suggestField(member.key);
    warningsOfUnknown_[member.key] = formatted("ignored the unknown key {}{}", cite(member.key),
                                               hint.starts_with("; did") && !hint.ends_with("\"meta\"?")
                                                   ? hint
                                                   : "; a game's own data goes under `meta`");
    reader_.warn(member.keyPosition(), warningsOfUnknown_[member.key]);
}

}  // namespace satchel::core
