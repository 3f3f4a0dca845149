#include "verifier/protocol.hpp"

#include <cmath>

#include "serialization/json.hpp"

namespace satchel::core {

namespace {

[[noreturn]] void rejectPart(std::string_view part, std::string_view wanted, const Value& found) {
    throw AdapterError(found.isNull()
                           ? formatted("{} is missing; it must be {}", part, wanted)
                           : formatted("{} must be {}, not {}", part, wanted, describeValue(found)));
}

/// Lua has one kind of table, so its libraries write an empty list and an empty map alike.
bool isEmptyTable(const Value& value) {
    return (value.isList() || value.isMap()) && value.isEmpty();
}

/// A list in Lua cannot hold nil, so `false` is an empty slot too.
bool isEmptySlot(const Value& value) {
    return value.isNull() || (value.isBoolean() && !value.isTrue()) || isEmptyTable(value);
}

bool isFiniteNumber(const Value& value) {
    return value.isNumber() && std::isfinite(value.number());
}

/// `where` makes the slot's name for a message.
GameStack readGameStack(const Catalog& catalog, const Value& stack, const auto& where) {
    if (!stack.isMap()) {
        rejectPart(where(), "null, or a map with `item` and `count`", stack);
    }
    const Value& name = stack["item"];
    const Value& count = stack["count"];
    const Value& data = stack["data"];
    if (!name.isText() && !name.isNumber()) {
        rejectPart(formatted("`item` in {}", where()), "an item's id", name);
    }
    if (!isFiniteNumber(count)) {
        rejectPart(formatted("`count` in {}", where()), "a number", count);
    }
    if (!data.isMap() && !data.isNull() && !isEmptyTable(data)) {
        rejectPart(formatted("`data` in {}", where()), "a map or null", data);
    }
    const ItemId item = catalog.findItem(name.text());
    GameStack read{item ? catalog[item].id : name.text(), item, count.number()};
    if (!data.members().empty()) {
        appendCanonicalJson(read.data, data);
    }
    return read;
}

GameSlots readGameSlots(const Catalog& catalog, const std::string& container, const Value& list) {
    if (!list.isList() && !isEmptyTable(list)) {
        rejectPart(formatted("{} in `containers`", cite(container)), "a list of stacks and nulls", list);
    }
    GameSlots slots;
    slots.reserve(list.elements().size());
    for (const Value& stack : list.elements()) {
        const auto where = [&] { return formatted("{}:{}", container, slots.size()); };
        slots.push_back(isEmptySlot(stack) ? std::nullopt
                                           : std::optional(readGameStack(catalog, stack, where)));
    }
    return slots;
}

GameState readGameState(const GameLayout& layout, const Value& reply) {
    const Catalog& catalog = layout.world.catalog();
    const Value& containers = reply["containers"];
    if (!containers.isMap()) {
        rejectPart("`containers`", "a map with a list for each container", containers);
    }
    const Value missing;
    std::vector<const Value*> lists(layout.containers.size(), &missing);
    for (const Member& member : containers.members()) {
        if (const GameContainerId id = layout.find(member.key)) {
            lists[id.index()] = &member.value;
        }
    }
    GameState state;
    state.containers.reserve(lists.size());
    for (std::size_t index = 0; index < lists.size(); ++index) {
        state.containers.push_back(readGameSlots(catalog, layout.containers[index].name, *lists[index]));
    }
    const Value& equipment = reply["equipment"];
    if (!equipment.isMap() && !isEmptySlot(equipment)) {
        rejectPart("`equipment`", "a map with a stack for each slot's name", equipment);
    }
    for (const Member& worn : equipment.members()) {
        const auto where = [&] { return formatted("the equipment's {}", cite(worn.key)); };
        if (!isEmptySlot(worn.value)) {
            state.equipment.emplace(worn.key, readGameStack(catalog, worn.value, where));
        }
    }
    if (const Value& coins = reply["coins"]; isFiniteNumber(coins)) {
        state.coins = coins.number();
    } else if (!coins.isNull()) {
        rejectPart("`coins`", "a number", coins);
    }
    return state;
}

GameAbilities readAbilities(const GameLayout& layout, const Value& reply) {
    const Value& verbs = reply["verbs"];
    if (!verbs.isList()) {
        rejectPart("`verbs`", R"(a list of the verbs that the game has, such as ["add", "move"])", verbs);
    }
    GameAbilities abilities{
        .verbs = {}, .keepsData = reply["data"].isTrue(), .hasCoins = !reply["coins"].isNull()};
    for (const Value& verb : verbs.elements()) {
        const auto name = std::ranges::find(gameVerbNames, verb.text());
        if (name == gameVerbNames.end()) {
            throw AdapterError(formatted("`verbs` has {}, which is not a verb of the protocol{}",
                                         describeValue(verb), didYouMean(verb.text(), gameVerbNames)));
        }
        abilities.verbs.insert(static_cast<GameVerb>(name - gameVerbNames.begin()));
    }
    abilities.verbs.erase(GameVerb::start);
    if (!abilities.hasCoins &&
        (abilities.verbs.contains(GameVerb::buy) || abilities.verbs.contains(GameVerb::sell))) {
        throw AdapterError("`coins` is missing; a game that buys or sells must report them in every reply");
    }
    std::ranges::copy_if(reply["containers"].keys(), std::back_inserter(abilities.otherContainers),
                         [&](const std::string& name) { return !layout.find(name); });
    return abilities;
}

Value parseReply(std::string_view line) {
    try {
        return parseJson(line);
    } catch (const DocumentError& problem) {
        throw AdapterError(
            formatted("the line is not JSON: at column {}, {}; a reply must be on one line, and a line of "
                      "the log must not start with {{",
                      problem.position().column, problem.what()));
    }
}

}  // namespace

std::string startRequest(const GameLayout& layout, const std::set<ItemId>& items) {
    Value::Map stackSizes;
    for (const ItemId item : items) {
        stackSizes.push_back(
            {layout.world[item].id, Value::map().add("maxStack", layout.world[item].maxStack)});
    }
    Value containers = Value::map();
    for (const GameContainer& container : layout.containers) {
        containers.add(container.name, container.slots);
    }
    return toJson(Value::map()
                      .add("verb", nameOf(GameVerb::start))
                      .add("items", std::move(stackSizes))
                      .add("containers", std::move(containers))
                      .add("coins", layout.coins)) +
           '\n';
}

std::string requestFor(const GameLayout& layout, const GameStep& step) {
    std::string line = R"({"verb":)";
    appendQuoted(line, nameOf(step.verb));
    for (const auto& [key, place] : {std::pair(R"(,"from":)", step.from), {R"(,"to":)", step.to}}) {
        if (place.container) {
            appendQuoted(line.append(key).append(R"({"container":)"), layout[place.container].name);
            line.append(R"(,"slot":)").append(std::to_string(place.slot)) += '}';
        }
    }
    if (step.container) {
        appendQuoted(line += R"(,"container":)", layout[step.container].name);
    }
    if (step.item) {
        appendQuoted(line += R"(,"item":)", layout.world[step.item].id);
    }
    if (step.count > 0) {
        line.append(R"(,"count":)").append(std::to_string(step.count));
    }
    if (!step.data.empty()) {
        line.append(R"(,"data":)").append(step.data);
    }
    if (step.verb == GameVerb::unequip) {
        appendQuoted(line += R"(,"slot":)", step.equipmentSlot);
    }
    if (step.recipe) {
        appendQuoted(line += R"(,"recipe":)", layout.world.catalog()[step.recipe].id);
    }
    return line += "}\n";
}

GameReply readReply(const GameLayout& layout, GameVerb verb, std::string_view line) {
    const Value reply = parseReply(line);
    GameReply read;
    if (const Value& error = reply["error"]; !isEmptySlot(error)) {
        read.error = error.isText() ? error.text() : toJson(error);
        return read;
    }
    read.isSkipped = reply["skip"].isTrue() && verb != GameVerb::start;
    if (read.isSkipped && reply["containers"].isNull()) {
        return read;
    }
    if (!read.isSkipped && !reply["ok"].isBoolean()) {
        rejectPart("`ok`", "true or false", reply["ok"]);
    }
    read.isOk = reply["ok"].isTrue() && !read.isSkipped;
    read.state = readGameState(layout, reply);
    read.hasEquipment = reply.find("equipment") != nullptr;
    if (verb == GameVerb::start) {
        read.abilities = readAbilities(layout, reply);
    }
    if (read.isOk && (verb == GameVerb::add || verb == GameVerb::remove)) {
        if (!isFiniteNumber(reply["count"])) {
            rejectPart("`count`", "the number of copies that were added or removed", reply["count"]);
        }
        read.count = reply["count"].number();
    }
    return read;
}

}  // namespace satchel::core
