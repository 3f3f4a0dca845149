#include <gtest/gtest.h>

#include "audit/audit.hpp"
#include "economy/census.hpp"
#include "language/condition_parser.hpp"
#include "model/undoing.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/game.hpp"
#include "support/generated_game.hpp"
#include "support/generated_puzzle.hpp"
#include "support/generated_scene.hpp"
#include "support/plain_search.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

using Claims = std::set<std::string>;

Claims claimsOf(const std::vector<Finding>& findings) {
    Claims claims;
    for (const Finding& finding : findings) {
        claims.insert(formatted("{} {}", finding.kindName(), finding.subject));
    }
    return claims;
}

/// Each finding of reach that the scene could have, with the goal that disproves it.
std::map<std::string, std::function<bool()>> possibleClaimsOf(Session& session) {
    std::map<std::string, std::function<bool()>> claims;
    const auto addCondition = [&](const std::string& claim, const std::string& text) {
        claims[claim] = [&session, condition = parseCondition(text)] {
            return session.isReached(condition, session.player());
        };
    };
    forEachItem(session.world(), [&](ItemId /*id*/, const ItemDef& item) {
        addCondition("unobtainable " + item.id, "owns " + inQuotes(item.id));
        if (item.equip) {
            addCondition("unwearable " + item.id, "wearing " + inQuotes(item.id));
        }
    });
    for (std::size_t index = 0; index < session.world().catalog().recipes.size(); ++index) {
        claims["uncraftable " + session.world().catalog().recipes[index].id] = [&session, index] {
            return isReached(session, session.player(), {.recipe = RecipeId(index)});
        };
    }
    addCondition("unreachable yard", "at yard");
    if (session.settings().goal) {
        addCondition("impossible-goal " + session.settings().goal->form->text,
                     session.settings().goal->form->text);
    }
    return claims;
}

/// The claims that plain play has not disproved, and whether it has seen every state.
std::pair<Claims, bool> standingClaimsOf(const Value& scene) {
    Game game(toJson(scene));
    auto claims = possibleClaimsOf(game.session());
    const bool isComplete =
        searchPlainly(game.session(), Reach::anySlot, 250, [&](std::size_t /*steps*/, const Words& /*plan*/) {
            std::erase_if(claims, [](const auto& claim) { return claim.second(); });
        });
    Claims standing;
    for (const auto& [claim, disproof] : claims) {
        standing.insert(claim);
    }
    return {standing, isComplete};
}

void expectToPay(const Value& scene, const Finding& finding) {
    Game game(toJson(scene));
    game.run(joinWith(finding.setup, "\n"));
    const auto held = [&] {
        return finding.subject == "coins" ? game.at("hero/wallet/coins").number()
                                          : game.value("count " + inQuotes(finding.subject)).number();
    };
    for (int round = 0; round < 2; ++round) {
        const double before = held();
        for (const std::string& step : finding.script) {
            ASSERT_EQ(game.outcomeAsPlayer(step), "ok") << step;
        }
        EXPECT_GT(held(), before);
    }
}

void expectNoWayOn(const Value& scene, const Finding& finding) {
    Game game(toJson(scene));
    game.run(joinWith(finding.setup, "\n"));
    for (const std::string& step : finding.script) {
        ASSERT_EQ(game.outcomeAsPlayer(step), "ok") << step;
    }
    searchPlainly(game.session(), Reach::anySlot, 40, [&](std::size_t /*steps*/, const Words& plan) {
        EXPECT_FALSE(game.session().isGoalReached()) << joinWith(plan, "; ");
    });
}

void expectScriptsToReplay(const Value& scene, const AuditReport& report, std::map<FindingKind, int>& tally) {
    for (const Finding& finding : report.findings) {
        ++tally[finding.kind];
        if (finding.kind == FindingKind::endless) {
            expectToPay(scene, finding);
        } else if (finding.kind == FindingKind::deadEnd) {
            expectNoWayOn(scene, finding);
        }
    }
}

