#include <gtest/gtest.h>

#include <regex>

#include "fuzzer/random_steps.hpp"
#include "loose/noun_phrases.hpp"
#include "model/name_quoting.hpp"
#include "serialization/json.hpp"
#include "session/trials.hpp"
#include "support/agent_game.hpp"
#include "support/game.hpp"
#include "support/generated_scene.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

/// Steps aimed straight at what is hidden.
const Words probes = {"inspect guard.stash",
                      "inspect guard.pocket",
                      "inspect guard",
                      "take guard.stash:0",
                      "count relic in safe",
                      "take relic",
                      "take bane",
                      "count bane",
                      "look urn",
                      "look safe",
                      "take casket",
                      "inspect casket",
                      "take flask",
                      "identify Brew",
                      "inspect Brew",
                      "wear Brew",
                      "salvage Brew",
                      "put 0 in guard.pocket",
                      "sort guard.stash",
                      "has elixir"};

/// A step that really shows a secret is only asked about.
std::string harmless(const Session& session, const std::string& step) {
    Session trial = session;
    const bool isDone = trial.runText(step, Role::player).isDone();
    return isDone && trial.hasRevealed() ? "can " + step : step;
}

std::string allThatIsShown(Session& session, const std::string& step) {
    session.runText(step, Role::player);
    std::string shown = toJson(session.result()) + '\n' + session.valueText();
    return shown + session.tree(session.player()).text() +
           joinWith(legalActions(session, session.player()), "\n");
}

TEST(Secrets, WorldsThatDifferOnlyOutOfSightGiveAPlayerTheSameBytes) {
    for (const std::uint64_t seed : seeds(12)) {
        Game one(toJson(generateScene({.seed = seed, .secret = seed})));
        Game other(toJson(generateScene({.seed = seed, .secret = seed + 1000})));
        ASSERT_NE(one.session().hash(), other.session().hash());
        RandomSteps random(seed, Role::player);
        for (int count = 0; count < 120; ++count) {
            const std::string step =
                harmless(one.session(),
                         count % 3 == 0 ? probes[random.below(probes.size())] : random.next(one.session()));
            ASSERT_EQ(allThatIsShown(one.session(), step), allThatIsShown(other.session(), step))
                << "seed " << seed << ", step " << count << ": " << step;
        }
    }
}

/// Each usage of each verb of a player's, with NAME for one of its names and something in sight for the
/// others.
Words stepsWithAName(const Language& language) {
    Words steps = {"craft sword using=NAME", "can take NAME",        "take NAME 2",
                   "count NAME in safe",     "pick up the NAME",     "examine NAME",
                   "purchase NAME",          "recipe for NAME",      "count the NAME",
                   "make sword using NAME",  "unlock safe with NAME"};
    for (const Verb& verb : language.verbs()) {
        if (!verb.isForPlayers()) {
            continue;
        }
        const std::string name(verb.name);
        steps.push_back(name + " NAME");
        for (const Parameter& parameter : verb.parameters) {
            if (contains(keywords, parameter.name)) {
                steps.push_back(formatted("{} NAME {} box1", name, parameter.name));
                steps.push_back(formatted("{} 0 {} NAME", name, parameter.name));
            }
        }
    }
    return steps;
}

std::string replacedIn(std::string text, const std::string& word, const std::string& replacement) {
    for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + replacement.size())) {
        text.replace(at, word.size(), replacement);
    }
    return text;
}

