#pragma once

#include "audit/findings.hpp"
#include "session/session.hpp"
#include "solver/solver.hpp"

#include <set>

namespace satchel::core {

struct AuditOptions {
    /// All, if it is empty.
    std::set<FindingKind> only = {};
    /// The most steps of a play that leads to a dead end.
    std::size_t depth = 5;
    std::optional<std::chrono::duration<double>> time = SearchLimits::usualTime;
    /// The states that the solver may see for what is out of reach, and as many for dead ends.
    std::size_t effort = 2'000'000;
    /// Called now and then with what it is at. It may throw.
    std::function<void(std::string_view)> onProgress = {};
};

/// What the parts of one audit share.
class Inquiry {
public:
    Inquiry(Session& session, const AuditOptions& chosen);

    Session& real;
    const AuditOptions& options;
    /// It keeps the time.
    Budget budget;
    AuditReport report;

    /// See generous_world.hpp.
    Session& generous();
    bool asksFor(FindingKind kind) const { return options.only.empty() || options.only.contains(kind); }
    bool asksAbout(FindingKind kind, std::string_view subject) const;
    /// One without a message is undecided.
    void note(Finding finding);
    void announce(std::string stage) { stage_ = std::move(stage); }

    /// Looks for any plan in the session, with so many states. Throws OutOfTime.
    Solution search(Session& session, Goal goal, std::size_t states);
    /// Whether what is impossible in the generous world, as it stands, is so with every seed.
    bool holdsForEverySeed(const Solution& solution, Goal goal);

private:
    std::optional<Session> generous_;
    std::string stage_;
};

}  // namespace satchel::core
