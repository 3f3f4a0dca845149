#include "audit/audit.hpp"

#include "audit/dead_ends.hpp"
#include "audit/loop_script.hpp"
#include "audit/reach.hpp"
#include "relaxation/unknown_fields.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

/// Whether the scene accepts this loop, by naming one of its recipes or, if it has no recipe, one of its
/// items. This lets a designer accept one loop without accepting every loop that gains coins.
bool isAccepted(const AuditContext& context, const Market& market, const Loop& loop) {
    const World& world = context.real.world();
    Words recipes;
    Words items;
    for (const auto& [index, times] : loop) {
        if (const Deal& deal = market.deals[index]; deal.recipe) {
            recipes.push_back(world.catalog()[deal.recipe].id);
        } else {
            items.push_back(world[deal.item].id);
        }
    }
    return std::ranges::any_of(recipes.empty() ? items : recipes, [&](const std::string& name) {
        return !context.asksAbout(FindingKind::endless, name);
    });
}

void auditLoops(AuditContext& context) {
    context.announce("endless loops");
    Market market = marketOf(context.real);
    LoopProblem& problem = market.problem;
    std::vector<bool> isUsed(market.deals.size());
    bool isComplete = true;
    const auto look = [&] {
        const Loops loops = findLoops(problem, isUsed, context.budget);
        isComplete = isComplete && loops.isComplete;
        for (const Loop& loop : loops.found) {
            if (!isAccepted(context, market, loop)) {
                context.note(demonstrate(context, market, loop));
            }
        }
    };
    try {
        // Look for coins first, so that a loop that can gain coins is reported under `coins`, whatever else
        // it gains.
        const std::vector<bool> counts =
            std::exchange(problem.counts, std::vector<bool>(problem.counts.size()));
        problem.counts[problem.coins] = true;
        look();
        problem.counts = counts;
        for (std::size_t index = 0; index < isUsed.size(); ++index) {
            const bool isFree = market.deals[index].purpose == Purpose::buys &&
                                std::ranges::none_of(problem.exchanges[index],
                                                     [](const auto& change) { return change.second < 0; });
            isUsed[index] = isUsed[index] || isFree;
        }
        look();
    } catch (const OutOfTime&) {
        isComplete = false;
    }
    if (!isComplete) {
        context.note({FindingKind::endless, "coins"});
    }
}

/// Marks as undecided every result that rests on a proof. A loop remains a finding, because its script has
/// been played. Every other finding claims that no play exists, and so does finding no loop or no dead end.
void withholdProofs(AuditContext& context) {
    for (Finding& finding : std::exchange(context.report.findings, {})) {
        context.note(finding.kind == FindingKind::endless ? std::move(finding)
                                                          : Finding{finding.kind, finding.subject});
    }
    context.note({FindingKind::endless, "coins"});
    if (const auto& goal = context.real.settings().goal) {
        context.note({FindingKind::deadEnd, goal->form->text});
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
    if (!whyNothingIsProved(session).empty()) {
        withholdProofs(context);
    }
    for (std::vector<Finding>* list : {&context.report.findings, &context.report.undecided}) {
        std::ranges::sort(*list, {}, [](const Finding& finding) {
            return std::tie(finding.kind, finding.subject, finding.script);
        });
    }
    std::vector<Finding>& undecided = context.report.undecided;
    undecided.erase(std::unique(undecided.begin(), undecided.end(),
                                [](const Finding& one, const Finding& other) {
                                    return one.kind == other.kind && one.subject == other.subject;
                                }),
                    undecided.end());
    return std::move(context.report);
}

}  // namespace satchel::core
