#include "view/inspection.hpp"

#include "base/numbers.hpp"
#include "model/display_names.hpp"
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

std::string describeRolledOutput(const World& world, const LootEntry& entry) {
    const auto [least, most] = entry.count;
    const std::string what =
        entry.table ? formatted("roll{} of {}", most == 1 ? "" : "s", world.catalog()[entry.table].id)
                    : world[entry.item].displayName;
    return formatted("{} {}{}", least == most ? std::to_string(most) : formatted("{} to {}", least, most),
                     what, entry.chance < 1.0 ? formatted(" (chance {})", formatNumber(*entry.chance)) : "");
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
    Value described = Value::map().add("id", recipe.id).addAll(writeRecord({&catalog}, recipe).erase("meta"));
    for (const char* key : {"inputs", "outputs"}) {
        Value parts = Value::list();
        for (Value part : described[key].elements()) {
            // The count is always shown, and comes before the data.
            const Value data = part["data"];
            part.set("count", part["count"].isNull() ? Value(1) : part["count"]);
            parts.push(part.erase("data").addUnlessEmpty("data", data));
        }
        described.set(key, std::move(parts));
    }
    return described;
}

std::string exchangeText(const World& world, RecipeId id) {
    const Exchange& exchange = world.catalog()[id].exchange;
    Words inputs;
    for (const Ingredient& input : exchange.inputs()) {
        const std::string use = !input.keep ? ""
                                : input.wear > 0
                                    ? formatted(" (kept, loses {} durability)", formatNumber(input.wear))
                                    : " (kept)";
        inputs.push_back(formatted("{} {}{}", input.count, describeIngredient(world, input), use));
    }
    if (exchange.coins < 0 || inputs.empty()) {
        inputs.push_back(exchange.coins < 0 ? formatted("{} coins", -exchange.coins) : "nothing");
    }
    Words outputs;
    for (const StackRecord& output : exchange.gives) {
        outputs.push_back(formatted("{} {}", output.count, world[output.item].displayName));
    }
    for (const LootRolls& rolls : exchange.rolls) {
        std::ranges::transform(world.catalog()[rolls.table].entries, std::back_inserter(outputs),
                               [&](const LootEntry& entry) { return describeRolledOutput(world, entry); });
    }
    for (const StackRecord& left : exchange.mayLeave) {
        outputs.push_back(formatted("up to {} {}", left.count, world[left.item].displayName));
    }
    return formatted("{}: {} -> {}", world.catalog()[id].id, joinWith(inputs, " + "),
                     joinWith(outputs, " + "));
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
