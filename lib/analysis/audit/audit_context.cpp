#include "audit/audit_context.hpp"

#include "scenes/audit_settings.hpp"
#include "worlds/assumed_world.hpp"
#include "worlds/generous_world.hpp"

#include <algorithm>

namespace satchel::core {

AuditContext::AuditContext(Session& session, const AuditOptions& chosen)
    : real(session),
      options(chosen),
      budget({.states = std::numeric_limits<std::size_t>::max() / 2,
              .time = chosen.time,
              .onProgress = [this](std::size_t /*states*/, std::size_t /*depth*/) {
                  if (options.onProgress) {
                      options.onProgress(stage_);
                  }
              }}) {}

Session& AuditContext::assumed() {
    return assumed_ ? *assumed_ : assumed_.emplace(assumedCopyOf(real, Fights::shortened));
}

Session& AuditContext::generous() {
    return generous_ ? *generous_ : generous_.emplace(generousCopyOf(assumed()));
}

bool AuditContext::asksAbout(FindingKind kind, std::string_view subject) const {
    const std::optional<AuditSettings>& settings = real.settings().audit;
    return asksFor(kind) &&
           !(settings && std::ranges::any_of(settings->ignore, [&](const std::string& entry) {
                 return ignores(entry, kind, subject);
             }));
}

void AuditContext::note(Finding finding) {
    if (asksAbout(finding.kind, finding.subject)) {
        report.findings.push_back(std::move(finding));
    }
}

void AuditContext::leaveUndecided(Finding finding) {
    if (asksAbout(finding.kind, finding.subject)) {
        report.undecided.push_back(std::move(finding));
    }
}

Solution AuditContext::search(Session& session, SearchGoal goal, std::size_t states) {
    budget.checkTime();
    Solution solution =
        solve(session, session.player(), goal,
              {.states = states,
               .time = budget.timeLeft(),
               .onProgress = [&](std::size_t /*states*/, std::size_t /*depth*/) { budget.checkTime(); },
               .wantsShortest = false});
    budget.checkTime();
    return solution;
}

}  // namespace satchel::core
