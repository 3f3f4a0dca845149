#include "base/system.hpp"
#include "commands/commands.hpp"
#include "commands/scene_audit.hpp"
#include "golden/junit.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"

namespace satchel::core::cli {
namespace {

std::string linesOf(const SceneAudit& audit, const Finding& finding) {
    const std::string place = audit.placeOf(definitionOf(finding));
    std::string text =
        place + (place.empty() ? "" : ": ") + audit.titleOf(finding) + ": " + finding.message + '\n';
    for (const auto& [label, steps] : {std::pair("setup", &finding.setup), {"script", &finding.script}}) {
        text += steps->empty() ? "" : formatted("  {}:\n", label);
        appendIndented(text, joinWith(*steps, "\n"), "    ");
    }
    return text;
}

Printable textOf(const SceneAudit& audit) {
    const AuditReport& report = audit.report();
    Printable text;
    for (const auto& [prefix, list] : {std::pair("", &report.findings), {"undecided: ", &report.undecided}}) {
        for (auto finding = list->begin(); finding != list->end(); ++finding) {
            if (finding == list->begin() || (finding - 1)->kind != finding->kind) {
                text += paint(formatted("{}{}", prefix, finding->kindName()), Colour::bold) + "\n";
            }
            std::string lines;
            appendIndented(lines, linesOf(audit, *finding), "  ");
            text += lines;
        }
    }
    const std::string narrowed =
        report.depth ? "; dead ends were looked for only within " + counted(*report.depth, "step") : "";
    return text + formatted("{}, {} undecided{}\n", counted(report.findings.size(), "finding"),
                            report.undecided.size(), narrowed);
}

/// Returns a test case for each finding and each undecided question, and one passing case for each kind of
/// finding that has neither.
std::vector<TestResult> casesOf(const SceneAudit& audit, const std::set<FindingKind>& only) {
    std::vector<TestResult> cases;
    // A CI service shows only one of the cases that have the same name.
    std::map<std::string, int> uses;
    const auto nameOf = [&](const Finding& finding) {
        const std::string name = formatted("{} {}{}", finding.kindName(), finding.subject,
                                           finding.origin.id.empty() ? "" : " by " + finding.origin.id);
        return ++uses[name] == 1 ? name : formatted("{} ({})", name, uses[name]);
    };
    for (std::size_t index = 0; index < findingKindNames.size(); ++index) {
        const auto kind = static_cast<FindingKind>(index);
        const std::size_t before = cases.size();
        for (const std::vector<Finding>* list : {&audit.report().findings, &audit.report().undecided}) {
            for (const Finding& finding : *list) {
                if (finding.kind == kind) {
                    cases.push_back(
                        {nameOf(finding),
                         (list == &audit.report().undecided ? "undecided: " : "") + finding.message,
                         linesOf(audit, finding)});
                }
            }
        }
        if (cases.size() == before && (only.empty() || only.contains(kind))) {
            cases.push_back({std::string(findingKindNames.at(index))});
        }
    }
    if (audit.scriptExit() == Exit::checkFailed) {
        cases.push_back({"script", "an `expect` in the scene's script has failed"});
    }
    return cases;
}

}  // namespace

Exit auditScene(const AuditCommandOptions& options) {
    const SceneAudit audit(options);
    print(options.format == Format::text ? textOf(audit)
                                         : formatData(audit.report().toValue(), options.format));
    if (!options.junit.empty()) {
        replaceFile(options.junit, junitReport(casesOf(audit, options.only)));
    }
    if (!audit.report().findings.empty() || audit.scriptExit() == Exit::checkFailed) {
        return Exit::checkFailed;
    }
    return audit.report().undecided.empty() ? Exit::fine : Exit::gaveUp;
}

}  // namespace satchel::core::cli
