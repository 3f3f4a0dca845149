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

/// Returns the 95% Wilson score interval of the win rate. Plays of one task are not independent, so the size
/// of the sample is the number of tasks.
Value intervalOf(std::int64_t won, std::int64_t plays, std::int64_t tasks) {
    constexpr double z = 1.959963984540054;
    if (tasks == 0) {
        return Value::List{0, 1};
    }
    const auto count = static_cast<double>(tasks);
    const double rate = static_cast<double>(won) / static_cast<double>(plays);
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

void Scores::countPlay(const TaskResult& result) {
    const std::int64_t wins = result.outcome == TaskOutcome::won ? 1 : 0;
    Tally& ofTask = unfinished_[result.id];
    for (Tally* tally : {&all_, result.isImpossible ? &impossible_
                                : result.optimal    ? &byLength_[*result.optimal]
                                                    : &unknown_}) {
        tally->tasks += result.repeat == 1 ? 1 : 0;
        ++tally->plays;
        tally->won += wins;
    }
    ++ofTask.plays;
    ofTask.won += wins;
    passes_.any += wins == 1 && ofTask.won == 1 ? 1 : 0;
    if (static_cast<std::size_t>(ofTask.plays) == repeats_.value_or(1)) {
        passes_.all += ofTask.won == ofTask.plays ? 1 : 0;
        unfinished_.erase(result.id);
    }
}

void Scores::add(const TaskResult& result) {
    countPlay(result);
    usage_.add(result.usage);
    const bool isWon = result.outcome == TaskOutcome::won;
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
    std::erase_if(all, [](const auto& row) { return row.second.plays == 0; });
    return all;
}

Value Scores::countsOf(const Tally& tally) const {
    Value counts = Value::map().add("tasks", tally.tasks);
    if (repeats_) {
        counts.add("plays", tally.plays);
    }
    return counts.add("won", tally.won).add("rate", shareOf(tally.won, tally.plays));
}

Value Scores::toValue() const {
    Value byLength = Value::map();
    for (const auto& [length, tally] : rows()) {
        byLength.add(length, countsOf(tally));
    }
    Value reasons = Value::map();
    std::int64_t failed = 0;
    for (const auto& [code, count] : failures_) {
        reasons.add(code, count);
        failed += count;
    }
    const std::int64_t measured = all_.plays - impossible_.plays - unknown_.plays;
    Value summary = countsOf(all_);
    if (repeats_) {
        summary.add("passAny", shareOf(passes_.any, all_.tasks))
            .add("passAll", shareOf(passes_.all, all_.tasks));
    }
    summary.add("interval", intervalOf(all_.won, all_.plays, all_.tasks))
        .add("efficiency",
             measured == 0 ? Value()
                           : Value(shareOf(efficiencies_, measured * static_cast<std::int64_t>(billion))));
    return summary.add("invalid", shareOf(failed, turns_))
        .add("meanReward", shareOf(rewards_, all_.plays * static_cast<std::int64_t>(billion)))
        .add("wrongGiveUps", wrongGiveUps_)
        .add("agentErrors", agentErrors_)
        .addUnlessEmpty("usage", usage_.toValue())
        .add("byLength", std::move(byLength))
        .add("reasons", std::move(reasons));
}

std::string Scores::toTable() const {
    const auto row = [](std::string_view length, const Tally& tally) {
        return formatted("{:<11}{:>7}{:>7}{:>8}\n", length, tally.plays, tally.won,
                         percent(shareOf(tally.won, tally.plays)));
    };
    std::string table =
        formatted("{:<11}{:>7}{:>7}{:>8}\n", "length", repeats_ ? "plays" : "tasks", "won", "rate");
    for (const auto& [length, tally] : rows()) {
        table += row(length, tally);
    }
    const Value summary = toValue();
    const Value::List& interval = summary["interval"].elements();
    table += row("all", all_) + formatted("\n95% interval  {} to {}\n", percent(interval.front().number()),
                                          percent(interval.back().number()));
    if (repeats_) {
        table +=
            formatted("won once      {} of {} tasks\nwon always    {}\n",
                      percent(summary["passAny"].number()), all_.tasks, percent(summary["passAll"].number()));
    }
    table += formatted("efficiency    {}\n",
                       summary["efficiency"].isNull() ? "-" : percent(summary["efficiency"].number()));
    Words reasons;
    for (const auto& [code, count] : failures_) {
        reasons.push_back(formatted("{} {}", code, count));
    }
    table += formatted("invalid       {} of steps{}{}\n", percent(summary["invalid"].number()),
                       reasons.empty() ? "" : ": ", joinWith(reasons, ", "));
    table +=
        formatted("mean reward   {:.3f}\ngave up       {} of the possible {}\nagent errors  {}\n",
                  summary["meanReward"].number(), wrongGiveUps_, repeats_ ? "plays" : "tasks", agentErrors_);
    for (const Member& used : summary["usage"].members()) {
        table += formatted("usage         {} {}\n", used.value.text(), onOneLine(used.key));
    }
    return table;
}

}  // namespace satchel::core
