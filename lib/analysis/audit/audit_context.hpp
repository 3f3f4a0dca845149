#pragma once

#include "audit/findings.hpp"
#include "session/session.hpp"
#include "solver/solver.hpp"

#include <set>

namespace satchel::core {

struct AuditOptions {
    /// The kinds of finding to look for. An empty set means every kind.
    std::set<FindingKind> only = {};
    /// If set, dead ends are only looked for among plays of at most so many steps.
    std::optional<std::size_t> depth = {};
    std::optional<std::chrono::duration<double>> time = SolverOptions::usualTime;
    /// The number of states that the solver may visit to check reachability. The search for dead ends gets as
    /// many again.
    std::size_t effort = 2'000'000;
    /// Called periodically with a description of the current work. It may throw.
    std::function<void(std::string_view)> onProgress = {};
};

inline constexpr std::string_view outOfTimeMessage = "the audit ran out of time; raise --timeout";

/// What the parts of one audit share.
class AuditContext {
public:
    AuditContext(Session& session, const AuditOptions& chosen);

    Session& real;
    const AuditOptions& options;
    /// Enforces the audit's time limit.
    SearchBudget budget;
    AuditReport report;

    /// The session with what the scene's `audit` takes for granted: see assumed_world.hpp.
    Session& assumed();
    /// The generous copy of the assumed session: see generous_world.hpp.
    Session& generous();
    bool asksFor(FindingKind kind) const { return options.only.empty() || options.only.contains(kind); }
    bool asksAbout(FindingKind kind, std::string_view subject) const;
    /// `note` and `leaveUndecided` add to the report, unless the scene or the options leave the finding out.
    void note(Finding finding);
    void leaveUndecided(Finding finding);
    void announce(std::string stage) { stage_ = std::move(stage); }

    /// Looks for any plan in the session, within this many states. Throws OutOfTime.
    Solution search(Session& session, SearchGoal goal, std::size_t states);

private:
    std::optional<Session> assumed_;
    std::optional<Session> generous_;
    std::string stage_;
};

}  // namespace satchel::core
