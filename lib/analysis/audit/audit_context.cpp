#include "audit/audit_context.hpp"

#include "audit/generous_world.hpp"
#include "scenes/audit_settings.hpp"
#include "solver/scene_facts.hpp"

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

Session& AuditContext::generous() {
    return generous_ ? *generous_ : generous_.emplace(generousCopyOf(real));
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
        (finding.message.empty() ? report.undecided : report.findings).push_back(std::move(finding));
    }
}

Solution AuditContext::search(Session& session, Goal goal, std::size_t states) {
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

bool AuditContext::holdsForEverySeed(const Solution& solution, Goal goal) {
    const World& world = generous().world();
    if (solution.status != Solution::Status::impossible || solution.holdsWithLess ||
        world.catalog().lootTables.empty()) {
        return solution.status == Solution::Status::impossible;
    }
    // Extra loot can harm: it makes a portable box heavier, and keeps the box from being salvaged or sold.
    const auto isCarriedWithLoot = [&](EntityId id) { return world[id].rolls && world[id].item; };
    if (std::ranges::any_of(world.entitiesById(), isCarriedWithLoot)) {
        return false;
    }
    // The proof holds for every seed if the player can decline extra loot, and no rule counts the loot that
    // is left.
    const EntityId player = generous().player();
    const SceneFacts facts(world, relax(generous(), player, goal, [&] { budget.checkTime(); }), player,
                           goal.condition);
    return facts.obstacle.empty() && facts.nonMonotonic.empty() && !facts.addsLoosely && !world[player].rolls;
}

}  // namespace satchel::core