TEST(AuditTruth, AgreesWithExhaustivePlay) {
    std::map<FindingKind, int> tally;
    for (const std::uint64_t seed : seeds(24)) {
        const Puzzle puzzle = generatePuzzle(seed);
        const Value scene = Value(puzzle.scene).add("goal", puzzle.goals.front());
        if (!loadError(toJson(scene)).empty()) {
            continue;
        }
        Game game(toJson(scene));
        const std::string before = game.session().hash();
        const AuditReport report = audit(game.session(), {.depth = 3, .effort = 20'000});
        SCOPED_TRACE(formatted("seed {}, {} in {}", seed, toJson(report.toValue()), toJson(scene)));
        EXPECT_EQ(game.session().hash(), before);
        expectScriptsToReplay(scene, report, tally);

        const bool rolls = toJson(scene).find("\"drops\"") != std::string::npos;
        const Claims found = claimsOf(report.findings);
        for (int lootSeed = 0; lootSeed < (rolls ? 3 : 1); ++lootSeed) {
            const auto [standing, isComplete] = standingClaimsOf(Value(scene).set("seed", lootSeed));
            for (const auto& [claim, disproof] : possibleClaimsOf(game.session())) {
                const bool isMoot = claim.starts_with("unwearable") &&
                                    standing.contains("unobtainable" + claim.substr(claim.find(' ')));
                EXPECT_TRUE(standing.contains(claim) || !found.contains(claim)) << "a false alarm: " << claim;
                EXPECT_TRUE(rolls || !isComplete || isMoot || !standing.contains(claim) ||
                            found.contains(claim) || claimsOf(report.undecided).contains(claim))
                    << "missed: " << claim;
            }
        }
    }
    EXPECT_GE(tally.size(), 6U);
}

constexpr std::size_t statesMapped = 60;

/// Plain play has found a dead end if it has seen all that follows some state. For the states at the edge of
/// the map, the solver is asked, which is tested against plain play by itself.
void expectNoDeadEnd(Session& session, const PlainMap& map) {
    for (const std::size_t state : map.reachesTheGoal() ? map.deadEnds() : std::vector<std::size_t>()) {
        FAIL() << "a missed dead end: " << joinWith(map.states[state].plan, "; ");
    }
    const auto statusNow = [&] {
        const SolverOptions limits{.states = 2'000, .wantsShortest = false};
        return solve(session, session.player(), *session.settings().goal->form, limits).status;
    };
    if (map.isComplete() || statusNow() != Solution::Status::found) {
        return;
    }
    for (std::size_t state = 1; state < map.states.size(); state += 3) {
        const Undoing undoing(session.world());
        Trials trials(session, session.player());
        std::ranges::for_each(map.states[state].plan,
                              [&](const std::string& step) { trials.playText(step); });
        ASSERT_NE(statusNow(), Solution::Status::impossible)
            << "a missed dead end: " << joinWith(map.states[state].plan, "; ");
    }
}

/// A shortest plan may be no longer than any play that plain search has found, if that names no foreign slot.
void expectTheSolverToAgree(Session& session) {
    const Condition& goal = *session.settings().goal->form;
    const Solution solution = solve(session, session.player(), goal, {.states = 5'000});
    searchPlainly(session, Reach::ownSlots, statesMapped / 2, [&](std::size_t steps, const Words& plan) {
        const bool isDisproved = solution.status == Solution::Status::impossible ||
                                 (solution.status == Solution::Status::found && solution.isProvedShortest &&
                                  steps < solution.steps);
        EXPECT_FALSE(isDisproved && session.isGoalReached()) << "the solver missed: " << joinWith(plan, "; ");
    });
}

/// Checks what the audit says of the goal, and of the loops, against play with several seeds.
void expectNoFalsePass(const Value& scene, const AuditReport& report) {
    const auto passes = [&](FindingKind kind) {
        const auto isOfTheKind = [&](const Finding& finding) { return finding.kind == kind; };
        return std::ranges::none_of(report.findings, isOfTheKind) &&
               std::ranges::none_of(report.undecided, isOfTheKind);
    };
    const bool isCalledImpossible =
        claimsOf(report.findings).contains("impossible-goal " + scene["goal"].text());
    const bool rolls = toJson(scene["entities"]).find("spoils") != std::string::npos ||
                       toJson(scene["recipes"]).find("chance") != std::string::npos;
    bool mayBePossible = false;
    // A few seeds are checked in any case, and more only to find an outcome that reaches the goal.
    for (int seed = 0; seed < (!rolls                                                  ? 1
                               : mayBePossible || !passes(FindingKind::impossibleGoal) ? 3
                                                                                       : 200);
         ++seed) {
        SCOPED_TRACE(formatted("loot seed {}", seed));
        Game game(toJson(Value(scene).set("seed", seed)));
        const PlainMap map = mapPlainly(game.session(), statesMapped);
        mayBePossible = mayBePossible || map.reachesTheGoal() || !map.isComplete();
        EXPECT_FALSE(isCalledImpossible && map.reachesTheGoal()) << "a false alarm of an impossible goal";
        EXPECT_FALSE(passes(FindingKind::endless) && !map.playThatPays.empty())
            << "a missed loop: " << joinWith(map.playThatPays, "; ");
        if (passes(FindingKind::deadEnd) && !game.session().isGoalReached()) {
            expectNoDeadEnd(game.session(), map);
        }
    }
    EXPECT_TRUE(mayBePossible || !passes(FindingKind::impossibleGoal)) << "a missed impossible goal";
}

TEST(AuditTruth, PassesOnlyWhatExhaustivePlayCannotBreak) {
    std::map<FindingKind, int> tally;
    int games = 0;
    int undecided = 0;
    for (const std::uint64_t seed : seeds(100)) {
        const Value scene = generateGame(seed);
        if (!loadError(toJson(scene)).empty()) {
            continue;
        }
        Game game(toJson(scene));
        const AuditReport report = audit(game.session(), {.effort = 40'000});
        SCOPED_TRACE(formatted("seed {}, {} in {}", seed, toJson(report.toValue()), toJson(scene)));
        expectScriptsToReplay(scene, report, tally);
        expectNoFalsePass(scene, report);
        expectTheSolverToAgree(game.session());
        ++games;
        undecided += report.undecided.empty() ? 0 : 1;
    }
    EXPECT_GT(tally[FindingKind::deadEnd], games / 20);
    EXPECT_GT(tally[FindingKind::endless], 0);
    // These scenes are built to be awkward, and about one in eight leaves something undecided.
    EXPECT_LT(undecided, games / 6);
}

TEST(AuditTruth, PrintsOnlyScriptsThatReplayOnScenesWithEveryFeature) {
    std::map<FindingKind, int> tally;
    for (const std::uint64_t seed : seeds(8)) {
        const Value scene = generateScene({.seed = seed});
        Game game(toJson(scene));
        const AuditReport report = audit(game.session(), {.effort = 2'000});
        SCOPED_TRACE(formatted("seed {}, {}", seed, toJson(report.toValue())));
        expectScriptsToReplay(scene, report, tally);
        const Claims found = claimsOf(report.findings);
        const auto claims = possibleClaimsOf(game.session());
        searchPlainly(game.session(), Reach::anySlot, 2, [&](std::size_t /*steps*/, const Words& /*plan*/) {
            for (const auto& [claim, disproof] : claims) {
                EXPECT_FALSE(found.contains(claim) && disproof()) << claim;
            }
        });
    }
    EXPECT_GT(tally[FindingKind::endless], 0);
}

}  // namespace
}  // namespace satchel::test
