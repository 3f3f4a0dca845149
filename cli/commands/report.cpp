#include "api/product.hpp"
#include "audit/report_data.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "commands/scene_audit.hpp"
#include "commands/scene_changes.hpp"
#include "report/page.hpp"

namespace satchel::core::cli {

namespace {

Value describeChanges(const AuditCommandOptions& options) {
    SceneLoader loader = makeLoader();
    const SceneOptions now{.path = options.scene.path, .seed = options.scene.seed};
    const SceneOptions before{.path = options.since, .seed = options.scene.seed};
    const auto listOf = [](const std::vector<SceneChange>& changes) {
        Value list = Value::list();
        std::ranges::for_each(changes, [&](const SceneChange& change) { list.push(change.toValue()); });
        return list;
    };
    const Value oldDefinitions = definitionsOf(loader, before);
    requireAnotherFile(loader.documents(), options.output, "--output");
    return Value::map()
        .add("title", options.since)
        .add("definitions", listOf(changesOfDefinitions(oldDefinitions, definitionsOf(loader, now))))
        .add("balance", listOf(changesOfBalance(balanceOf(loader, before), balanceOf(loader, now))));
}

/// Says what the options have kept the audit from checking. Empty for a full audit.
std::string describeNarrowing(const AuditCommandOptions& options) {
    Words kinds;
    for (const FindingKind kind : options.only) {
        kinds.emplace_back(findingKindNames.at(static_cast<std::size_t>(kind)));
    }
    Words sentences;
    if (!kinds.empty()) {
        sentences.push_back(
            formatted("The audit looked only for these findings: {}.", joinWith(kinds, ", ")));
    }
    if (options.depth) {
        sentences.push_back(
            formatted("Dead ends were looked for only within {}.", counted(*options.depth, "step")));
    }
    return joinWith(sentences, " ");
}

}  // namespace

Exit writeReport(const AuditCommandOptions& options) {
    if (!options.results.empty()) {
        return writePageOfGames(options);
    }
    if (options.scene.path.ends_with(".jsonl")) {
        throw UsageError(
            "a page of games needs both files, as in `satchel report tasks.jsonl --results results.jsonl -o "
            "games.html`");
    }
    Value since = options.since.empty() ? Value() : describeChanges(options);
    const SceneAudit audit(options);
    Value findings = Value::list();
    for (const std::vector<Finding>* list : {&audit.report().findings, &audit.report().undecided}) {
        for (const Finding& finding : *list) {
            Value entry = Value::map()
                              .add("kind", finding.kindName())
                              .add("subject", finding.subject)
                              .add("message", finding.message)
                              .add("isUndecided", list == &audit.report().undecided)
                              .add("place", audit.placeOf(definitionOf(finding)));
            if (finding.kind == FindingKind::endless) {
                entry.add("coins", Value::listOf(coinsOfSteps(audit.session(), finding)));
            }
            findings.push(entry.add("setup", Value::listOf(finding.setup))
                              .add("script", Value::listOf(finding.script)));
        }
    }
    Value data = describeContent(audit.session().world(), audit.session().settings().auditOrDefaults().given,
                                 [&](const Definition& definition) { return audit.placeOf(definition); });
    data.addUnlessEmpty("since", std::move(since)).add("narrowing", describeNarrowing(options));
    data.add("title", std::filesystem::path(options.scene.path).filename().string())
        .add("findings", std::move(findings));
    replaceFile(options.output, reportPage(data));
    return Exit::fine;
}

}  // namespace satchel::core::cli
