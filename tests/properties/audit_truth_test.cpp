#include <gtest/gtest.h>

#include "audit/audit.hpp"
#include "economy/census.hpp"
#include "language/condition_parser.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/game.hpp"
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
    for (const std::string& step : finding.script) {
        ASSERT_EQ(game.outcomeAsPlayer(step), "ok") << step;
    }
    searchPlainly(game.session(), Reach::anySlot, 100, [&](std::size_t /*steps*/, const Words& plan) {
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
