#include "serving/mcp_tools.hpp"

#include <algorithm>

#include "api/product.hpp"
#include "base/numbers.hpp"
#include "briefing/details.hpp"
#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "verbs/table.hpp"
#include "view/result.hpp"

namespace satchel::core::cli {
namespace {

constexpr std::size_t mostWorlds = 64;

struct ToolRow {
    std::string_view name;
    std::string_view description;
    std::string_view parameter = {};
    std::string_view parameterHelp = {};
};

constexpr auto toolRows = std::to_array<ToolRow>({
    {"observe",
     "Shows the goal, and what you carry and see. Each line that starts with > is a step that you can pass "
     "to act as it stands."},
    {"act",
     "Takes one step, and shows its outcome and then what you carry and see. A refused step changes nothing, "
     "and says what would help. "
     "Name things as they are shown, or by the id in brackets. `help VERB` explains a verb. The verbs:\n",
     "step", "One step, such as: take key from chest"},
    {"actions", "Lists each step that would succeed now, crafting included."},
    {"recipes", "Shows how to make an item, or every recipe. Make one with the step `craft RECIPE`.", "item",
     "The item's name; leave it out for all."},
    {"reset", "Starts again from the beginning."},
    {"dump", "Shows the state of every entity, hidden ones too."},
});

/// Returns the player's view without the task's node, which changes with every step.
std::string viewOf(Environment& environment) {
    Session& session = environment.session();
    if (!session.settings().task) {
        return session.tree(session.player()).text();
    }
    Nodes nodes = detailsOf(session, session.player());
    std::erase_if(nodes, [](const Node& node) { return node.id.empty() && node.is == "task"; });
    return toText(nodes);
}

std::string statusOf(Environment& environment) {
    const Session& session = environment.session();
    const auto& goal = session.settings().goal;
    if (!session.settings().task) {
        return goal ? formatted("Goal: {} ({})\n", goal->form->text,
                                environment.isDone() ? "reached" : "not reached yet")
                    : "";
    }
    const TaskProgress& progress = session.progress;
    const std::string tally = formatted("Steps taken: {}. Reward so far: {}.\n", progress.steps,
                                        formatNumber(roundToMillionths(progress.totalReward)));
    if (progress.outcome) {
        return formatted("The task has ended: {}. {}", nameOf(*progress.outcome), tally);
    }
    return tally + toText({nodeOfTask(session, session.player())});
}

std::string situationOf(Environment& environment) {
    return statusOf(environment) + viewOf(environment);
}

ToolReply outcomeOf(const Environment& environment) {
    return {outdented(outcomeText(environment)), !environment.session().outcome().isDone()};
}

ToolReply answerOf(Environment& environment, const Value& question, std::string_view ifEmpty) {
    environment.stepBy([&](const Language& language) { return readStep(language, question); });
    const Session& session = environment.session();
    return session.outcome().isDone()
               ? ToolReply{session.valueText().empty() ? std::string(ifEmpty) : session.valueText()}
               : outcomeOf(environment);
}

Value textProperty(std::string_view description) {
    return Value::map().add("type", "string").add("description", description);
}

}  // namespace

std::string McpTools::instructions() const {
    return formatted(
        "You are {} in a world of items and containers. Call observe to see the goal and your surroundings, "
        "then act one step at a time.",
        options_.role == Role::player ? "a character" : "the author of a scene");
}

bool McpTools::hasTool(std::string_view name) const {
    const bool isKnown = std::ranges::find(toolRows, name, &ToolRow::name) != toolRows.end();
    return isKnown && !(name == "dump" && options_.role == Role::player) &&
           !(name == "reset" && options_.isOnce);
}

Value McpTools::list(bool hasHandles) const {
    Value tools;
    for (const ToolRow& row : toolRows) {
        Value properties = Value::map();
        if (!row.parameter.empty()) {
            properties.add(row.parameter, textProperty(row.parameterHelp));
        }
        if (hasHandles && !options_.isOnce) {
            properties.add("world", textProperty("A handle that reset gave; by default the latest."));
        }
        Value schema = Value::map().add("type", "object").add("properties", properties);
        std::string description(row.description);
        if (row.name == "act") {
            schema.add("required", Value::List{"step"});
            description += listVerbs(satchelLanguage(), options_.role == Role::player);
        }
        const Value hints = Value::map()
                                .add("readOnlyHint", row.name != "act" && row.name != "reset")
                                .add("openWorldHint", false);
        if (hasTool(row.name)) {
            tools.push(Value::map()
                           .add("name", row.name)
                           .add("description", description)
                           .add("inputSchema", schema)
                           .add("annotations", hints));
        }
    }
    return tools;
}

ToolReply McpTools::act(Environment& environment, const Value& step) {
    const bool hasTask = environment.session().settings().task.has_value();
    const std::string before = hasTask ? viewOf(environment) : "";
    if (step.isNull()) {
        environment.stepBy([](const Language& /*language*/) -> Step {
            fail(Code::syntax, "act needs `step`, such as \"look\"");
        });
    } else {
        environment.stepFrom(step);
    }
    const bool isAStep = environment.lastRequest().step.verb != nullptr;
    if (&environment == &latest() && (isAStep || recorder_)) {
        recorder().record(environment);
    }
    ToolReply reply = outcomeOf(environment);
    const std::string view = viewOf(environment);
    reply.text += '\n' + statusOf(environment) +
                  (hasTask && view == before ? "What you carry and see has not changed.\n" : view);
    return reply;
}

ToolReply McpTools::reset(Environment* named, bool hasHandles) {
    if (named == nullptr && hasHandles) {
        worlds_.emplace_back(formatted("world-{}", ++worldsMade_), first_.clone());
    }
    if (worlds_.size() > mostWorlds) {
        worlds_.pop_front();
    }
    Environment& environment = named != nullptr ? *named : latest();
    for (const std::string& step : environment.reset()) {
        if (&environment == &latest()) {
            recorder().recordText(environment.session(), step);
        }
    }
    const auto handle = std::find_if(worlds_.begin(), worlds_.end(),
                                     [&](const auto& world) { return &world.second == &environment; });
    if (!hasHandles || handle == worlds_.end()) {
        return {situationOf(environment)};
    }
    return {"world: " + handle->first + '\n' + situationOf(environment), false, handle->first};
}

std::optional<ToolReply> McpTools::call(const std::string& tool, const Value& arguments, bool hasHandles) {
    if (!hasTool(tool)) {
        return std::nullopt;
    }
    const Value& handle = arguments["world"];
    const auto named = std::find_if(worlds_.begin(), worlds_.end(),
                                    [&](const auto& world) { return world.first == handle.text(); });
    if (!handle.isNull() && named == worlds_.end()) {
        return ToolReply{formatted("There is no world {}; the last {} are kept. Call reset for a new one.",
                                   cite(handle.text()), mostWorlds),
                         true};
    }
    Environment& environment = handle.isNull() ? latest() : named->second;
    if (tool == "reset") {
        return reset(handle.isNull() ? nullptr : &environment, hasHandles);
    }
    if (tool == "observe") {
        return ToolReply{situationOf(environment)};
    }
    if (tool == "act") {
        return act(environment, arguments["step"]);
    }
    Value question = Value::map().add("verb", tool);
    if (tool == "recipes" && !arguments["item"].text().empty()) {
        question.add("item", arguments["item"]);
    }
    return answerOf(
        environment, question,
        tool == "recipes" ? "No recipe makes that." : "No step would succeed now, but for waiting.");
}

}  // namespace satchel::core::cli
