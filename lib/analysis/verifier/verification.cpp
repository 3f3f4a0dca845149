#include "verifier/verification.hpp"

#include "base/numbers.hpp"

namespace satchel::core {

namespace {

Words namesOf(const std::set<GameVerb>& verbs) {
    Words names;
    std::ranges::transform(verbs, std::back_inserter(names),
                           [](GameVerb verb) { return std::string(nameOf(verb)); });
    return names;
}

/// A line for each slot that the last step names or has changed, and one for the coins.
Words describeSlots(const GameLayout& layout, const Counterexample& example) {
    constexpr std::size_t mostShown = 12;
    std::vector<ChangedSlot> slots = changedSlots(layout, example.before, example.after);
    const GameStep last = example.script.empty() ? GameStep() : example.script.back();
    for (const GamePlace place : {last.to, last.from}) {
        if (place.container && std::ranges::find(slots, place, &ChangedSlot::place) == slots.end()) {
            slots.insert(slots.begin(),
                         {place, {}, example.before.stackAt(place), example.after.stackAt(place)});
        }
    }
    const bool hasAnswered = example.breach.kind != BreachKind::crashed;
    Words lines;
    for (const ChangedSlot& slot : std::span(slots).first(std::min(slots.size(), mostShown))) {
        lines.push_back(formatted("{}: {}{}", nameOfSlot(layout, slot), describeGameStack(slot.before),
                                  hasAnswered ? " → " + describeGameStack(slot.after) : ""));
    }
    if (slots.size() > mostShown) {
        lines.push_back(formatted("and {} more", slots.size() - mostShown));
    }
    if (example.before.coins && example.after.coins && example.before.coins != example.after.coins) {
        lines.push_back(formatted("coins: {} → {}", formatNumber(*example.before.coins),
                                  formatNumber(*example.after.coins)));
    }
    return lines;
}

}  // namespace

Words scriptOf(const GameLayout& layout, const VerifyFinding& finding) {
    Words script;
    for (const GameStep& step : finding.example.script) {
        script.push_back(textOf(layout, step));
    }
    return script;
}

Value Verification::toValue(const GameLayout& layout) const {
    Value changing = Value::map();
    for (const auto& [verb, count] : played) {
        changing.add(nameOf(verb), count);
    }
    Value found = Value::list();
    for (const VerifyFinding& finding : findings) {
        Value entry = Value::map()
                          .add("kind", infoOf(finding.example.breach.kind).name)
                          .add("verb", nameOf(finding.verb))
                          .add("message", finding.example.breach.message)
                          .add("script", Value::listOf(scriptOf(layout, finding)))
                          .add("foundAtStep", finding.foundAtStep);
        found.push(finding.example.isRepeatable ? entry : entry.add("repeatable", false));
    }
    Value report = Value::map().add("steps", steps).add("played", changing).add("findings", found);
    return report.addUnlessEmpty("accepted", Value::listOf(accepted))
        .addUnlessEmpty("untested", Value::listOf(namesOf(untested)))
        .addUnlessEmpty("notes", Value::listOf(notes));
}

std::string explain(const GameLayout& layout, const VerifyFinding& finding) {
    const Counterexample& example = finding.example;
    std::string text = example.breach.message + '\n';
    text += example.isRepeatable
                ? "script:\n"
                : "script, not repeatable, since the game answers the same steps differently:\n";
    appendIndented(text, joinWith(scriptOf(layout, finding), "\n"), "  ");
    if (const Words slots = describeSlots(layout, example); !slots.empty()) {
        text += example.breach.kind == BreachKind::crashed ? "before the last step:\n"
                                                           : "before → after the last step:\n";
        appendIndented(text, joinWith(slots, "\n"), "  ");
    }
    return text + formatted("law: {}\n", infoOf(example.breach.kind).law);
}

std::string summarize(const Verification& verification) {
    Words played;
    for (const auto& [verb, count] : verification.played) {
        if (count > 0) {
            played.push_back(formatted("{} {}", nameOf(verb), count));
        }
    }
    std::string text =
        played.empty() ? "" : formatted("steps that changed something: {}\n", joinWith(played, ", "));
    text += verification.reloads > 0 ? formatted("saves that were loaded: {}\n", verification.reloads) : "";
    if (!verification.untested.empty()) {
        text += formatted("verbs that were never carried out and judged: {}\n",
                          joinWith(namesOf(verification.untested), ", "));
    }
    appendIndented(text, joinWith(verification.notes, "\n"), "note: ");
    if (!verification.accepted.empty()) {
        text += formatted("accepted: {}\n",
                          joinWith(Words(verification.accepted.begin(), verification.accepted.end()), ", "));
    }
    return text + formatted("{} in {}\n", counted(verification.findings.size(), "finding"),
                            counted(verification.steps, "step"));
}

}  // namespace satchel::core
