#include "scenes/catalog_reading.hpp"

#include <set>

#include "scenes/component_reading.hpp"
#include "scenes/scene_shape.hpp"
#include "schema/writer.hpp"

namespace satchel::core {
namespace {

constexpr std::size_t noLimit = std::numeric_limits<std::size_t>::max();

/// These hold stacks or components, which can be read only when every item's other keys have been.
bool isReadLate(std::string_view key) {
    return key == "salvage" || key == "entity";
}

class ItemReader {
public:
    ItemReader(Reader& reader, Catalog& catalog)
        : reader_(reader), catalog_(catalog), first_(catalog.items.size()) {}

    void declare(const Value& scene) {
        forEachDefinition(reader_, scene, "items", limits::items,
                          [&](const std::string& id, const Value& definition) {
                              catalog_.declareItem(id);
                              sources_.push_back(definition);
                              requireMap(definition);
                              if (definition["id"].isScalar() && definition["id"].text() != id) {
                                  failAt(definition["id"].position(), "`id` differs from the item's key");
                              }
                          });
    }

    void readEarlyKeys() {
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            ItemDef& item = catalog_.items[first_ + index];
            within(item, [&] { readRecord(reader_, knownKeysOf(extended(index, 0), false), item); });
            item.displayName = item.displayName.empty() ? item.id : item.displayName;
        }
    }

    void readLateKeys() {
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            ItemDef& item = catalog_.items[first_ + index];
            const Value& source = sources_[index];
            within(item, [&] {
                if (!item.teaches.empty() && !catalog_.findRecipe(item.teaches)) {
                    failAt(source["teaches"].position(), "teaches: unknown recipe {}{}", cite(item.teaches),
                           catalog_.suggestRecipe(item.teaches));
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

private:
    template <class Read>
    void within(const ItemDef& item, Read read) {
        reader_.withinPath("items", item.id, read);
    }

    /// Replaces an item's source by that laid over the item that it extends.
    const Value& extended(std::size_t index, int depth) {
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
        const Value base = parent.index() < first_ ? writeRecord({&catalog_}, catalog_[parent])
                                                   : extended(parent.index() - first_, depth + 1);
        return sources_[index] = overlay(base, sources_[index].erase("extends"), shapeOf<ItemDef>());
    }

    Value knownKeysOf(const Value& source, bool isLate) {
        const Shape& shape = shapeOf<ItemDef>();
        const auto isWanted = [&](const Member& member) {
            return shape.findField(member.key) != nullptr && isReadLate(member.key) == isLate;
        };
        if (std::all_of(source.members().begin(), source.members().end(), isWanted)) {
            return source.isMap() ? source : Value();
        }
        Value known = Value::map().at(source.position());
        for (const Member& member : source.members()) {
            if (isWanted(member)) {
                known.addMember(member);
            } else if (!isLate) {
                noteIfUnknown(member);
            }
        }
        return known;
    }

    /// Games keep meshes and the like in their item files, so only a near miss is an error.
    void noteIfUnknown(const Member& member) {
        const Shape& shape = *sceneShape().findField("items")->shape.element;
        if (shape.findField(member.key) != nullptr) {
            return;
        }
        const std::string plain = withoutStyle(member.key);
        for (const FieldShape& field : shape.fields) {
            if (plain == withoutStyle(field.key) || (!plain.empty() && plain == field.options.alias)) {
                reader_.error(member.keyPosition(),
                              formatted("unknown key {}; did you mean \"{}\"?", cite(member.key), field.key));
                return;
            }
        }
        if (ignoredKeys_.insert(member.key).second) {
            const std::string hint = shape.suggestField(member.key);
            reader_.warn(member.keyPosition(),
                         formatted("ignored the unknown key {}{}", cite(member.key),
                                   hint.starts_with("; did") && !hint.ends_with("\"meta\"?")
                                       ? hint
                                       : "; a game's own data goes under `meta`"));
        }
    }

    Reader& reader_;
    Catalog& catalog_;
    /// The items that the catalog had before.
    std::size_t first_;
    Value::List sources_;
    std::set<std::string> ignoredKeys_;
};

void readRecipes(Reader& reader, const Value& scene, Catalog& catalog) {
    forEachDefinition(reader, scene, "recipes", limits::recipes,
                      [&](const std::string& id, const Value& definition) {
                          Recipe& recipe = catalog.recipes.emplace_back();
                          recipe.id = id;
                          readRecord(reader, definition, recipe);
                      });
    std::sort(catalog.recipes.begin(), catalog.recipes.end(),
              [](const Recipe& left, const Recipe& right) { return left.id < right.id; });
}

}  // namespace

CatalogReading readCatalog(const Value& scene, const Compiler& compiler) {
    Catalog catalog;
    Reader reader(catalog, &compiler);
    ItemReader items(reader, catalog);
    catalog.items.reserve(std::min(scene["items"].members().size(), limits::items));
    items.declare(scene);
    items.readEarlyKeys();
    forEachDefinition(reader, scene, "enchantments", noLimit,
                      [&](const std::string& id, const Value& definition) {
                          readRecord(reader, definition, catalog.enchantments[id]);
                      });
    readRecipes(reader, scene, catalog);
    readComponents(reader, scene, catalog);
    items.readLateKeys();
    checkComponents(reader, catalog);
    catalog.index();
    return {Shared(std::move(catalog)), std::move(reader.errors), std::move(reader.warnings)};
}

void appendItem(Catalog& catalog, const std::string& id, const Value& definition, const Compiler& compiler) {
    if (catalog.findItem(id) || catalog.items.size() >= limits::items) {
        fail(Code::badArgument, "there is an item {} already, or the catalog is at its limit of {}", cite(id),
             limits::items);
    }
    Reader reader(catalog, &compiler);
    ItemReader items(reader, catalog);
    items.declare(Value::map().add("items", Value::map().add(id, definition)));
    items.readEarlyKeys();
    items.readLateKeys();
    if (!reader.errors.empty() && catalog.findItem(id)) {
        catalog.forgetLastItem();
    }
    reader.throwFirstError();
}

}  // namespace satchel::core
