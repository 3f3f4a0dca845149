#include "audit/loops.hpp"

#include <algorithm>

#include "audit/loops/loop_script.hpp"
#include "relaxation/relaxation.hpp"
#include "rules/reach.hpp"
#include "worlds/scene_hooks.hpp"

namespace satchel::core {

namespace {

/// For each deal of a market, whether a search leaves it out.
using DealMask = std::vector<bool>;

/// Looks for coins first, so that a loop that can gain coins is reported under `coins`, whatever else it
/// gains. A ware that costs nothing is meant to be free, so getting it is no loop.
Loops findLoopsOf(Market& market, DealMask excluded, SearchBudget& budget) {
    LoopProblem& problem = market.problem;
    const std::vector<bool> counts = std::exchange(problem.counts, std::vector<bool>(problem.counts.size()));
    problem.counts[problem.coins] = true;
    Loops loops = findLoops(problem, excluded, budget);
    problem.counts = counts;
    for (std::size_t index = 0; index < excluded.size(); ++index) {
        const bool isFree = market.deals[index].kind == Deal::Kind::buy &&
                            std::ranges::none_of(problem.exchanges[index],
                                                 [](const auto& change) { return change.second < 0; });
        excluded[index] = excluded[index] || isFree;
    }
    const Loops ofItems = findLoops(problem, excluded, budget);
    loops.found.insert(loops.found.end(), ofItems.found.begin(), ofItems.found.end());
    loops.isComplete = loops.isComplete && ofItems.isComplete;
    return loops;
}

/// The damage matters only to `hit` hooks, so a scene without them is spared the work.
double leastDamageOfAHit(AuditContext& context) {
    if (std::ranges::none_of(listHooks(context.real.world()),
                             [](const SceneHook& hook) { return hook.is(Hook::hit); })) {
        return 0;
    }
    Session& generous = context.generous();
    const Relaxation relaxation = relax(generous, generous.player(), {}, [&] { context.budget.checkTime(); });
    return relaxation.unknown.empty() ? relaxation.leastDamage : 0;
}

class LoopAudit {
public:
    explicit LoopAudit(AuditContext& context) : context_(context), areas_(context.real) {}

    void run() {
        const double leastDamage = leastDamageOfAHit(context_);
        market_ = marketOf(context_.real, ShopLimits::unlimited, leastDamage);
        Loops loops = findLoopsOf(market_, acceptedRecipes(), context_.budget);
        if (loops.found.empty() && loops.isComplete) {
            return;
        }
        if (market_.hasPursesOrStock) {
            market_ = marketOf(context_.real, ShopLimits::real, leastDamage);
        }
        settled_ = acceptedRecipes();
        // The deals of each area. Those that are in none can be made anywhere.
        std::map<EntityId, std::vector<std::size_t>> local;
        DealMask isLocal(market_.deals.size());
        for (std::size_t index = 0; index < market_.deals.size(); ++index) {
            const std::optional<std::vector<EntityId>> places = areas_.placesFor(market_.deals[index]);
            isLocal[index] = places.has_value();
            for (const EntityId place : places.value_or(std::vector<EntityId>())) {
                local[areas_.areaOf(place)].push_back(index);
            }
        }
        const EntityId own = areas_.areaOf(placeOf(context_.real.world(), context_.real.player()));
        const auto searchArea = [&](EntityId area) {
            DealMask excluded = isLocal;
            for (const std::size_t index : local[area]) {
                excluded[index] = false;
            }
            search(area, excluded);
        };
        searchArea(own);
        for (const auto& [area, deals] : local) {
            // No step leads back to the unnamed place.
            if (area && area != own) {
                searchArea(area);
            }
        }
    }

private:
    bool isAccepted(const std::string& name) const { return !context_.asksAbout(FindingKind::endless, name); }

    DealMask acceptedRecipes() const {
        DealMask accepted;
        for (const Deal& deal : market_.deals) {
            accepted.push_back(deal.recipe && isAccepted(context_.real.world().catalog()[deal.recipe].id));
        }
        return accepted;
    }

    void leaveUndecided(const std::string& subject, const std::string& message, Definition origin = {}) {
        context_.leaveUndecided({.kind = FindingKind::endless,
                                 .subject = subject,
                                 .message = message,
                                 .origin = std::move(origin)});
    }