TEST(Secrets, AHiddenNameGetsTheReplyOfAnInventedOne) {
    struct Names {
        /// Right and misspelt names of what is hidden.
        Words hidden;
        /// It has the same shape.
        std::string invented;
    };
    const std::vector<Names> all = {
        {{"relic", "relix", "heirloom", "elixir", "elixr", "figurine", "urn", "crypt"}, "zzzzz"},
        {{"old relic", "old relix"}, "zzz zzzzz"},
        {{"idol 2"}, "zzzz 2"},
        {{"lost:idol", "lost:idom"}, "zzzz:qqqq"}};
    // A reply may quote any of the words.
    const auto masked = [](std::string reply, const std::string& name) {
        for (const std::string& word : looseWordsOf(name)) {
            reply = word == "2" ? reply : std::regex_replace(reply, std::regex("\\b" + word + "\\b"), "WORD");
        }
        return reply;
    };
    for (const std::uint64_t seed : seeds(2)) {
        Environment game = agentGame(toJson(generateScene({.seed = seed, .secret = seed}).erase("task")));
        for (const std::string& step : stepsWithAName(game.session().language())) {
            const auto replyTo = [&](const std::string& name) {
                game.step(replacedIn(step, "NAME", name));
                return masked(toJson(game.result()), name);
            };
            for (const auto& [hidden, invented] : all) {
                const std::string usual = replyTo(invented);
                for (const std::string& name : hidden) {
                    EXPECT_EQ(replyTo(name), usual) << "seed " << seed << ": " << step << " with " << name;
                }
            }
        }
    }
}

TEST(Secrets, ASuggestionNamesOnlyWhatIsInSight) {
    Game game(
        "{items: {potion: {}, scroll-fire: {unidentified: Scroll}}, entities: {hero: {inventory: {contents: "
        "[potion, scroll-fire]}}}}");
    const auto hintFor = [&](const std::string& step) {
        const std::string message = game.askAsPlayer(step)["message"].text();
        return message.substr(std::min(message.find(';'), message.size()));
    };
    EXPECT_EQ(hintFor("use potoin"), R"(; did you mean "potion"?)");
    EXPECT_EQ(hintFor("use scrol"), R"(; did you mean "Scroll"?)");
    EXPECT_EQ(hintFor("use scroll-fira"), "");
}

TEST(Secrets, ANameInSightIsStillReadLoosely) {
    Environment game = agentGame(
        "{items: {apple: {price: 0, maxStack: 9}}, entities: {hero: {character: {}, wallet: {}}, stall: "
        "{shop: {endless: [apple]}}}}");
    EXPECT_TRUE(game.step("buy two apples").isDone());
    EXPECT_EQ(game.step("count apples").value, Value(2));
    EXPECT_EQ(game.step("has apples").value, Value(true));
    EXPECT_EQ(game.step("count pears").value, Value(0));
}

TEST(Secrets, NoQuestionTellsTheSeed) {
    const auto town = [](int seed) { return formatted("{{include: [town.yaml], seed: {}}}", seed); };
    Game one(town(1));
    Game other(town(2));
    for (Game* game : {&one, &other}) {
        game->run("go north\nraise damage 50");
    }
    for (const char* step :
         {"can hit wolf", "can hit ogre", "can can hit ogre", "can open stump", "look", "look ogre"}) {
        EXPECT_EQ(allThatIsShown(one.session(), step), allThatIsShown(other.session(), step)) << step;
    }
    EXPECT_NE(allThatIsShown(one.session(), "hit ogre"), allThatIsShown(other.session(), "hit ogre"));
}

TEST(Secrets, NorDoesARoomTellThemApart) {
    for (const std::uint64_t seed : seeds(12)) {
        Game one(toJson(generateScene({.seed = seed, .secret = seed})));
        Game other(toJson(generateScene({.seed = seed, .secret = seed + 1000})));
        RandomSteps random(seed, Role::player);
        std::string step = "join ana\nsend ana take casket\nsend ana take flask\nsync";
        for (int count = 0; count < 20; ++count) {
            ASSERT_EQ(one.value(step), other.value(step)) << "seed " << seed << ": " << step;
            const Words actions = legalActions(one.session(), one.session().world().findEntity("ana"));
            const std::string action = actions.empty() ? "look" : actions[random.below(actions.size())];
            step = (action.starts_with("identify") ? "send ana can " : "send ana ") + action + "\nsync";
        }
    }
}

}  // namespace
}  // namespace satchel::test
