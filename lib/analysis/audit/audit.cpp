#include "audit/audit.hpp"

#include "audit/dead_ends.hpp"
#include "audit/loop_script.hpp"
#include "audit/reach.hpp"
#include "relaxation/unknown_fields.hpp"

#include <algorithm>

namespace satchel::core {

namespace {

/// So that one loop can be accepted without all others that gain coins: by a recipe of it or, if it has none,
/// an item.
bool isAccepted(const Inquiry& inquiry, const Market& market, const Loop& loop) {
    const World& world = inquiry.real.world();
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
        return !inquiry.asksAbout(FindingKind::endless, name);
    });
}

void auditLoops(Inquiry& inquiry) {
    inquiry.announce("endless loops");
    Market market = marketOf(inquiry.real);
    LoopProblem& problem = market.problem;
    std::vector<bool> isUsed(market.deals.size());
    bool isComplete = true;
    const auto look = [&] {
        const Loops loops = findLoops(problem, isUsed, inquiry.budget);
        isComplete = isComplete && loops.isComplete;
        for (const Loop& loop : loops.found) {
            if (!isAccepted(inquiry, market, loop)) {
                inquiry.note(demonstrate(inquiry, market, loop));
            }
        }
    };
    try {
        // A loop that can gain coins goes by that name, whatever else it gains.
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
        inquiry.note({FindingKind::endless, "coins"});
    }
}

/// Only a loop stands without a proof, because its script has been played. Every other finding says that no
/// play exists, and so does finding no loop or no dead end.
void withholdProofs(Inquiry& inquiry) {
    for (Finding& finding : std::exchange(inquiry.report.findings, {})) {
        inquiry.note(finding.kind == FindingKind::endless ? std::move(finding)
                                                          : Finding{finding.kind, finding.subject});
    }
    inquiry.note({FindingKind::endless, "coins"});
    if (const auto& goal = inquiry.real.settings().goal) {
        inquiry.note({FindingKind::deadEnd, goal->form->text});
    }
}

}  // namespace

AuditReport audit(Session& session, const AuditOptions& options) {
    using Kind = FindingKind;
    Inquiry inquiry(session, options);
    if (inquiry.asksFor(Kind::endless)) {
        auditLoops(inquiry);
    }
    if (std::ranges::any_of(std::array{Kind::unobtainable, Kind::uncraftable, Kind::unwearable,
                                       Kind::unreachable, Kind::impossibleGoal},
                            [&](Kind kind) { return inquiry.asksFor(kind); })) {
        auditReach(inquiry);
    }
    auditDeadEnds(inquiry);
    if (!whyNothingIsProved(session).empty()) {
        withholdProofs(inquiry);
    }
    for (std::vector<Finding>* list : {&inquiry.report.findings, &inquiry.report.undecided}) {
        std::ranges::sort(*list, {}, [](const Finding& finding) {
            return std::tie(finding.kind, finding.subject, finding.script);
        });
    }
    std::vector<Finding>& undecided = inquiry.report.undecided;
    undecided.erase(std::unique(undecided.begin(), undecided.end(),
                                [](const Finding& one, const Finding& other) {
                                    return one.kind == other.kind && one.subject == other.subject;
                                }),
                    undecided.end());
    return std::move(inquiry.report);
}

}  // namespace satchel::core
