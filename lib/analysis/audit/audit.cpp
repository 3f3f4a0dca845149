#include "audit/audit.hpp"

#include "audit/dead_ends.hpp"
#include "audit/loops.hpp"
#include "audit/reach.hpp"
#include "relaxation/unknown_fields.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

/// Marks as undecided every result that rests on a proof. A loop remains a finding, because its script has
/// been played. Every other finding claims that no play exists, and so does finding no loop or no dead end.
void withholdProofs(AuditContext& context, const std::string& obstacle) {
    const std::string message = obstacle + "; leave that key out of the audited scene";
    for (Finding& finding : std::exchange(context.report.findings, {})) {
        if (finding.kind == FindingKind::endless) {
            context.note(std::move(finding));
        } else {
            context.leaveUndecided({finding.kind, finding.subject, message});
        }
    }
    context.leaveUndecided({FindingKind::endless, "coins", message});
    if (const auto& goal = context.real.settings().goal) {
        context.leaveUndecided({FindingKind::deadEnd, goal->form->text, message});
    }
}

}  // namespace

AuditReport audit(Session& session, const AuditOptions& options) {
    using Kind = FindingKind;
    AuditContext context(session, options);
    if (context.asksFor(Kind::endless)) {
        auditLoops(context);
    }
    if (std::ranges::any_of(std::array{Kind::unobtainable, Kind::uncraftable, Kind::unwearable,
                                       Kind::unreachable, Kind::impossibleGoal},
                            [&](Kind kind) { return context.asksFor(kind); })) {
        auditReach(context);
    }
    auditDeadEnds(context);
    if (const std::string obstacle = whyNothingIsProved(session); !obstacle.empty()) {
        withholdProofs(context, obstacle);
    }
    for (std::vector<Finding>* list : {&context.report.findings, &context.report.undecided}) {
        std::ranges::stable_sort(*list, {}, [](const Finding& finding) {
            return std::tie(finding.kind, finding.subject, finding.script, finding.origin.id);
        });
    }
    std::vector<Finding>& undecided = context.report.undecided;
    undecided.erase(std::unique(undecided.begin(), undecided.end(),
                                [](const Finding& one, const Finding& other) {
                                    return one.kind == other.kind && one.subject == other.subject &&
                                           one.origin.id == other.origin.id;
                                }),
                    undecided.end());
    context.report.depth = context.asksFor(Kind::deadEnd) ? options.depth : std::nullopt;
    return std::move(context.report);
}

}  // namespace satchel::core
