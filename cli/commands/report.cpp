#include "audit/report_data.hpp"
#include "base/system.hpp"
#include "commands/commands.hpp"
#include "commands/scene_audit.hpp"
#include "report/page.hpp"

namespace satchel::core::cli {

Exit writeReport(const AuditCommandOptions& options) {
    const SceneAudit audit(options);
    Value findings = Value::list();
    for (const std::vector<Finding>* list : {&audit.report().findings, &audit.report().undecided}) {
        for (const Finding& finding : *list) {
            Value entry = Value::map()
                              .add("kind", finding.kindName())
                              .add("subject", finding.subject)
                              .add("message", finding.message)
                              .add("isUndecided", list == &audit.report().undecided)
                              .add("place", audit.placeOf(finding));
            findings.push(entry.add("setup", Value::listOf(finding.setup))
                              .add("script", Value::listOf(finding.script)));
        }
    }
    Value data = describeContent(audit.session().world(),
                                 audit.session().settings().audit.value_or(AuditSettings()).given);
    data.add("title", std::filesystem::path(options.scene.path).filename().string())
        .add("findings", std::move(findings));
    replaceFile(options.output, reportPage(data));
    return Exit::fine;
}

}  // namespace satchel::core::cli