    /// Whether no other loop can need one of this loop's deals: they only trade items that nothing else uses.
    bool standsAlone(const LoopPlan& plan) const {
        for (std::size_t index = 0; index < market_.deals.size(); ++index) {
            const auto isOfTheLoop = [&](const auto& change) {
                return std::ranges::any_of(plan.legs, [&](const LoopPlan::Leg& leg) {
                    return leg.deal.item.index() == change.first;
                });
            };
            if (!market_.deals[index].isATrade() &&
                std::ranges::any_of(market_.problem.exchanges[index], isOfTheLoop)) {
                return false;
            }
        }
        return !market_.hasPursesOrStock &&
               std::ranges::all_of(plan.legs, [](const LoopPlan::Leg& leg) { return leg.deal.isATrade(); });
    }

    /// Reports the loop, or leaves it undecided. Returns false if the scene accepts it by name.
    bool report(const LoopPlan& plan) {
        const std::vector<Definition> origins = plan.origins();
        const std::string subject = plan.gain ? plan.world[plan.gain].id : "coins";
        if ((plan.gain && isAccepted(subject)) ||
            std::ranges::any_of(origins, [&](const Definition& origin) { return isAccepted(origin.id); })) {
            return false;
        }
        const auto doubtful =
            std::ranges::find_if(plan.legs, [](const LoopPlan::Leg& leg) { return !leg.deal.doubt.empty(); });
        const bool isByChance = doubtful != plan.legs.end() && !plan.gainsAnything;
        if (std::optional<Finding> finding =
                isByChance ? std::nullopt : demonstrate(context_, plan, areas_)) {
            finding->origin = origins.front();
            context_.note(std::move(*finding));
            return true;
        }
        leaveUndecided(
            subject,
            formatted(
                "a loop through {} may gain, as {}; if that is meant, accept it with `ignore: [endless {}]`",
                origins.front().id,
                doubtful != plan.legs.end()
                    ? doubtful->deal.doubt
                    : formatted("it does on paper, but no script of up to {} steps was seen to pay twice",
                                mostLoopSteps),
                origins.front().id),
            origins.front());
        return true;
    }

    /// Another loop that shares deals with an accepted loop lacks at least one of that loop's deals. So the
    /// search is repeated without each of them in turn.
    void search(EntityId area, const DealMask& outside) {
        constexpr std::size_t mostSearches = 200;
        std::set<DealMask> seen;
        for (std::vector<DealMask> open = {outside}; !open.empty();) {
            DealMask excluded = std::move(open.back());
            open.pop_back();
            std::transform(excluded.begin(), excluded.end(), settled_.begin(), excluded.begin(),
                           std::logical_or<>());
            if (!seen.insert(excluded).second) {
                continue;
            }
            const Loops loops = findLoopsOf(market_, excluded, context_.budget);
            if (!loops.isComplete || seen.size() > mostSearches) {
                leaveUndecided("coins", loops.isComplete
                                            ? "too many accepted loops share their trades; fix some of them"
                                            : "the trades and recipes combine in too many ways; fix the "
                                              "loops that were found, or audit fewer shops at once");
                open.clear();
            }
            bool hasBranched = seen.size() > mostSearches;
            for (const Loop& loop : loops.found) {
                const LoopPlan plan(context_.real, market_, loop, areas_, area);
                const bool isSettled = report(plan) || standsAlone(plan);
                for (const auto& [index, times] : loop) {
                    if (isSettled) {
                        settled_[index] = !market_.problem.isAChoice[index];
                    } else if (!hasBranched) {
                        open.emplace_back(excluded)[index] = true;
                    }
                }
                hasBranched = hasBranched || !isSettled;
            }
        }
    }

    AuditContext& context_;
    Areas areas_;
    Market market_;
    /// The deals of the loops that need no further look.
    DealMask settled_;
};

}  // namespace

void auditLoops(AuditContext& context) {
    context.announce("endless loops");
    try {
        LoopAudit(context).run();
    } catch (const OutOfTime&) {
        context.leaveUndecided({FindingKind::endless, "coins", std::string(outOfTimeMessage)});
    }
}

}  // namespace satchel::core
