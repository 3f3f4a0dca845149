#pragma once

#include <gtest/gtest.h>

#include "audit/audit.hpp"
#include "support/game.hpp"

namespace satchel::test {

/// The findings, by `KIND SUBJECT`. Nothing may be undecided.
inline std::map<std::string, core::Finding> audited(const std::string& scene,
                                                    const core::AuditOptions& options = {}) {
    Game game(scene);
    const core::AuditReport report = audit(game.session(), options);
    EXPECT_EQ(report.toValue()["undecided"], Value::list()) << scene;
    std::map<std::string, core::Finding> findings;
    for (const core::Finding& finding : report.findings) {
        findings.emplace(core::formatted("{} {}", finding.kindName(), finding.subject), finding);
    }
    return findings;
}

inline core::Words claimsIn(const std::string& scene, const core::AuditOptions& options = {}) {
    core::Words claims;
    for (const auto& [claim, finding] : audited(scene, options)) {
        claims.push_back(claim);
    }
    return claims;
}

/// The script of the only finding of this kind, on one line, or `none`.
inline std::string scriptOf(core::FindingKind kind, const std::string& scene) {
    const std::map<std::string, core::Finding> findings = audited(scene, {.only = {kind}});
    EXPECT_LE(findings.size(), 1U);
    return findings.empty() ? "none" : core::joinWith(findings.begin()->second.script, "; ");
}

/// The message of the only undecided subject of this kind.
inline std::string doubtOf(core::FindingKind kind, const std::string& scene) {
    Game game(scene);
    const core::AuditReport report = audit(game.session(), {.only = {kind}, .effort = 40'000});
    EXPECT_EQ(report.toValue()["findings"], Value::list());
    return report.undecided.size() == 1 ? report.undecided.front().message : "not one subject";
}

}  // namespace satchel::test
