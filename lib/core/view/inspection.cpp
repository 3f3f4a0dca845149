#include "view/inspection.hpp"

#include "model/display_names.hpp"
#include "schema/shape.hpp"
#include "schema/writer.hpp"
#include "view/dump.hpp"
#include "view/result.hpp"

namespace satchel::core {
namespace {

Value inspectedStack(const World& world, SlotRef slot, bool isForPlayer) {
    const Container& container = world[slot.container];
    if (!world[slot]) {
        return {};
    }
    Value stack = describeStack(world, world.toRecord(world[slot]), isForPlayer);
    if (!container.isGrid()) {
        return stack;
    }
    const Cell cell = container.grid().cellOf(slot.index);
    Value placed = Value::map().add("id", container.slotName(slot.index)).addAll(stack);
    return placed.add("x", cell.x).add("y", cell.y).add("rotated", container.footprint(slot.index).rotated);
}

Value definitionOf(const World& world, const ItemDef& item, bool isForPlayer) {
    Value definition = Value::map().add("id", item.id).add("displayName", item.displayName);
    definition.add("maxStack", item.maxStack).add("width", item.width).add("height", item.height);
    definition.add("weight", inWeightUnits(item.weight)).add("color", item.color);
    const Value written = writeRecord({&world.catalog()}, item);
    for (const Member& member : written.members()) {
        const bool isBehindTheScenes = member.key == "hooks" || member.key == "entity";
        if (definition.find(member.key) == nullptr && !(isForPlayer && isBehindTheScenes)) {
            definition.add(member.key, member.value);
        }
    }
    return definition;
}

Value inspectContainer(const World& world, ContainerId container, bool isForPlayer) {
    const Container& inspected = world[container];
    Value stacks = inspected.isEquipment() ? Value::map() : Value::list();
    for (int index = 0; !inspected.isGrid() && index < inspected.size(); ++index) {
        Value stack = inspectedStack(world, {container, index}, isForPlayer);
        if (inspected.isEquipment()) {
            stacks.add(inspected.slotName(index), std::move(stack));
        } else {
            stacks.push(std::move(stack));
        }
    }
    for (const int index : inspected.grid().oldestFirst()) {
        stacks.push(inspectedStack(world, {container, index}, isForPlayer));
    }
    Value shown = inspected.isEquipment() ? Value::map() : dumpContainer(world, container).erase("weight");
    shown.set(inspected.isGrid() ? "stacks" : "slots", std::move(stacks));
    shown.add("weight", inWeightUnits(world.weightOf(container)))
        .add("maxWeight", inWeightUnits(inspected.rules->maxWeight));
    return shown.add("revision", inspected.state.revision);
}

}  // namespace

Value inspectStack(const World& world, SlotRef slot, bool isForPlayer) {
    const Stack& stack = world[slot];
    const Container& container = world[slot.container];
    const Footprint shape =
        Footprint{}.shaped(world.bulkIn(container, stack.item), container.footprint(slot.index).rotated);
    Value inspected = inspectedStack(world, slot, isForPlayer)
                          .add("width", int{shape.width})
                          .add("height", int{shape.height});
    if (!(isForPlayer && isUnidentified(world, stack))) {
        inspected.add("definition", definitionOf(world, world[stack.item], isForPlayer));
    }
    return inspected;
}

Value inspectContainers(const World& world, std::span<const ContainerId> containers, bool isForPlayer) {
    if (containers.size() == 1) {
        return inspectContainer(world, containers.front(), isForPlayer);
    }
    Value byName;
    TotalWeight weight = 0;
    TotalWeight maxWeight = 0;
    std::int64_t revision = 0;
    for (const ContainerId container : containers) {
        byName.add(world[container].name, inspectContainer(world, container, isForPlayer));
        weight += world.weightOf(container);
        maxWeight += world[container].rules->maxWeight;
        revision += world[container].state.revision;
    }
    Value inspected = Value::map().add("containers", byName).add("weight", inWeightUnits(weight));
    return inspected.add("maxWeight", inWeightUnits(maxWeight)).add("revision", revision);
}

Value describeRecipe(const World& world, RecipeId id) {
    const Catalog& catalog = world.catalog();
    const Recipe& recipe = catalog[id];
    Value inputs = Value::list();
    for (const Ingredient& input : recipe.exchange.takes) {
        inputs.push(writeRecord({&catalog}, input).set("count", input.count));
    }
    Value outputs;
    for (const StackRecord& output : recipe.exchange.gives) {
        outputs.push(writeStack(catalog, output));
    }
    Value described = Value::map().add("id", recipe.id).addAll(writeRecord({&catalog}, recipe).erase("meta"));
    return described.set("inputs", std::move(inputs)).set("outputs", std::move(outputs));
}

std::string exchangeText(const World& world, RecipeId id) {
    const Recipe& recipe = world.catalog()[id];
    Words inputs;
    for (const Ingredient& input : recipe.exchange.takes) {
        inputs.push_back(formatted("{} {}", input.count, describeIngredient(world, input)));
    }
    if (recipe.coins > 0 || inputs.empty()) {
        inputs.push_back(recipe.coins > 0 ? formatted("{} coins", recipe.coins) : "nothing");
    }
    Words outputs;
    for (const StackRecord& output : recipe.exchange.gives) {
        outputs.push_back(formatted("{} {}", output.count, world[output.item].displayName));
    }
    return formatted("{}: {} -> {}", recipe.id, joinWith(inputs, " + "), joinWith(outputs, " + "));
}

std::string recipeText(const World& world, RecipeId id) {
    const Recipe& recipe = world.catalog()[id];
    return formatted(
        "{}{}{}", exchangeText(world, id), recipe.mustLearn ? " (must be learned)" : "",
        recipe.requirement ? " (requires " + std::string(trim(recipe.requirement->source.text())) + ")" : "");
}

std::string describeIngredient(const World& world, const Ingredient& input) {
    const std::string plain = input.plain ? "plain " : "";
    if (!input.tag.empty()) {
        return plain + "tagged " + input.tag;
    }
    Words names;
    for (const ItemId item : world.catalog().itemsMatching(input)) {
        names.push_back(world[item].displayName);
    }
    return plain + listInProse(names, "or");
}

}  // namespace satchel::core
