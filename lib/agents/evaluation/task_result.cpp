#include "evaluation/task_result.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/numbers.hpp"
#include "evaluation/migrations.hpp"

namespace satchel::core {
namespace {

constexpr std::string_view agentErrorName = "agent-error";

Value textOrNull(const std::string& text) {
    return text.empty() ? Value() : Value(text);
}

template <class T>
Value numberOrNull(const std::optional<T>& number) {
    return number ? Value(*number) : Value();
}

}  // namespace

Value TaskResult::toValue() const {
    Value transcript = Value::list();
    for (const auto& [said, read, failure, isError] : turns) {
        Value turn = Value::map().add("said", said).add("read", textOrNull(read)).add("ok", failure.empty());
        transcript.push(turn.add("reason", isError ? Value() : textOrNull(failure))
                            .add("error", isError ? Value(failure) : Value()));
    }
    Value line = Value::map()
                     .add("id", id)
                     .add("repeat", repeat)
                     .add("outcome", outcome ? nameOf(*outcome) : agentErrorName);
    if (!outcome) {
        line.add("message", agentError);
    }
    line.add("reward", reward).add("steps", steps).add("optimal", numberOrNull(optimal));
    if (isImpossible) {
        line.add("impossible", true);
    }
    line.add("lostAt", numberOrNull(lostAt)).addUnlessEmpty("usage", usage.toValue());
    if (taskHash && agentHash) {
        line.add("taskHash", toText(*taskHash)).add("agentHash", toText(*agentHash));
    }
    return line.add("turns", std::move(transcript));
}

TaskResult TaskResult::from(const Value& line) {
    const auto named = std::ranges::find(taskOutcomeNames, line["outcome"].text());
    const std::optional<std::int64_t> taken = parseDigits(line["steps"].text());
    if (!line["id"].isText() || !line["turns"].isList() || !taken ||
        (named == taskOutcomeNames.end() && line["outcome"].text() != agentErrorName)) {
        failAt(line.position(),
               "this is not a result of eval, which has `id`, `outcome`, `steps` and `turns`");
    }
    TaskResult result;
    result.id = line["id"].text();
    const std::int64_t repeat = line["repeat"].isNull() ? 1 : parseDigits(line["repeat"].text()).value_or(0);
    if (repeat < 1 || repeat > static_cast<std::int64_t>(limits::repeats)) {
        failAt(line["repeat"].position(), "`repeat` must be a whole number from 1 to {}", limits::repeats);
    }
    result.repeat = static_cast<std::size_t>(repeat);
    result.usage = AgentUsage::from(line["usage"]);
    if (named != taskOutcomeNames.end()) {
        result.outcome = static_cast<TaskOutcome>(named - taskOutcomeNames.begin());
    }
    result.agentError = line["message"].text();
    result.reward = line["reward"].number();
    result.steps = *taken;
    result.taskHash = readHash(line["taskHash"]);
    result.agentHash = readHash(line["agentHash"]);
    result.optimal = parseDigits(line["optimal"].text());
    result.isImpossible = line["impossible"].isTrue();
    result.lostAt = parseDigits(line["lostAt"].text());
    for (const Value& turn : line["turns"].elements()) {
        const bool isError = turn["error"].isText();
        result.turns.push_back(
            {turn["said"].text(), turn["read"].text(), turn[isError ? "error" : "reason"].text(), isError});
    }
    return migrated(std::move(result));
}

}  // namespace satchel::core
