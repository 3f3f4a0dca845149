#pragma once

#include <map>

#include "audit/audit.hpp"
#include "commands/commands.hpp"

namespace satchel::core::cli {

/// An audit of a scene file, which can say where each subject is defined.
class SceneAudit {
public:
    explicit SceneAudit(const AuditCommandOptions& options);

    const Session& session() const { return session_; }
    const AuditReport& report() const { return report_; }
    /// How the scene's script ended.
    Exit scriptExit() const { return scriptExit_; }

    /// Returns `file:line`, or an empty string for something that was created during play.
    std::string placeOf(const Definition& definition) const;
    /// Returns the finding's subject, followed by the item's name if that differs from its id.
    std::string titleOf(const Finding& finding) const;

private:
    void checkGoal();

    mutable SceneLoader loader_;
    SceneDocument document_;
    Session session_;
    Exit scriptExit_ = Exit::fine;
    AuditReport report_;
    std::map<std::pair<std::string_view, std::string_view>, SourcePosition> positions_;
};

}  // namespace satchel::core::cli
