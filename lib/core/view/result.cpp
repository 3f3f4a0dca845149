#include "view/result.hpp"

#include "model/display_names.hpp"
#include "rules/entity_building.hpp"
#include "rules/reach.hpp"
#include "schema/writer.hpp"
#include "serialization/json.hpp"
#include "view/dump_text.hpp"

namespace satchel::core {
namespace {

bool isSeenBy(const World& world, EntityId viewer, const Change& change) {
    const EntityId owner = world.findEntity(change.entity);
    const ContainerId container = owner ? findContainer(world, owner, change.container) : ContainerId();
    return container && world.exists(viewer) &&
           barrierTo(world, viewer, container, Sense::sight) == Code::none;
}

Value describeSide(const World& world, const Change& change, const std::optional<Change::Side>& side,
                   bool isForPlayer) {
    if (!side) {
        return {};
    }
    Value stack = describeStack(world, side->stack, isForPlayer);
    if (change.layout != Layout::grid) {
        return stack;
    }
    return Value::map()
        .add("id", change.slotName)
        .addAll(stack)
        .add("x", side->cell.x)
        .add("y", side->cell.y)
        .add("rotated", side->rotated);
}

Value describeChange(const World& world, const Change& change, bool isForPlayer) {
    Value described;
    described.add("entity", change.entity).add("container", change.container);
    described.add("slot", change.layout == Layout::bag ? Value(change.slot) : Value(change.slotName));
    described.add("before", describeSide(world, change, change.before, isForPlayer));
    return described.add("after", describeSide(world, change, change.after, isForPlayer));
}

Value describeEvent(const World& world, const Event& event, bool isForPlayer) {
    Value described;
    described.add("type", Event::typeNames.at(static_cast<std::size_t>(event.type)))
        .add("entity", event.entity);
    if (event.item) {
        const ItemDef& item = world.catalog()[event.item];
        described.add("item", isForPlayer && event.isItemUnidentified ? item.standIn : item.id);
    }
    if (event.recipe) {
        described.add("recipe", world.catalog()[event.recipe].id);
    }
    if (event.count) {
        described.add("count", *event.count);
    }
    if (event.coins) {
        described.add("coins", *event.coins);
    }
    if (event.amount) {
        described.add("amount", *event.amount);
    }
    if (event.type == Event::Type::said) {
        described.add("text", event.text);
    }
    return event.by.empty() || (isForPlayer && !event.isAgentSeen) ? described
                                                                   : described.add("by", event.by);
}

void addFailure(const World& world, const Outcome& outcome, Value& result) {
    result.add(outcome.status == Status::error ? "error" : "reason", outcome.reason())
        .add("message", outcome.message);
    if (!outcome.detail.empty()) {
        result.add("detail", outcome.detail);
    }
    Value missing;
    for (const Shortfall& shortfall : outcome.missing) {
        Value input = writeRecord({&world.catalog()},
                                  world.catalog()[shortfall.recipe].exchange.input(shortfall.input));
        missing.push(input.erase("count").add("need", shortfall.need).add("have", shortfall.have));
    }
    result.addUnlessEmpty("missing", std::move(missing));
}

void addAchievements(const Outcome& outcome, Value& result) {
    if (outcome.count) {
        result.add("count", *outcome.count);
    }
    if (outcome.remainder) {
        result.add("remainder", *outcome.remainder);
    }
    if (outcome.gridStack) {
        result.add("stack", gridIdName(*outcome.gridStack));
    }
    if (!outcome.newEntity.empty()) {
        result.add("entity", outcome.newEntity);
    }
    if (!outcome.source.empty()) {
        result.add("source", outcome.source);
    }
    if (outcome.value) {
        result.add("value", *outcome.value);
    }
}

std::string wordOrJson(const Value& value) {
    const bool isWord = value.isText() && !value.text().empty() &&
                        inQuotes(value.text()).size() == value.text().size() + 2 &&
                        value.text().find(' ') == std::string::npos;
    return isWord ? value.text() : toJson(value);
}

void appendFailureText(std::string& out, const Value& result, bool withMessage) {
    const bool isError = result.find("error") != nullptr;
    out.append(isError ? "  error " : "  refused ").append(result[isError ? "error" : "reason"].text());
    if (const Value* detail = result.find("detail")) {
        out.append(" detail=").append(detail->text());
    }
    out.append(withMessage ? ": " + result["message"].text() : "").push_back('\n');
    for (const Value& input : result["missing"].elements()) {
        const Member& what = input.members().front();
        out += formatted("  missing {}={} need={} have={}\n", what.key, wordOrJson(what.value),
                         input["need"].text(), input["have"].text());
    }
}

void appendEventText(std::string& out, const Value& event) {
    out += ' ';
    for (const Member& member : event.members()) {
        if (member.key == "count" && event.find("recipe") != nullptr) {
            out.append(member.value.number() == 1 ? "" : " times=" + member.value.text());
        } else if (member.key == "coins") {
            out.append(" coins=").append(member.value.text());
        } else if (member.key != "by") {
            out.append(member.key == "count" ? " ×" : " ")
                .append(member.key == "text" ? toJson(member.value) : member.value.text());
        }
    }
    out += '\n';
}

}  // namespace

Value describeStack(const World& world, const StackRecord& stack, bool isForPlayer) {
    const ItemDef& item = world[stack.item];
    if (isForPlayer && isUnidentified(item, stack.data)) {
        return Value::map().add("item", item.standIn).add("count", stack.count);
    }
    Value described = writeStack(world.catalog(), stack);
    if (isForPlayer && stack.data && !stack.data->sockets.empty()) {
        Value gems;
        for (const StackRecord& gem : stack.data->sockets) {
            gems.push(describeStack(world, gem, true));
        }
        described.set("data", Value(described["data"]).set("sockets", gems.canonical()));
    }
    return described;
}

Value describeResult(const World& world, const Outcome& outcome, std::span<const Change> changes,
                     std::span<const Event> events, EntityId viewer) {
    Value result;
    result.add("ok", outcome.isDone());
    if (!outcome.isDone()) {
        addFailure(world, outcome, result);
        return result;
    }
    addAchievements(outcome, result);
    const bool isForPlayer = static_cast<bool>(viewer);
    Value changed;
    for (const Change& change : changes) {
        if (!isForPlayer || isSeenBy(world, viewer, change)) {
            changed.push(describeChange(world, change, isForPlayer));
        }
    }
    Value happened;
    for (const Event& event : events) {
        if (event.isSeen) {
            happened.push(describeEvent(world, event, isForPlayer));
        }
    }
    return result.addUnlessEmpty("changes", std::move(changed)).addUnlessEmpty("events", std::move(happened));
}

void appendResultText(std::string& out, const Value& result, std::string_view valueText, bool withMessage) {
    if (!result["ok"].isTrue()) {
        appendFailureText(out, result, withMessage);
        return;
    }
    const Value* value = result.find("value");
    const bool isBlock = value != nullptr && (!valueText.empty() || !(value->isScalar() || value->isEmpty()));
    out += "  ok";
    for (const std::string_view key : {"count", "remainder", "stack", "entity", "source", "value"}) {
        const Value* field = result.find(key);
        if (field != nullptr && !(key == "remainder" && field->number() == 0) &&
            !(key == "value" && isBlock)) {
            out.append(" ").append(key).append("=").append(wordOrJson(*field));
        }
    }
    out += '\n';
    if (isBlock) {
        appendIndented(out, valueText.empty() ? toPrettyJson(*value) : valueText, "    ");
    }
    for (const Value& change : result["changes"].elements()) {
        out += formatted("  {} {} {}: {} -> {}\n", change["entity"].text(), change["container"].text(),
                         change["slot"].text(), stackText(change["before"]), stackText(change["after"]));
    }
    for (const Value& event : result["events"].elements()) {
        appendEventText(out, event);
    }
}

}  // namespace satchel::core
