#include "tasks/world_sketch.hpp"

#include <algorithm>

#include "base/formatted.hpp"
#include "tasks/draft.hpp"

namespace satchel::core {
namespace {

Value stacksOf(const WorldSketch& sketch, const std::vector<SketchStack>& stacks) {
    Value list = Value::list();
    for (const auto& [item, count] : stacks) {
        list.push(stackOf(sketch[item].id, count));
    }
    return list;
}

Value itemOf(const SketchItem& item) {
    constexpr int stackSize = 9;
    Value keys = Value::map().add("displayName", item.name);
    if (item.kind == SketchItem::Kind::tool) {
        return keys.add("maxDurability", item.uses);
    }
    if (item.kind == SketchItem::Kind::gear) {
        const Value bonus = Value::map().add(WorldSketch::stat, Value::map().add("flat", item.might));
        keys.add("equip", Value::map()
                              .add("slot", item.slot)
                              .addUnlessEmpty("modifiers", item.might > 0 ? bonus : Value::map()));
    } else {
        keys.add("maxStack", stackSize);
    }
    if (item.price) {
        keys.add("price", *item.price);
    }
    Value tags = Value::list();
    if (item.isHandedOver) {
        tags.push(item.id);
        keys.add("use", Value::map().add("consume", true));
    }
    if (item.kind == SketchItem::Kind::valuable) {
        tags.push("valuable");
    }
    keys.addUnlessEmpty("tags", std::move(tags));
    return item.teaches.empty() ? keys : keys.add("teaches", item.teaches);
}

Value recipeOf(const WorldSketch& sketch, const SketchRecipe& recipe) {
    Value inputs = Value::list();
    for (const auto& [item, count] : recipe.inputs) {
        inputs.push(sketch[item].kind == SketchItem::Kind::tool
                        ? Value::map().add("item", sketch[item].id).add("keep", true).add("wear", count)
                        : stackOf(sketch[item].id, count));
    }
    Value keys =
        Value::map().add("inputs", std::move(inputs)).add("outputs", stacksOf(sketch, {recipe.output}));
    if (!recipe.station.empty()) {
        keys.add("requires", "near " + recipe.station);
    }
    return recipe.mustLearn ? keys.add("mustLearn", true) : keys;
}

Value placeOfSketch(const WorldSketch& sketch, RoomId id) {
    const auto exitOver = [&](RoomId inner, RoomId to) -> Value {
        const auto isItsDoor = [&](const SketchThing& thing) {
            return thing.kind == SketchThing::Kind::door && thing.room == inner;
        };
        const auto door = std::ranges::find_if(sketch.things, isItsDoor);
        return door == sketch.things.end() ? Value(sketch[to].id)
                                           : Value::map().add("to", sketch[to].id).add("door", door->id);
    };
    Value exits = Value::map();
    if (const SketchRoom& room = sketch[id]; room.parent) {
        exits.add(WorldSketch::compass.at((room.direction + 2) % 4), exitOver(id, room.parent));
    }
    for (std::size_t index = 0; index < sketch.rooms.size(); ++index) {
        if (sketch.rooms[index].parent == id) {
            exits.add(WorldSketch::compass.at(sketch.rooms[index].direction),
                      exitOver(RoomId(index), RoomId(index)));
        }
    }
    const std::vector<RoomId>& onward = sketch[id].leadsTo;
    for (std::size_t index = 0; index < onward.size(); ++index) {
        exits.add(WorldSketch::compass.at(onward.size() == 1 ? 0 : 2 * index + 1), sketch[onward[index]].id);
    }
    return Value::map()
        .add("name", sketch[id].name)
        .add("place", Value::map().add("exits", std::move(exits)));
}

/// The player cannot put anything into a holder, since swapping a stack with one inside would do the work of
/// two steps in one.
void addHolderKeys(const WorldSketch& sketch, const SketchThing& thing, Value& keys) {
    Value holder = Value::map().add("canPutInto", false);
    if (thing.kind == SketchThing::Kind::showcase) {
        holder.add("transparent", true);
    }
    keys.add(thing.kind == SketchThing::Kind::shelf ? "supporter" : "container", Value::map())
        .add("holder", std::move(holder));
    keys.add("inventory",
             Value::map().add("slots", thing.stacks.size()).add("contents", stacksOf(sketch, thing.stacks)));
}

Value thingOf(const WorldSketch& sketch, const SketchThing& thing) {
    using Kind = SketchThing::Kind;
    constexpr int shrineSlots = 8;
    Value keys =
        Value::map().add("at", sketch[thing.kind == Kind::door ? sketch[thing.room].parent : thing.room].id);
    if (thing.kind == Kind::pile) {
        return keys.add("loot", stacksOf(sketch, thing.stacks).elements().front());
    }
    keys.add("name", thing.name);
    const auto inWords = [&](const SketchStack& stack) {
        return formatted("{} {}", stack.count, sketch[stack.item].name);
    };
    if (thing.takes) {
        keys.add(thing.kind == Kind::barterer ? "target" : "lock",
                 Value::map().add("accepts", sketch[thing.takes].id));
    }
    switch (thing.kind) {
        case Kind::door:
            return keys;
        case Kind::station:
            return keys.add("tags", Value::List{thing.id});
        case Kind::shop:
            keys.add("shop", Value::map().add("buyback", 1).add("buys", "valuable"));
            keys.add("description", "Buys pearls, gems, brooches and medals, at their price.");
            return keys.add("inventory", Value::map()
                                             .add("slots", thing.stacks.size())
                                             .add("contents", stacksOf(sketch, thing.stacks)));
        case Kind::barterer:
            keys.add("description",
                     formatted("Gives {} for {}.", inWords(thing.stacks.front()), inWords({thing.takes})));
            return keys.add("hooks", Value::map().add(
                                         "accept", Value::List{formatted("add {} {} to $actor exact",
                                                                         sketch[thing.stacks.front().item].id,
                                                                         thing.stacks.front().count)}));
        case Kind::guard:
            keys.add("description", formatted("It clutches {}.", inWords(thing.stacks.front())));
            return keys.add("health", thing.health).add("drops", thing.id);
        case Kind::shrine:
            keys.add("supporter", Value::map()).add("holder", Value::map().add("canTakeFrom", false));
            return keys.add("inventory", Value::map().add("slots", shrineSlots));
        default:
            addHolderKeys(sketch, thing, keys);
            return keys;
    }
}

}  // namespace

Value sceneOf(const WorldSketch& sketch, const std::string& goal) {
    Value items = Value::map();
    for (const SketchItem& item : sketch.items) {
        items.add(item.id, itemOf(item));
    }
    Value recipes = Value::map();
    for (const SketchRecipe& recipe : sketch.recipes) {
        recipes.add(recipe.id, recipeOf(sketch, recipe));
    }
    Value hero = Value::map()
                     .add("at", sketch.rooms.front().id)
                     .add("wallet", Value::map().add("coins", sketch.coins));
    hero.add("inventory",
             Value::map().add("slots", sketch.bagSlots).add("contents", stacksOf(sketch, sketch.carried)));
    if (std::ranges::count(sketch.items, SketchItem::Kind::gear, &SketchItem::kind) > 0) {
        hero.add("equipment", Value::map()).add("stats", Value::map().add(WorldSketch::stat, 0));
    }
    Value entities = Value::map().add("hero", std::move(hero));
    for (std::size_t index = 0; index < sketch.rooms.size(); ++index) {
        entities.add(sketch.rooms[index].id, placeOfSketch(sketch, RoomId(index)));
    }
    Value tables = Value::map();
    for (const SketchThing& thing : sketch.things) {
        entities.add(thing.id, thingOf(sketch, thing));
        if (thing.kind == SketchThing::Kind::guard) {
            const auto& [item, count] = thing.stacks.front();
            tables.add(
                thing.id,
                Value::map().add("entries",
                                 Value::List{Value::map().add("item", sketch[item].id).add("count", count)}));
        }
    }
    Value scene = Value::map()
                      .add("items", std::move(items))
                      .addUnlessEmpty("recipes", std::move(recipes))
                      .addUnlessEmpty("lootTables", std::move(tables));
    return scene.add("entities", std::move(entities)).add("goal", goal);
}

}  // namespace satchel::core
