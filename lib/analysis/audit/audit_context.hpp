#pragma once

#include "audit/findings.hpp"
#include "session/session.hpp"
#include "solver/solver.hpp"

#include <set>

namespace satchel::core {

struct AuditOptions {
    /// The kinds of finding to look for. An empty set means every kind.
    std::set<FindingKind> only = {};
    /// The most steps of a play that leads to a dead end.
    std::size_t depth = 5;
    std::optional<std::chrono::duration<double>> time = SearchLimits::usualTime;
    /// The number of states that the solver may visit to check reachability. The search for dead ends gets as
    /// many again.
    std::size_t effort = 2'000'000;
    /// Called periodically with a description of the current work. It may throw.
    std::function<void(std::string_view)> onProgress = {};
};

/// What the parts of one audit share.
class AuditContext {
public:
    AuditContext(Session& session, const AuditOptions& chosen);

    Session& real;
    const AuditOptions& options;
    /// Enforces the audit's time limit.
    Budget budget;
    AuditReport report;

    /// See generous_world.hpp.
    Session& generous();
    bool asksFor(FindingKind kind) const { return options.only.empty() || options.only.contains(kind); }
    bool asksAbout(FindingKind kind, std::string_view subject) const;
    /// Adds the finding to the report. A finding without a message is listed as undecided.
    void note(Finding finding);
    void announce(std::string stage) { stage_ = std::move(stage); }

    /// Looks for any plan in the session, within this many states. Throws OutOfTime.
    Solution search(Session& session, Goal goal, std::size_t states);
    /// Whether the solution proves the goal impossible for every seed, and not only in the generous world's
    /// present state.
    bool holdsForEverySeed(const Solution& solution, Goal goal);

private:
    std::optional<Session> generous_;
    std::string stage_;
};

}  // namespace satchel::core
