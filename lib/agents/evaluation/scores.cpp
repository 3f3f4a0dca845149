#include "evaluation/scores.hpp"

#include <algorithm>
#include <cmath>

#include "base/formatted.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace satchel::core {
namespace {

constexpr double billion = 1e9;

double shareOf(std::int64_t part, std::int64_t whole) {
    return whole == 0 ? 0 : roundToMillionths(static_cast<double>(part) / static_cast<double>(whole));
}

/// Returns the 95% Wilson score interval of the win rate.
Value intervalOf(std::int64_t won, std::int64_t tasks) {
    constexpr double z = 1.959963984540054;
    if (tasks == 0) {
        return Value::List{0, 1};
    }
    const auto count = static_cast<double>(tasks);
    const double rate = static_cast<double>(won) / count;
    const double centre = rate + z * z / (2 * count);
    const double spread = z * std::sqrt(rate * (1 - rate) / count + z * z / (4 * count * count));
    const auto bound = [&](double sign) {
        return roundToMillionths(std::clamp((centre + sign * spread) / (1 + z * z / count), 0.0, 1.0));
    };
    return Value::List{bound(-1), bound(1)};
}

std::string percent(double share) {
    return formatted("{:.1f}%", 100 * share);
}

}  // namespace

void Scores::add(const TaskResult& result) {
    const bool isWon = result.outcome == TaskOutcome::won;
    for (Tally* tally : {&all_, result.isImpossible ? &impossible_
                                : result.optimal    ? &byLength_[*result.optimal]
                                                    : &unknown_}) {
        ++tally->tasks;
        tally->won += isWon ? 1 : 0;
    }
    if (isWon && result.optimal && !result.isImpossible) {
        // Only a step can win, even where the goal holds from the start.
        const std::int64_t fewest = std::max<std::int64_t>(*result.optimal, 1);
        const double efficiency =
            static_cast<double>(fewest) / static_cast<double>(std::max(result.steps, fewest));
        efficiencies_ += std::llround(efficiency * billion);
    }
    turns_ += std::ssize(result.turns);
    for (const Turn& turn : result.turns) {
        if (!turn.failure.empty()) {
            ++failures_[turn.failure];
        }
    }
    agentErrors_ += result.outcome ? 0 : 1;
    wrongGiveUps_ += result.outcome == TaskOutcome::gaveUp ? 1 : 0;
    rewards_ += std::llround(result.reward * billion);
}

std::vector<std::pair<std::string, Scores::Tally>> Scores::rows() const {
    std::vector<std::pair<std::string, Tally>> all;
    all.reserve(byLength_.size() + 2);
    for (const auto& [length, tally] : byLength_) {
        all.emplace_back(std::to_string(length), tally);
    }
    all.insert(all.end(), {{"impossible", impossible_}, {"unknown", unknown_}});
    std::erase_if(all, [](const auto& row) { return row.second.tasks == 0; });
    return all;
}

Value Scores::toValue() const {
    Value byLength = Value::map();
    for (const auto& [length, tally] : rows()) {
        byLength.add(length, Value::map()
                                 .add("tasks", tally.tasks)
                                 .add("won", tally.won)
                                 .add("rate", shareOf(tally.won, tally.tasks)));
    }
    Value reasons = Value::map();
    std::int64_t failed = 0;
    for (const auto& [code, count] : failures_) {
        reasons.add(code, count);
        failed += count;
    }
    const std::int64_t measured = all_.tasks - impossible_.tasks - unknown_.tasks;
    Value summary =
        Value::map().add("tasks", all_.tasks).add("won", all_.won).add("rate", shareOf(all_.won, all_.tasks));
    summary.add("interval", intervalOf(all_.won, all_.tasks))
        .add("efficiency",
             measured == 0 ? Value()
                           : Value(shareOf(efficiencies_, measured * static_cast<std::int64_t>(billion))));
    return summary.add("invalid", shareOf(failed, turns_))
        .add("meanReward", shareOf(rewards_, all_.tasks * static_cast<std::int64_t>(billion)))
        .add("wrongGiveUps", wrongGiveUps_)
        .add("agentErrors", agentErrors_)
        .add("byLength", std::move(byLength))
        .add("reasons", std::move(reasons));
}

std::string Scores::toTable() const {
    const auto row = [](std::string_view length, const Tally& tally) {
        return formatted("{:<11}{:>7}{:>7}{:>8}\n", length, tally.tasks, tally.won,
                         percent(shareOf(tally.won, tally.tasks)));
    };
    std::string table = formatted("{:<11}{:>7}{:>7}{:>8}\n", "length", "tasks", "won", "rate");
    for (const auto& [length, tally] : rows()) {
        table += row(length, tally);
    }
    const Value summary = toValue();
    const Value::List& interval = summary["interval"].elements();
    table += row("all", all_) + formatted("\n95% interval  {} to {}\n", percent(interval.front().number()),
                                          percent(interval.back().number()));
    table += formatted("efficiency    {}\n",
                       summary["efficiency"].isNull() ? "-" : percent(summary["efficiency"].number()));
    Words reasons;
    for (const auto& [code, count] : failures_) {
        reasons.push_back(formatted("{} {}", code, count));
    }
    table += formatted("invalid       {} of steps{}{}\n", percent(summary["invalid"].number()),
                       reasons.empty() ? "" : ": ", joinWith(reasons, ", "));
    return table +
           formatted("mean reward   {:.3f}\ngave up       {} of the possible tasks\nagent errors  {}\n",
                     summary["meanReward"].number(), wrongGiveUps_, agentErrors_);
}

}  // namespace satchel::core
