#include "audit/audit.hpp"
#include "audit/report_data.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "golden/junit.hpp"
#include "io/output.hpp"
#include "io/terminal.hpp"
#include "language/parser.hpp"
#include "report/page.hpp"
#include "verbs/table.hpp"

#include <algorithm>

namespace satchel::core::cli {

namespace {

/// An audit of a scene file, which can say where each subject is defined.
class SceneAudit {
public:
    explicit SceneAudit(const AuditCommandOptions& options)
        : loader_(makeLoader()),
          document_(withSeed(loader_.read(options.scene.path), options.scene.seed)),
          session(openWithWarnings(loader_, document_, options.scene)) {
        for (const auto& [path, option] :
             {std::pair(options.junit, "--junit"), {options.output, "--output"}}) {
            requireAnotherFile(loader_.documents(), path, option);
            path.empty() ? void() : requireWritable(path);
        }
        if (runOwnScript(session, loader_.documents()) == Exit::badInput) {
            throw UsageError("the audit starts where the scene's script ends, and that has an error");
        }
        if (!session.player()) {
            throw UsageError(
                "the scene has no entity to be its player; add one, as in `entities: {hero: {character: "
                "{}}}`");
        }
        if (session.settings().goal) {
            checkGoal();
        }
        Progress progress;
        AuditOptions chosen{.only = options.only,
                            .depth = options.depth,
                            .onProgress = [&](std::string_view stage) { progress.show(stage); }};
        chosen.time = options.timeout ? std::chrono::duration<double>(*options.timeout) : chosen.time;
        report = audit(session, chosen);
        for (const std::string_view key : {"items", "recipes", "entities"}) {
            for (const Member& member : document_[key].members()) {
                positions_.emplace(std::pair(key, std::string_view(member.key)), member.keyPosition());
            }
        }
    }

    /// `file:line`; empty for what play has made.
    std::string placeOf(const Finding& finding) const {
        const auto [key, id] = definitionOf(finding);
        const auto found = positions_.find({key, id});
        return placeOf(id.empty()                  ? document_[key].position()
                       : found != positions_.end() ? found->second
                                                   : SourcePosition());
    }

    /// With the item's name, where its id does not say it.
    std::string titleOf(const Finding& finding) const {
        const bool isOfItem =
            finding.kind == FindingKind::unobtainable || finding.kind == FindingKind::unwearable;
        const ItemId item = isOfItem ? session.world().catalog().findItemById(finding.subject) : ItemId();
        const std::string& name = item ? session.world()[item].displayName : finding.subject;
        return withoutStyle(name) == withoutStyle(finding.subject)
                   ? finding.subject
                   : formatted("{} ({})", finding.subject, name);
    }

private:
    std::string placeOf(SourcePosition position) const {
        return position.line == 0
                   ? ""
                   : formatted("{}:{}", loader_.documents().fileOf(position).lexically_normal().string(),
                               position.line);
    }

    void checkGoal() {
        try {
            session.checkNames(*session.settings().goal->form);
        } catch (const StepError& error) {
            loader_.documents().rethrow(
                DocumentError(document_["goal"].position(), formatted("goal: {}", error.what())));
        }
    }

    mutable SceneLoader loader_;
    Value document_;
    std::map<std::pair<std::string_view, std::string_view>, SourcePosition> positions_;

public:
    Session session;
    AuditReport report;
};

std::string linesOf(const SceneAudit& audit, const Finding& finding) {
    const std::string place = audit.placeOf(finding);
    std::string text = place + (place.empty() ? "" : ": ") + audit.titleOf(finding) +
                       (finding.message.empty() ? "" : ": ") + finding.message + '\n';
    for (const auto& [label, steps] : {std::pair("setup", &finding.setup), {"script", &finding.script}}) {
        text += steps->empty() ? "" : formatted("  {}:\n", label);
        appendIndented(text, joinWith(*steps, "\n"), "    ");
    }
    return text;
}

std::string textOf(const SceneAudit& audit) {
    const AuditReport& report = audit.report;
    std::string text;
    for (const auto& [prefix, list] : {std::pair("", &report.findings), {"undecided: ", &report.undecided}}) {
        for (auto finding = list->begin(); finding != list->end(); ++finding) {
            if (finding == list->begin() || (finding - 1)->kind != finding->kind) {
                text += paint(formatted("{}{}", prefix, finding->kindName()), Colour::bold) + '\n';
            }
            appendIndented(text, linesOf(audit, *finding), "  ");
        }
    }
    return text + formatted("{} finding{}, {} undecided\n", report.findings.size(),
                            report.findings.size() == 1 ? "" : "s", report.undecided.size());
}

/// A case for each finding and each that is undecided, and one that passes for each kind that has neither.
std::vector<TestResult> casesOf(const SceneAudit& audit, const std::set<FindingKind>& only) {
    std::vector<TestResult> cases;
    for (std::size_t index = 0; index < findingKindNames.size(); ++index) {
        const auto kind = static_cast<FindingKind>(index);
        const std::size_t before = cases.size();
        for (const std::vector<Finding>* list : {&audit.report.findings, &audit.report.undecided}) {
            for (const Finding& finding : *list) {
                if (finding.kind == kind) {
                    cases.push_back({formatted("{} {}", finding.kindName(), finding.subject),
                                     finding.message.empty() ? "undecided" : finding.message,
                                     linesOf(audit, finding)});
                }
            }
        }
        if (cases.size() == before && (only.empty() || only.contains(kind))) {
            cases.push_back({std::string(findingKindNames.at(index))});
        }
    }
    return cases;
}

}  // namespace

Exit auditScene(const AuditCommandOptions& options) {
    const SceneAudit audit(options);
    print(options.format == Format::text ? textOf(audit)
                                         : formatData(audit.report.toValue(), options.format));
    if (!options.junit.empty()) {
        replaceFile(options.junit, junitReport(casesOf(audit, options.only)));
    }
    return !audit.report.findings.empty()   ? Exit::checkFailed
           : audit.report.undecided.empty() ? Exit::fine
                                            : Exit::gaveUp;
}

Exit writeReport(const AuditCommandOptions& options) {
    const SceneAudit audit(options);
    Value findings = Value::list();
    for (const std::vector<Finding>* list : {&audit.report.findings, &audit.report.undecided}) {
        for (const Finding& finding : *list) {
            Value entry = Value::map()
                              .add("kind", finding.kindName())
                              .add("subject", finding.subject)
                              .add("message", finding.message)
                              .add("place", audit.placeOf(finding));
            findings.push(entry.add("setup", Value::listOf(finding.setup))
                              .add("script", Value::listOf(finding.script)));
        }
    }
    Value data = describeContent(audit.session.world(),
                                 audit.session.settings().audit.value_or(AuditSettings()).given);
    data.add("title", std::filesystem::path(options.scene.path).filename().string())
        .add("findings", std::move(findings));
    replaceFile(options.output, reportPage(data));
    return Exit::fine;
}

}  // namespace satchel::core::cli
