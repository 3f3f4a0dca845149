#include "scenes/scene_shape.hpp"

#include "schema/leaf_codecs.hpp"
#include "schema/settings.hpp"
#include "schema/source_spec.hpp"

namespace satchel::core {
namespace {

Shape mapById(Shape definition, const Shape& id = kind::leafShape(kind::Identifier{})) {
    Shape map;
    map.form = Shape::Form::map;
    map.schema.add("type", "object").add("propertyNames", id.schema);
    map.element = std::make_shared<Shape>(std::move(definition));
    return map;
}

Shape itemsShape() {
    Shape item = shapeOf<ItemDef>();
    item.fields.push_back({"extends",
                           "Another item, whose keys this item takes over unless it gives its own.",
                           {},
                           kind::leafShape(kind::Item{})});
    item.fields.push_back({"id", "Its id, where `items` is a list.", {}, kind::leafShape(kind::Item{})});
    item.schema.set("additionalProperties", true);
    Shape items = mapById(std::move(item), kind::leafShape(kind::OwnId{}));
    items.schema.set("type", Value::List{"object", "array"});
    return items;
}

Shape componentShape() {
    Shape component = kind::leafShape(kind::Blueprint{});
    component.fields.push_back(
        {"requires", "Components that are added with it.", {}, kind::leafShape(kind::WordList{})});
    component.fields.push_back(
        {"fields", "Its own fields, each with its default.", {}, kind::leafShape(kind::Data{})});
    return component;
}

}  // namespace

const Shape& sceneShape() {
    static const Shape shape = [] {
        Shape scene = shapeOf<Settings>();
        scene.fields.push_back({"items", "What can be carried, by id.", {}, itemsShape()});
        Shape sources;
        sources.element = std::make_shared<Shape>(shapeOf<SourceSpec>());
        scene.fields.push_back(
            {"sources",
             "A game's own files, whose rows are items, recipes, loot tables, sets or entities.",
             {},
             sources});
        scene.fields.push_back({"enchantments", "By id.", {}, mapById(shapeOf<Bonus>())});
        scene.fields.push_back(
            {"recipes", "By id.", {}, mapById(shapeOf<Recipe>(), kind::leafShape(kind::OwnId{}))});
        scene.fields.push_back({"sets",
                                "Items that give bonuses when worn together, by id.",
                                {},
                                mapById(shapeOf<ItemSet>(), kind::leafShape(kind::OwnId{}))});
        scene.fields.push_back({"lootTables",
                                "What is dropped and found, by id.",
                                {},
                                mapById(shapeOf<LootTable>(), kind::leafShape(kind::OwnId{}))});
        scene.fields.push_back(
            {"components", "The scene's own components, by id.", {}, mapById(componentShape())});
        scene.fields.push_back(
            {entitiesKey, "What is in the world, by id.", {}, mapById(kind::leafShape(kind::Blueprint{}))});
        return scene;
    }();
    return shape;
}

}  // namespace satchel::core
